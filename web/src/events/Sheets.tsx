import type { JSX } from "react";
import { Tables } from "@proto/tables";
import { useCall } from "../hooks";
import { Problem } from "../parts";
import { PrintedSheet } from "../proposals/Sheet";
import { href, numberIn } from "../route";
import type { Query } from "../route";
import { allowedIn } from "./Entries";

// A page for each proposal that the event allows.
export function Sheets({ query }: { query: Query }): JSX.Element {
  const { value, error } = useCall(Tables.method.list, { event: BigInt(numberIn(query.event)) });
  const event = value?.event;
  if (!event) return <Problem error={error} />;
  return (
    <>
      <p className="row unprinted">
        <button className="main" onClick={() => print()}>
          Print all {allowedIn(event).length}
        </button>
        <a href={href("match/event", { event: query.event })}>Back to {event.name}</a>
      </p>
      {allowedIn(event).map(({ player, fen }, place) => (
        <PrintedSheet key={place} fen={fen} event={event.name} player={player} />
      ))}
    </>
  );
}
