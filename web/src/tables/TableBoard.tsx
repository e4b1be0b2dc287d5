import type { JSX } from "react";
import { Boards } from "@proto/boards";
import { Colour } from "@proto/common";
import type { Table, Tables } from "@proto/tables";
import { call } from "../api";
import type { Request } from "../api";
import { Board } from "../board/Board";
import { Steps, stepsIn } from "../board/Steps";
import { clockText, ending, sideOf } from "../format";
import { useLoaded } from "../hooks";

type Action = Pick<Request<typeof Tables.method.act>, "action" | "board" | "stepsSeen">;
export type Act = (request: Action) => void;

export function TableBoard({
  table,
  number,
  now,
  token,
  act,
}: {
  table: Table;
  number: number;
  now: number;
  token: string;
  act: Act;
}): JSX.Element | null {
  const board = table.boards[number];
  const position = { fen: board?.fen, steps: board?.game?.steps };
  const shown = useLoaded(position, () => call(Boards.method.show, position, token));
  if (!board || !shown.value) return null;
  const colourOf = (seat: number): Colour =>
    (board.chooserTakes === Colour.WHITE) === (seat !== number) ? Colour.WHITE : Colour.BLACK;
  const own = colourOf(table.seat);
  const send = (action: Action["action"]): void => act({ action, board: number, stepsSeen: board.game?.turns });
  const player = (seat: number): JSX.Element => {
    const running = board.toMove === colourOf(seat);
    const left =
      Number(board.milliseconds[colourOf(seat) === Colour.WHITE ? 0 : 1]) - (running ? now - Number(board.since) : 0);
    return (
      <p className="player">
        <span>
          {table.settings?.seats[seat]?.name} <small className="quiet">{seat === number ? "proposed" : "chose"}</small>
        </span>
        <span className={running ? "clock running" : "clock"} role="timer">
          {table.settings?.seats[seat]?.engineNodes ? "no clock" : clockText(left)}
        </span>
      </p>
    );
  };
  const offered = board.offersDraw !== Colour.UNSPECIFIED;
  return (
    <section className="card" aria-label={`Board ${number + 1}`}>
      {player(1 - table.seat)}
      <Board
        frames={shown.value.frames}
        bottom={sideOf(own)}
        legal={shown.fresh && board.toMove === own ? shown.value.legal : []}
        onStep={board.game?.reason ? undefined : (value) => send({ case: "step", value })}
      />
      {player(table.seat)}
      {board.game?.reason ? (
        <p>
          <b>{ending(board.game.reason, board.game.whitePoints)}</b>
        </p>
      ) : (
        <p className="row">
          <button
            className={offered && board.offersDraw !== own ? "main" : ""}
            disabled={board.offersDraw === own}
            onClick={() => send({ case: "draw", value: true })}
          >
            {!offered ? "Offer a draw" : board.offersDraw === own ? "Draw offered" : "Accept the draw"}
          </button>
          <button onClick={() => confirm(`Resign on board ${number + 1}?`) && send({ case: "resign", value: true })}>
            Resign
          </button>
        </p>
      )}
      <p className="line">
        <Steps steps={stepsIn(shown.value.frames)} />
      </p>
    </section>
  );
}
