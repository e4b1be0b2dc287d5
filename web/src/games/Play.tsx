import { useEffect, useState } from "react";
import type { JSX } from "react";
import { Boards } from "@proto/boards";
import { Colour } from "@proto/common";
import { call } from "../api";
import { Board } from "../board/Board";
import { Steps, stepsIn } from "../board/Steps";
import { ending, words } from "../format";
import { useCall, useLoaded } from "../hooks";
import { Choice, Problem, SignedIn, save } from "../parts";
import { go, numberIn } from "../route";
import type { Query } from "../route";
import { GameTabs } from "./Games";
import { RuleSetChoice } from "./RuleSetChoice";

export const LEVELS: [string, string][] = [
  ["50", "Level 1 (50 nodes)"],
  ["1000", "Level 2 (1k nodes)"],
  ["20000", "Level 3 (20k nodes)"],
  ["500000", "Level 4 (500k nodes)"],
];

function newSeed(): string {
  return String(1 + Math.floor(1e6 * Math.random()));
}

// The whole game is in the address.
function Game({ query }: { query: Query }): JSX.Element {
  const [firstSeed] = useState(newSeed);
  const { rules = "chess", fen, moves = "", nodes = "1000", seed = firstSeed } = query;
  const side = query.side === "black" ? "black" : "white";
  const position = { ruleSet: rules, fen, steps: moves };
  const set = (more: Query): void => go("games/play", { ...query, seed, ...more }, true);
  const answer = useCall(Boards.method.show, { ...position, seed: BigInt(numberIn(seed)) });
  const view = answer.value;
  const toAct = answer.fresh ? view?.frames.at(-1)?.toAct : undefined;
  const theirs = Boolean(toAct) && toAct !== side;
  const reply = useLoaded([position, theirs, seed], async () =>
    theirs
      ? call(Boards.method.reply, {
          ...position,
          fen: view?.frames[0]?.fen,
          enginePlays: side === "white" ? Colour.BLACK : Colour.WHITE,
          nodes: BigInt(numberIn(nodes)),
          seed: BigInt(numberIn(seed)),
        })
      : undefined,
  );
  useEffect(() => {
    if (reply.fresh && reply.value) set({ moves: `${moves} ${reply.value.steps}`.trim() });
  });
  const lastOwn = view?.frames.slice(0, -1).findLastIndex(({ toAct: actor }) => actor === side) ?? -1;
  return (
    <div className="split">
      <section>
        {view && (
          <Board
            frames={view.frames}
            bottom={side}
            legal={toAct === side ? view.legal : []}
            onStep={(step) => set({ moves: `${moves} ${step}`.trim() })}
          />
        )}
      </section>
      <section className="card">
        <RuleSetChoice ruleSet={rules} onChange={(chosen) => set({ rules: chosen, fen: "", moves: "" })} />
        <div className="row">
          <Choice
            label="You play"
            value={side}
            options={[
              ["white", "White"],
              ["black", "Black"],
            ]}
            onChange={(chosen) => set({ side: chosen, moves: "" })}
          />
          <Choice label="Engine" value={nodes} options={LEVELS} onChange={(chosen) => set({ nodes: chosen })} />
        </div>
        <Problem error={answer.error ?? reply.error} />
        <h2 role="status">
          {view?.reason
            ? ending(view.reason, view.whitePoints)
            : toAct === side
              ? "Your step"
              : view && "The engine is thinking"}
        </h2>
        <p className="line tall">
          <Steps steps={stepsIn(view?.frames ?? [])} />
        </p>
        <p className="row">
          <button onClick={() => set({ moves: "", seed: newSeed() })}>New game</button>
          <button disabled={lastOwn < 0} onClick={() => set({ moves: words(moves).slice(0, lastOwn).join(" ") })}>
            Take back
          </button>
          <button onClick={() => save("game.pgn", view?.pgn ?? "")}>Save as PGN</button>
        </p>
      </section>
    </div>
  );
}

export function Play({ query }: { query: Query }): JSX.Element {
  return (
    <>
      <GameTabs current="games/play" />
      <SignedIn>
        <Game query={query} />
      </SignedIn>
    </>
  );
}
