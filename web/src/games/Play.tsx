import { useContext, useEffect, useState } from "react";
import type { JSX } from "react";
import { Boards } from "@proto/boards";
import { Colour } from "@proto/common";
import { call } from "../api";
import { Board } from "../board/Board";
import { Scoresheet } from "../board/Steps";
import { brief, ending, pgnDate, words } from "../format";
import { Session, useCall, useKept, useLoaded } from "../hooks";
import { Choice, Problem, SignedIn, save } from "../parts";
import { go, href, numberIn, routeOf } from "../route";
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

// The whole game is in the address, and that of the last unfinished one is kept.
function Game({ query }: { query: Query }): JSX.Element {
  const [firstSeed] = useState(newSeed);
  const [unfinished, keep] = useKept(localStorage, "game", "");
  const { rules = "chess", fen, moves = "", nodes = "1000", seed = firstSeed } = query;
  const side = query.side === "black" ? "black" : "white";
  const position = { ruleSet: rules, fen, steps: moves };
  const set = (more: Query): void => go("games/play", { ...query, seed, ...more }, true);
  const names = [
    useContext(Session)?.owner.replace(/^local$/, "") || "Player",
    `Tabiya, ${brief(numberIn(nodes))} nodes`,
  ];
  const [White = "", Black = ""] = side === "white" ? names : names.reverse();
  const tags = {
    Event: "Game against the engine",
    Site: "Tabiya",
    Date: pgnDate(new Date()),
    Round: "-",
    White,
    Black,
  };
  const answer = useCall(Boards.method.show, { ...position, seed: BigInt(numberIn(seed)), tags });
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
  const lastOwn = view?.frames.slice(0, -1).findLastIndex(({ toAct: actor }) => actor === side) ?? -1;
  const inProgress = lastOwn >= 0 && !view?.reason;
  const another = unfinished && routeOf(unfinished).query.seed !== seed;
  useEffect(() => {
    if (reply.fresh && reply.value) set({ moves: `${moves} ${reply.value.steps}`.trim() });
    const address = inProgress ? href("games/play", { ...query, seed }) : "";
    if (answer.fresh && !another && address !== unfinished) keep(address);
  });
  const restart = (more: Query): void => {
    if (inProgress && !confirm("Give up the game in progress?")) return;
    if (!another) keep("");
    set({ moves: "", ...more });
  };
  const play = (step: string): void => {
    if (another && !confirm("You have another game in progress. Give it up, and play this one?")) return;
    if (another) keep("");
    set({ moves: `${moves} ${step}`.trim() });
  };
  return (
    <div className="split game">
      <section>
        <h2 role="status">
          {view?.reason
            ? ending(view.reason, view.whitePoints)
            : toAct === side
              ? "Your step"
              : view && "The engine is thinking"}
        </h2>
        <Problem error={answer.error ?? reply.error} />
        {view && (
          <Board
            frames={view.frames}
            ruleSet={view.ruleSet}
            bottom={side}
            legal={toAct === side ? view.legal : []}
            onStep={view.reason ? undefined : play}
          />
        )}
      </section>
      <section className="card">
        <Scoresheet frames={view?.frames ?? []} />
        <p className="row">
          <button onClick={() => restart({ fen: "", seed: newSeed() })}>New game</button>
          <button disabled={lastOwn < 0} onClick={() => set({ moves: words(moves).slice(0, lastOwn).join(" ") })}>
            Take back
          </button>
          <button onClick={() => save("game.pgn", view?.pgn ?? "")}>Save as PGN</button>
          {another && <a href={unfinished}>Go on with your unfinished game</a>}
        </p>
        <div className="row">
          <Choice
            label="You play"
            value={side}
            options={[
              ["white", "White"],
              ["black", "Black"],
            ]}
            onChange={(chosen) => restart({ side: chosen })}
          />
          <Choice label="Engine" value={nodes} options={LEVELS} onChange={(chosen) => set({ nodes: chosen })} />
        </div>
        <RuleSetChoice ruleSet={rules} onChange={(chosen) => restart({ rules: chosen, fen: "" })} />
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
