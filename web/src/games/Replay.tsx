import { useState } from "react";
import type { JSX } from "react";
import { Boards } from "@proto/boards";
import type { Player } from "@proto/jobs";
import { Runs } from "@proto/runs";
import { Chart } from "../Chart";
import { call } from "../api";
import { Board } from "../board/Board";
import { Stepper, Steps, stepsIn } from "../board/Steps";
import { brief, ending, pgnDate, pgnResult, signed } from "../format";
import { useLoaded } from "../hooks";
import { Problem, save } from "../parts";
import { go, href, numberIn } from "../route";
import type { Query } from "../route";

const MOST_PAWNS = 8;
const CERTAIN = 30_000;

export function playerText(player?: Player): string {
  const budget = player?.nodes
    ? `${brief(player.nodes)} nodes`
    : player?.clock
      ? `${player.clock.milliseconds / 1000} s`
      : `depth ${player?.depth}`;
  return `${player?.engine.split(/[-@]/)[0]}, ${budget}${player?.book ? ", with a book" : ""}${player?.habit ? `, ${player.habit}` : ""}`;
}

function scoreText(score: number): string {
  return Math.abs(score) > CERTAIN
    ? `${score > 0 ? "White" : "Black"} wins by force`
    : `${signed(score / 100, 2)} pawns`;
}

function Graph({ scores, at, onGo }: { scores: number[]; at: number; onGo: (at: number) => void }): JSX.Element {
  const points = scores.map((score, place) => ({
    x: place + 1,
    y: Math.min(Math.max(score / 100, -MOST_PAWNS), MOST_PAWNS),
  }));
  return (
    <Chart
      label="Evaluation by step"
      height={170}
      plot={{
        data: {
          datasets: [
            {
              data: [
                { x: at, y: -MOST_PAWNS },
                { x: at, y: MOST_PAWNS },
              ],
              showLine: true,
              pointRadius: 0,
              borderWidth: 2,
              borderColor: "#d9730d",
            },
            {
              data: points,
              showLine: true,
              pointRadius: 0,
              borderWidth: 1.5,
              borderColor: "#8c8880",
              fill: { target: "origin", above: "#e4ded2", below: "#0f0e0db0" },
            },
          ],
        },
        options: {
          interaction: { mode: "nearest", axis: "x", intersect: false },
          plugins: { legend: { display: false }, tooltip: { enabled: false } },
          scales: {
            x: { min: 0, max: scores.length, title: { display: true, text: "step" } },
            y: {
              min: -MOST_PAWNS,
              max: MOST_PAWNS,
              ticks: { stepSize: 4 },
              title: { display: true, text: "pawns for White" },
            },
          },
          onClick: ({ x }, _, chart) =>
            onGo(Math.min(Math.max(Math.round(chart.scales.x?.getValueForPixel(x ?? 0) ?? 0), 0), scores.length)),
        },
      }}
    />
  );
}

export function Replay({ query }: { query: Query }): JSX.Element {
  const [flipped, setFlipped] = useState(false);
  const { value, error } = useLoaded([query.run, query.game], async () => {
    const { entries } = await call(Runs.method.listGames, {
      run: BigInt(numberIn(query.run)),
      skip: Math.max(numberIn(query.game) - 1, 0),
      limit: 1,
    });
    const { game, white, black } = entries[0] ?? {};
    if (!game?.result) throw new Error("There is no such game.");
    const { created } = await call(Runs.method.get, { run: BigInt(numberIn(query.run)) });
    const tags = {
      Event: `Tabiya run ${query.run}`,
      Site: "Tabiya",
      Date: pgnDate(new Date(created)),
      Round: String(game.number),
      White: playerText(white),
      Black: playerText(black),
      Result: game.result.reason === "length_limit" ? "*" : pgnResult(game.result.whitePoints),
    };
    return {
      game,
      white,
      black,
      result: game.result,
      view: await call(Boards.method.show, { ruleSet: game.ruleSet, fen: game.fen, steps: game.result.steps, tags }),
    };
  });
  if (!value) return <Problem error={error} />;
  const { game, result, view } = value;
  const steps = stepsIn(view.frames);
  const at = Math.min(numberIn(query.at), steps.length);
  const goTo = (to: number): void => go("games/replay", { ...query, at: String(to) }, true);
  const score = result.scores[at - 1];
  return (
    <div className="split">
      <section>
        <h2>
          {game.ruleSet}: {ending(result.reason, result.whitePoints)}
        </h2>
        <Board frames={view.frames.slice(0, at + 1)} bottom={flipped ? "black" : "white"} />
      </section>
      <section className="card">
        <p className="quiet" title={value.white?.engine}>
          Game {String(game.number)} of <a href={href("games", { run: query.run })}>run {query.run}</a>. White:{" "}
          {playerText(value.white)}. Black: {playerText(value.black)}.
        </p>
        <div className="row">
          <Stepper at={at} length={steps.length} onGo={goTo} onFlip={() => setFlipped(!flipped)} />
          <b role="status">{score !== undefined && scoreText(score)}</b>
        </div>
        <Graph scores={result.scores} at={at} onGo={goTo} />
        <p className="line tall">
          <Steps steps={steps} at={at} onPick={goTo} />
        </p>
        <p className="row">
          <button onClick={() => save(`run-${query.run}-game-${game.number}.pgn`, view.pgn)}>
            Save the steps as PGN
          </button>
          <a className="button" href={href("games/play", { rules: game.ruleSet, fen: view.frames[at]?.fen })}>
            Play on from here
          </a>
        </p>
      </section>
    </div>
  );
}
