import type { JSX } from "react";
import { Boards } from "@proto/boards";
import { Diagram } from "../board/Diagram";
import { fieldsOf } from "../board/fen";
import { capital } from "../format";
import { useCall } from "../hooks";
import { Problem } from "../parts";
import { href } from "../route";
import type { Query } from "../route";

export function Facts({ fen }: { fen: string }): JSX.Element {
  const { side, castling, enPassant } = fieldsOf(fen);
  const rights = (short: string, long: string): string =>
    [castling.includes(short) && "kingside", castling.includes(long) && "queenside"].filter(Boolean).join(" and ") ||
    "no";
  return (
    <dl>
      <dt>Side to move</dt>
      <dd>{capital(side)}</dd>
      <dt>White may castle</dt>
      <dd>{rights("K", "Q")}</dd>
      <dt>Black may castle</dt>
      <dd>{rights("k", "q")}</dd>
      <dt>En passant</dt>
      <dd>{enPassant === "-" ? "no" : `on ${enPassant}`}</dd>
      <dt>FEN</dt>
      <dd className="fen">
        {fen.slice(0, fen.indexOf(" "))} <span className="unbroken">{fen.slice(fen.indexOf(" ") + 1)}</span>
      </dd>
    </dl>
  );
}

// For an arbiter, and so for the opponent: it has no verdict.
export function PrintedSheet({ fen, event, player }: { fen: string; event?: string; player?: string }): JSX.Element {
  const blanks = { "Event and round": event, "Proposed by": player, "Opponent takes": "", Arbiter: "" };
  return (
    <article className="sheet">
      <h1>Proposal Chess: proposed position</h1>
      <Diagram fen={fen} />
      <Facts fen={fen} />
      <dl className="blanks">
        {Object.entries(blanks).flatMap(([name, text]) => [
          <dt key={name}>{name}</dt>,
          <dd key={`${name}:`}>{text}</dd>,
        ])}
      </dl>
    </article>
  );
}

export function Sheet({ query }: { query: Query }): JSX.Element {
  const { value, error } = useCall(Boards.method.show, { fen: query.fen });
  const fen = value?.frames[0]?.fen;
  if (!fen) return <Problem error={error} />;
  return (
    <>
      <p className="row unprinted">
        <button className="main" onClick={() => print()}>
          Print
        </button>
        <a className="button" href={href("proposals/judge", { fen })}>
          Change or judge it
        </a>
        <a className="button" href={href("games/play", { fen })}>
          Play it against the engine
        </a>
        <span className="quiet">{query.name}</span>
      </p>
      <PrintedSheet fen={fen} />
    </>
  );
}
