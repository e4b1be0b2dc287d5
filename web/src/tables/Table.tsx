import { useState } from "react";
import type { JSX } from "react";
import { Table_Phase as Phase } from "@proto/tables";
import { HowToPlay } from "../games/HowToPlay";
import { Problem, save } from "../parts";
import { href, numberIn } from "../route";
import type { Query } from "../route";
import { Bidding, Choosing, Proposing } from "./Preliminaries";
import { TableBoard, statusOf } from "./TableBoard";
import { useSeating } from "./seating";
import type { Seating } from "./seating";
import { SPECTATOR, nameAt, outcomeOf, scoreOf, stateOf } from "./seats";

function termsOf({ table: { settings, bids }, table }: Seating): string {
  return [
    bids.length > 0 && `${nameAt(table, 0)} bid ${bids[0]}% and ${nameAt(table, 1)} ${bids[1]}%; the lower wins a tie.`,
    settings?.chooserWeight &&
      settings.chooserWeight !== 1 &&
      `A chooser's points count ${settings.chooserWeight} times.`,
  ]
    .filter(Boolean)
    .join(" ");
}

// A narrow screen shows one board at a time, under a line for each.
function Playing({ seating }: { seating: Seating }): JSX.Element {
  const { table } = seating;
  const [front, setFront] = useState(0);
  const ruleSet = table.settings?.ruleSet;
  return (
    <>
      {(!ruleSet || table.phase === Phase.OVER) && (
        <h2 role="status" className="score">
          {scoreOf(table)}
          {table.phase === Phase.OVER && `: ${outcomeOf(table)}`}
        </h2>
      )}
      {!ruleSet && (
        <div className="switch">
          {[0, 1].map((number) => (
            <button key={number} aria-pressed={front === number} onClick={() => setFront(number)}>
              <b>Board {number + 1}</b> {statusOf(seating, number)}
            </button>
          ))}
        </div>
      )}
      <div className={ruleSet ? "pair single" : "pair"}>
        {table.boards.map((_, number) => (
          <TableBoard key={number} seating={seating} number={number} behind={front !== number} />
        ))}
        {ruleSet && (
          <section className="card">
            <HowToPlay ruleSet={ruleSet} />
          </section>
        )}
      </div>
      <p className="row centred">
        {table.pgn && (
          <button onClick={() => save(`${ruleSet ? "game" : "match"}-${table.table}.pgn`, table.pgn)}>
            Save as PGN
          </button>
        )}
        <span className="quiet">{termsOf(seating)}</span>
      </p>
    </>
  );
}

function Stage({ seating }: { seating: Seating }): JSX.Element {
  const { table } = seating;
  if ([Phase.WAITING, Phase.PLAYING, Phase.OVER].includes(table.phase)) return <Playing seating={seating} />;
  if (table.seat === SPECTATOR)
    return (
      <p className="card" role="status">
        {nameAt(table, 0)} against {nameAt(table, 1)}: {stateOf(table)}. The boards will be shown here once play begins.
      </p>
    );
  if (table.phase === Phase.BIDDING) return <Bidding seating={seating} />;
  return table.phase === Phase.PROPOSING ? <Proposing seating={seating} /> : <Choosing seating={seating} />;
}

export function Table({ query }: { query: Query }): JSX.Element {
  const token = query.seat ?? "none";
  const { seating, error } = useSeating(token, BigInt(numberIn(query.table)));
  return (
    <>
      {query.table && (
        <p>
          <a href={href("match/watch", { seat: token })}>← All the matches</a>
        </p>
      )}
      <div className="notice">
        <Problem error={error} />
      </div>
      {seating && <Stage key={token} seating={seating} />}
    </>
  );
}
