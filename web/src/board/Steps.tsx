// Lines of play as text that can be clicked.
import { Fragment, useEffect, useRef } from "react";
import type { JSX } from "react";
import type { BoardView_Frame, BoardView_Step } from "@proto/boards";
import { useKeys } from "../hooks";

export function stepsIn(frames: BoardView_Frame[]): BoardView_Step[] {
  return frames.flatMap((frame) => frame.step ?? []);
}

// `onPick` gets how many steps lead up to and include the one that was clicked.
export function Steps({
  steps,
  at,
  onPick,
}: {
  steps: BoardView_Step[];
  at?: number;
  onPick?: (count: number) => void;
}): JSX.Element {
  return (
    <span className="steps">
      {steps.map((step, place) => (
        <Fragment key={place}>
          <span>
            {step.number && <i>{step.number}</i>}
            {onPick ? (
              <button tabIndex={-1} aria-current={at === place + 1} onClick={() => onPick(place + 1)}>
                {step.san}
              </button>
            ) : (
              step.san
            )}
          </span>{" "}
        </Fragment>
      ))}
    </span>
  );
}

// A game's steps, in a box that follows the last.
export function Scoresheet({ frames }: { frames: BoardView_Frame[] }): JSX.Element {
  const box = useRef<HTMLParagraphElement>(null);
  useEffect(() => {
    box.current?.scrollTo(box.current.scrollWidth, box.current.scrollHeight);
  }, [frames.length]);
  return (
    <p className="line record" aria-label="Steps so far" ref={box}>
      <Steps steps={stepsIn(frames)} />
    </p>
  );
}

// Buttons and keys that go through a line of `length` steps.
export function Stepper({
  at,
  length,
  onGo,
  onFlip,
}: {
  at: number;
  length: number;
  onGo: (at: number) => void;
  onFlip: () => void;
}): JSX.Element {
  const moves: [key: string, name: string, sign: string, to: number][] = [
    ["Home", "Start", "|◂", 0],
    ["ArrowLeft", "Back", "◂", Math.max(at - 1, 0)],
    ["ArrowRight", "Forward", "▸", Math.min(at + 1, length)],
    ["End", "End", "▸|", length],
  ];
  useKeys({ ...Object.fromEntries(moves.map(([key, , , to]) => [key, () => to !== at && onGo(to)])), f: onFlip });
  return (
    <div className="stepper">
      {moves.map(([key, name, sign, to]) => (
        <button key={key} aria-label={name} title={`${name} (${key})`} disabled={to === at} onClick={() => onGo(to)}>
          {sign}
        </button>
      ))}
      <button aria-label="Flip the board" title="Flip the board (F)" onClick={onFlip}>
        ⇅
      </button>
    </div>
  );
}
