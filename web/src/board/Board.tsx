import { useState } from "react";
import type { JSX } from "react";
import type { Arrow } from "react-chessboard";
import type { BoardView_Frame, BoardView_Step } from "@proto/boards";
import { Diagram } from "./Diagram";
import { Hand, Piece } from "./Hand";
import { clicksOf, fieldsOf } from "./fen";
import type { Side } from "./fen";
import { marksOf } from "./marks";
import { delaysIn, labelOf, promptOf } from "./prompts";

interface Props {
  // The last is shown.
  frames: BoardView_Frame[];
  bottom: Side;
  legal?: BoardView_Step[];
  onStep?: (step: string) => void;
  arrows?: Arrow[];
  // With it, the board says what to do.
  ruleSet?: string;
}

function StepBox({ legal, onStep }: { legal: BoardView_Step[]; onStep: (step: string) => void }): JSX.Element {
  const bare = (text: string): string => text.trim().replace(/(.)[+#]$/, "$1");
  return (
    <input
      className="typed"
      aria-label="Type a step"
      placeholder={legal[0] ? `or type, as ${legal[0].san}` : ""}
      autoCapitalize="off"
      spellCheck={false}
      onInput={(event) => event.currentTarget.setCustomValidity("")}
      onKeyDown={({ key, currentTarget: box }) => {
        if (key === "Escape") box.blur();
        if (key !== "Enter") return;
        const found = legal.find(({ step, san }) => [step, bare(san)].includes(bare(box.value)));
        box.setCustomValidity(found ? "" : "That is not a legal step here.");
        if (!box.reportValidity() || !found) return;
        box.value = "";
        onStep(found.step);
      }}
    />
  );
}

// Any variant's board with both hands. A step is a run of clicks, and then a choice if several fit.
export function Board({ frames, bottom, legal = [], onStep, arrows = [], ruleSet }: Props): JSX.Element {
  const fen = frames.at(-1)?.fen ?? "";
  const [picked, setPicked] = useState({ fen, clicks: [] as string[] });
  const clicks = picked.fen === fen ? picked.clicks : [];
  const following = (path: string[]): BoardView_Step[] =>
    legal.filter((step) => path.every((click, place) => clicksOf(step)[place] === click));
  const ready = following(clicks).filter((step) => clicksOf(step).length === clicks.length);
  const next = new Set(following(clicks).map((step) => clicksOf(step)[clicks.length]));

  const take = (step: BoardView_Step): void => {
    setPicked({ fen, clicks: [] });
    onStep?.(step.step);
  };
  const follow = (path: string[]): void => {
    const [only, other] = following(path);
    if (only && !other && clicksOf(only).length === path.length) take(only);
    else setPicked({ fen, clicks: only ? path : [] });
  };
  // The entries of the piece that is picked in which the pawn on this square moves.
  const entriesWith = (pawn: string): BoardView_Step[] =>
    (clicks.length > 0 ? following(clicks) : []).filter(({ step }) => step.includes(`,${pawn}`));
  const drop = (from: string, to: string): void => {
    const entries = entriesWith(from);
    const entry = entries.find(({ step }) => step.endsWith(from + to));
    if (entry) take(entry);
    else if (entries.length === 0) follow([from, to]);
  };
  const click = (what: string): void => {
    const [entry] = entriesWith(what);
    if (entry) setPicked({ fen, clicks: clicksOf(entry).slice(0, 2) });
    else if (what !== clicks.at(-1)) follow(next.has(what) ? [...clicks, what] : [what]);
    else if (ready.length === 1 && ready[0]) take(ready[0]);
    else setPicked({ fen, clicks: [] });
  };

  const marks = marksOf(frames);
  const { hands } = fieldsOf(fen);
  const firsts = new Set(legal.map((step) => clicksOf(step)[0]));
  const hand = (side: Side): JSX.Element | false =>
    fieldsOf(frames[0]?.fen ?? "").hands !== "" && (
      <Hand
        side={side}
        hands={hands}
        usable={firsts}
        chosen={clicks[0]}
        onPick={click}
        onDrag={(piece, square) => follow(square ? [piece, square] : [piece])}
      />
    );
  const entering = clicks.length === 2 && following(clicks)[0]?.step[1] === "@";
  const deliveries = legal.filter(({ step }) => step[0] === ":");
  const check = frames.at(-1)?.check;
  return (
    <div className="board">
      {ruleSet !== undefined && (
        <p className="prompt" aria-live="polite">
          {legal.length > 0 &&
            (check && frames.at(-1)?.toAct === fieldsOf(fen).side ? "You are in check. " : "") +
              promptOf(ruleSet, fen, legal, clicks, ready)}
        </p>
      )}
      {hand(bottom === "white" ? "black" : "white")}
      <Diagram
        fen={fen}
        options={{
          boardOrientation: bottom,
          arrows: [...marks.arrows, ...arrows].filter(
            (arrow, place, all) =>
              place ===
              all.findIndex((each) => each.startSquare === arrow.startSquare && each.endSquare === arrow.endSquare),
          ),
          allowDragging: legal.length > 0,
          dragActivationDistance: 6,
          canDragPiece: ({ square }) => firsts.has(square ?? "") || entriesWith(square ?? "").length > 0,
          onSquareClick: ({ square }) => click(square),
          onPieceDrop: ({ sourceSquare, targetSquare }) => {
            drop(sourceSquare, targetSquare ?? "");
            return false;
          },
          squareRenderer: ({ square, children }) => {
            const kinds = {
              tinted: marks.tinted.includes(square),
              asked: marks.asked.includes(square) || deliveries.some(({ step }) => step.endsWith(square)),
              check: square === check,
              picked: clicks.includes(square),
              target: clicks.length > 0 && next.has(square),
            };
            return (
              <div
                className={["square", ...Object.entries(kinds).flatMap(([kind, holds]) => (holds ? [kind] : []))].join(
                  " ",
                )}
              >
                {children ??
                  (entering && square === clicks[1] && (
                    <span className="ghost">
                      <Piece piece={clicks[0] ?? ""} />
                    </span>
                  ))}
                {marks.badges[square] && <small className="badge">{marks.badges[square]}</small>}
              </div>
            );
          },
        }}
      >
        {marks.banner && <p className="banner">{marks.banner}</p>}
      </Diagram>
      {hand(bottom)}
      {onStep && (
        <div className="choices">
          {(entering ? following(clicks) : [...ready, ...deliveries]).map((step) => (
            <button key={step.step} className="main" onClick={() => take(step)}>
              {labelOf(step, fen)}
            </button>
          ))}
          <StepBox legal={legal} onStep={onStep} />
        </div>
      )}
      {[...delaysIn(frames), ...(frames.at(-1)?.remarks ?? [])].map((remark) => (
        <p key={remark} className="quiet">
          {remark}
        </p>
      ))}
    </div>
  );
}
