import { useEffect, useState } from "react";
import type { JSX } from "react";
import { Colour } from "@proto/common";
import { Table_Phase as Phase, Tables } from "@proto/tables";
import { call } from "../api";
import { Diagram } from "../board/Diagram";
import { capital, clockText, sideOf } from "../format";
import { useLoaded, useTask } from "../hooks";
import { Problem, save } from "../parts";
import { Editor, START } from "../proposals/Editor";
import { Facts } from "../proposals/Sheet";
import type { Query } from "../route";
import { TableBoard } from "./TableBoard";
import type { Act } from "./TableBoard";

// This browser's secret for the seat. It is in no address, so nobody can hand on a seat that they still hold.
function keyFor(seat: string): string {
  const name = `seat ${seat.slice(-12)}`;
  const key = localStorage.getItem(name) ?? crypto.getRandomValues(new Uint32Array(4)).join("-");
  localStorage.setItem(name, key);
  return key;
}

function useTick(): void {
  const [, setTime] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setTime(Date.now()), 200);
    return () => clearInterval(timer);
  }, []);
}

export function Table({ query }: { query: Query }): JSX.Element {
  const token = query.seat ?? "none";
  const key = keyFor(token);
  const [fen, setFen] = useState(START);
  const task = useTask();
  const answer = useLoaded(
    token,
    async () => ({ table: await call(Tables.method.get, { key }, token), came: performance.now() }),
    300,
  );
  useTick();
  if (!answer.value) return <Problem error={answer.error} />;
  const { table, came } = answer.value;
  const now = Number(table.now) + performance.now() - came;
  const act: Act = (request) =>
    task.start(() => call(Tables.method.act, { ...request, key }, token).then(answer.reload));
  const [own, theirs] = [table.boards[table.seat], table.boards[1 - table.seat]];
  const [me, other] = [table.seat, 1 - table.seat].map((seat) => ({
    name: table.settings?.seats[seat]?.name,
    total: table.totals[seat] ?? 0,
  }));
  if (!own || !theirs || !me || !other) return <Problem error={answer.error} />;
  const problem = <Problem error={answer.error ?? task.error} />;

  if (table.phase === Phase.PROPOSING) {
    return (
      <div className="split">
        <section>{own.proposed ? <Diagram fen={own.fen} /> : <Editor fen={fen} onChange={setFen} />}</section>
        <section className="card">
          <h2>
            {me.name}: {own.proposed ? "your proposal is sealed" : "propose a position"}
          </h2>
          <p>{other.name} will pick a colour for it, so a lopsided one loses.</p>
          <p role="status">
            {other.name} has {theirs.proposed ? "sealed a proposal" : "not proposed yet"}.
          </p>
          {!own.proposed && (
            <button className="main" onClick={() => act({ action: { case: "propose", value: fen } })}>
              Seal the proposal
            </button>
          )}
          {problem}
        </section>
      </div>
    );
  }
  if (table.phase === Phase.CHOOSING) {
    return (
      <div className="split">
        <section>
          <Diagram fen={theirs.fen} />
        </section>
        <section className="card">
          <h2>{other.name} proposes this position</h2>
          <Facts fen={theirs.fen} />
          {theirs.chosen ? (
            <p role="status">
              You take {capital(sideOf(theirs.chooserTakes))}. {other.name} is still choosing.
            </p>
          ) : (
            <p className="row">
              {[Colour.WHITE, Colour.BLACK].map((value) => (
                <button key={value} className="main" onClick={() => act({ action: { case: "choose", value } })}>
                  Take {capital(sideOf(value))}
                </button>
              ))}
            </p>
          )}
          <p>
            <span className="clock running" role="timer">
              {clockText(Number(table.choosingEnds) - now)}
            </span>{" "}
            Whoever has not chosen by then loses that board.
          </p>
          {problem}
        </section>
      </div>
    );
  }
  return (
    <>
      <div className="card row">
        <h2 role="status">
          {me.name} {me.total} – {other.total} {other.name}
          {table.phase === Phase.OVER &&
            `: ${me.total > other.total ? "you win" : me.total < other.total ? "you lose" : "a tie"}`}
        </h2>
        <button onClick={() => save(`match-${table.table}.pgn`, table.pgn)}>Save as PGN</button>
        {problem}
      </div>
      <div className="pair">
        {[0, 1].map((number) => (
          <TableBoard key={number} table={table} number={number} now={now} token={token} act={act} />
        ))}
      </div>
    </>
  );
}
