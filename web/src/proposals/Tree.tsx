import { useState } from "react";
import type { JSX, ReactNode } from "react";
import { Boards } from "@proto/boards";
import type { PreparedTree } from "@proto/proposals";
import { Board } from "../board/Board";
import { Steps, stepsIn } from "../board/Steps";
import { pawns, percent, words } from "../format";
import { useCall } from "../hooks";
import { Problem } from "../parts";

const STEPS_SHOWN = 6;

// A board, with the moves that the tree has where it stands. `children` can put any line on it.
export function Tree({
  fen,
  tree,
  children,
}: {
  fen: string;
  tree?: PreparedTree;
  children: (show: (steps: string) => void) => ReactNode;
}): JSX.Element {
  const [steps, setSteps] = useState("");
  const moves = tree?.nodes.find((node) => node.steps === steps)?.moves ?? [];
  const {
    value: view,
    error,
    fresh,
  } = useCall(Boards.method.show, { fen, steps, lines: moves.map(({ line }) => line?.steps ?? "") });
  if (!view) return <Problem error={error} />;
  const play = (more: string[]): void => setSteps([...words(steps), ...more].join(" "));
  return (
    <div className="split">
      <section>
        <Board frames={view.frames} bottom="white" legal={fresh ? view.legal : []} onStep={(step) => play([step])} />
        <p className="row">
          <button disabled={!steps} onClick={() => setSteps("")}>
            The proposal
          </button>
          <Steps steps={stepsIn(view.frames)} onPick={(count) => setSteps(words(steps).slice(0, count).join(" "))} />
        </p>
      </section>
      <section className="card">
        <Problem error={error} />
        {children(setSteps)}
        {tree && moves.length === 0 && <p className="quiet">The tree does not go on from here.</p>}
        {fresh && moves.length > 0 && (
          <table aria-label="The tree">
            <thead>
              <tr>
                <th>Move</th>
                <th className="number">Pawns</th>
                <th className="number">People's choice</th>
                <th>Best play after it</th>
              </tr>
            </thead>
            <tbody>
              {moves.map(({ line, share, child }, place) => {
                const [first, ...rest] = view.lines[place]?.steps ?? [];
                return (
                  <tr key={first?.step}>
                    <th>
                      <button className="plain" onClick={() => play([first?.step ?? ""])}>
                        {first?.san}
                      </button>
                      {child > 0 && <span title="The tree goes on"> ▸</span>}
                    </th>
                    <td className="number">{line && pawns(line)}</td>
                    <td className="number">{percent(share)}</td>
                    <td>
                      <Steps
                        steps={rest.slice(0, STEPS_SHOWN)}
                        onPick={(count) => play(words(line?.steps ?? "").slice(0, count + 1))}
                      />
                    </td>
                  </tr>
                );
              })}
            </tbody>
          </table>
        )}
      </section>
    </div>
  );
}
