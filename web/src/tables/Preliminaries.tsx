// What comes before the games of a table: waiting, bids, proposals and the choice of colours.
import { useState } from "react";
import type { JSX } from "react";
import { Colour } from "@proto/common";
import { Diagram } from "../board/Diagram";
import { fieldsOf } from "../board/fen";
import { capital, clockText, sideOf } from "../format";
import { useKept } from "../hooks";
import { Input } from "../parts";
import { Editor, START } from "../proposals/Editor";
import { Facts } from "../proposals/Sheet";
import type { Seating } from "./seating";
import { nameAt, seatsOf } from "./seats";

export function Bidding({ seating: { table, act } }: { seating: Seating }): JSX.Element {
  const [own] = seatsOf(table);
  const [bid, setBid] = useState("100");
  const whole = (table.settings?.seats[own]?.clock ?? table.settings?.clock)?.milliseconds ?? 0;
  return (
    <form
      className="card narrow"
      onSubmit={(event) => {
        event.preventDefault();
        act({ action: { case: "bid", value: Number(bid) } });
      }}
    >
      <h2>{nameAt(table, own)}: bid for the tie-break</h2>
      <p>
        You play both boards with the share of your time that you bid. If the match is tied, the lower bidder wins it.
      </p>
      {table.bids[own] ? (
        <p role="status">You have bid {table.bids[own]}%. The other bid is not in yet.</p>
      ) : (
        <>
          {table.tiedBids > 0 && <p role="status">The bids were equal, so bid again.</p>}
          <p className="row">
            <Input
              label="Percent of your time"
              required
              type="number"
              min={1}
              max={100}
              value={bid}
              onChange={setBid}
            />
            <span className="clock">{clockText((whole * Number(bid)) / 100)}</span>
            <button className="main">Seal the bid</button>
          </p>
        </>
      )}
    </form>
  );
}

export function Proposing({ seating: { table, token, act } }: { seating: Seating }): JSX.Element {
  const [own, other] = seatsOf(table);
  const [fen, setFen] = useKept(sessionStorage, `proposal ${token.slice(-12)}`, START);
  const board = table.boards[own];
  return (
    <div className="split leading">
      <section>{board?.proposed ? <Diagram fen={board.fen} /> : <Editor fen={fen} onChange={setFen} />}</section>
      <section className="card">
        <h2>
          {nameAt(table, own)}: {board?.proposed ? "your proposal is sealed" : "propose a position"}
        </h2>
        <p>{nameAt(table, other)} will pick a colour for it, so a lopsided one loses.</p>
        <p role="status">
          {nameAt(table, other)} has{" "}
          {!table.taken[other]
            ? "not come yet"
            : table.boards[other]?.proposed
              ? "sealed a proposal"
              : "not proposed yet"}
          .
        </p>
        {!board?.proposed && (
          <button className="main" onClick={() => act({ action: { case: "propose", value: fen } })}>
            Seal the proposal
          </button>
        )}
      </section>
    </div>
  );
}

export function Choosing({ seating: { table, now, act } }: { seating: Seating }): JSX.Element {
  const [, other] = seatsOf(table);
  const { fen = "", chosen, chooserTakes = Colour.WHITE } = table.boards[other] ?? {};
  return (
    <>
      <div className="card row">
        <span className="clock running" role="timer">
          {clockText(Number(table.choosingEnds) - now)}
        </span>
        {chosen ? (
          <span role="status">
            You take {capital(sideOf(chooserTakes))}. {nameAt(table, other)} is still choosing.
          </span>
        ) : (
          <>
            {[Colour.WHITE, Colour.BLACK].map((value) => (
              <button key={value} className="main" onClick={() => act({ action: { case: "choose", value } })}>
                Take {capital(sideOf(value))}
              </button>
            ))}
            <span>{capital(fieldsOf(fen).side)} is to move. Choose your colour in time, or you lose this board.</span>
          </>
        )}
      </div>
      <div className="split">
        <section>
          <Diagram fen={fen} />
        </section>
        <section className="card">
          <h2>{nameAt(table, other)} proposes this position</h2>
          <Facts fen={fen} />
        </section>
      </div>
    </>
  );
}
