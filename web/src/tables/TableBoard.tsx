import type { JSX } from "react";
import { Boards } from "@proto/boards";
import { Colour } from "@proto/common";
import { Table_Phase as Phase } from "@proto/tables";
import { call } from "../api";
import { Board } from "../board/Board";
import { Scoresheet } from "../board/Steps";
import { capital, clockText, ending, sideOf, words } from "../format";
import { useLoaded } from "../hooks";
import type { Action, Seating } from "./seating";
import { SPECTATOR, colourOf, nameAt, seatsOf } from "./seats";

function timeLeft({ table, now }: Seating, number: number, seat: number): string {
  const board = table.boards[number];
  const colour = colourOf(table, number, seat);
  const { engineNodes, clock = table.settings?.clock } = table.settings?.seats[seat] ?? {};
  if (engineNodes || !board) return "no clock";
  const stood = Number(board.milliseconds[colour === Colour.WHITE ? 0 : 1] ?? clock?.milliseconds);
  return clockText(stood - (board.toMove === colour ? now - Number(board.since) : 0));
}

// Whose turn it is, or the result.
export function statusOf(seating: Seating, number: number, withClock = true): string {
  const { table } = seating;
  const { game, toMove } = table.boards[number] ?? {};
  if (game?.reason) return ending(game.reason, game.whitePoints);
  if (!toMove)
    return table.phase === Phase.WAITING
      ? "The game begins when both players are here"
      : "It begins after the first board";
  const seat = colourOf(table, number, 0) === toMove ? 0 : 1;
  return (
    (seat === table.seat ? "Your step" : `${capital(sideOf(toMove))} to play`) +
    (withClock ? `, ${timeLeft(seating, number, seat)}` : "")
  );
}

export function TableBoard({
  seating,
  number,
  behind,
}: {
  seating: Seating;
  number: number;
  behind: boolean;
}): JSX.Element | null {
  const { table, token, sending, act } = seating;
  const board = table.boards[number];
  const ruleSet = table.settings?.ruleSet;
  const position = { ruleSet, fen: board?.fen, steps: board?.game?.steps };
  const shown = useLoaded(position, () => call(Boards.method.show, position, token));
  if (!board || !shown.value) return null;
  const [near, far] = seatsOf(table);
  const own = colourOf(table, number, near);
  const plays = table.seat !== SPECTATOR && board.toMove !== Colour.UNSPECIFIED;
  const sent = sending.filter((action) => action.board === number).map(({ action }) => action?.case);
  const send = (action: Action["action"]): void =>
    act({ action, board: number, stepsSeen: words(board.game?.steps ?? "").length });
  const player = (seat: number): JSX.Element => (
    <p className="player">
      <span>
        {nameAt(table, seat)}{" "}
        <small className="quiet">
          {ruleSet ? capital(sideOf(colourOf(table, number, seat))) : seat === number ? "proposed" : "chose"}
        </small>
      </span>
      <span className={board.toMove === colourOf(table, number, seat) ? "clock running" : "clock"} role="timer">
        {timeLeft(seating, number, seat)}
      </span>
    </p>
  );
  const offered = board.offersDraw !== Colour.UNSPECIFIED;
  return (
    <section className={behind ? "card table behind" : "card table"} aria-label={`Board ${number + 1}`}>
      <h3 className={ruleSet ? "" : "wide"}>{statusOf(seating, number, false)}</h3>
      {player(far)}
      <Board
        frames={shown.value.frames}
        ruleSet={plays ? shown.value.ruleSet : undefined}
        bottom={sideOf(own)}
        legal={plays && shown.fresh && board.toMove === own && !sent.includes("step") ? shown.value.legal : []}
        onStep={plays ? (value) => send({ case: "step", value }) : undefined}
      />
      {player(near)}
      <Scoresheet frames={shown.value.frames} />
      {plays && (
        <p className="row">
          <button
            className={offered && board.offersDraw !== own ? "main" : ""}
            disabled={board.offersDraw === own}
            onClick={() => send({ case: "draw", value: true })}
          >
            {!offered ? "Offer a draw" : board.offersDraw === own ? "Draw offered" : "Accept the draw"}
          </button>
          <button
            disabled={sent.includes("resign")}
            onClick={() =>
              confirm(ruleSet ? "Resign?" : `Resign on board ${number + 1}?`) && send({ case: "resign", value: true })
            }
          >
            {sent.includes("resign") ? "Resigning…" : "Resign"}
          </button>
        </p>
      )}
    </section>
  );
}
