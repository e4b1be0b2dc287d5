import type { JSX } from "react";
import { Tables } from "@proto/tables";
import { call } from "../api";
import { useLoaded, useTask } from "../hooks";
import { Problem, save } from "../parts";
import { href } from "../route";
import type { Query } from "../route";
import { TableRows } from "../tables/Hosted";
import { linkProblem } from "../tables/seating";

export function Exports({ event, token }: { event: bigint; token?: string }): JSX.Element {
  const task = useTask();
  const write = async (format: "csv" | "pgn"): Promise<void> => {
    const text = (await call(Tables.method.list, { event, withExports: true }, token))[format];
    if (!text) throw new Error(format === "csv" ? "There is no match yet." : "No game has begun yet.");
    save(`event-${event}.${format}`, text);
  };
  return (
    <>
      <button onClick={() => task.start(() => write("csv"))}>Results as CSV</button>
      <button onClick={() => task.start(() => write("pgn"))}>Games as PGN</button>
      <Problem error={task.error} />
    </>
  );
}

// An event, for its spectators.
export function Watch({ query }: { query: Query }): JSX.Element {
  const token = query.seat ?? "none";
  const { value, error } = useLoaded(token, () => call(Tables.method.list, {}, token), 3000);
  return (
    <>
      <Problem error={linkProblem(error)} />
      {value?.event && (
        <section className="card narrow">
          <h2>{value.event.name}</h2>
          {value.tables.length === 0 && <p>There is no match yet.</p>}
          <TableRows
            tables={value.tables}
            more={({ table }) => <a href={href("match/table", { seat: token, table: String(table) })}>Watch</a>}
          />
          <div className="row">
            <Exports event={value.event.event} token={token} />
          </div>
        </section>
      )}
    </>
  );
}
