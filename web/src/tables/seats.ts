// Who sits where at a table.
import { Colour } from "@proto/common";
import { Table_Phase as Phase } from "@proto/tables";
import type { Table } from "@proto/tables";
import { points } from "../format";

export const SPECTATOR = 2;

export function nameAt(table: Table, seat: number): string {
  return table.settings?.seats[seat]?.name || `Seat ${seat + 1}`;
}

export function colourOf(table: Table, board: number, seat: number): Colour {
  return (table.boards[board]?.chooserTakes === Colour.WHITE) === (seat !== board) ? Colour.WHITE : Colour.BLACK;
}

// The seat at the bottom of the page, and the other.
export function seatsOf(table: Table): [number, number] {
  return table.seat === 1 ? [1, 0] : [0, 1];
}

export function scoreOf(table: Table): string {
  const [own, other] = seatsOf(table);
  return `${nameAt(table, own)} ${points(table.totals[own] ?? 0)} – ${points(table.totals[other] ?? 0)} ${nameAt(table, other)}`;
}

// Of a table that is over.
export function outcomeOf(table: Table): string {
  if (table.firstScore === 0.5) return table.settings?.ruleSet ? "a draw" : "a tie";
  const winner = table.firstScore === 1 ? 0 : 1;
  const how = points(table.totals[0] ?? 0) === points(table.totals[1] ?? 0) ? ", by the lower bid" : "";
  if (table.seat === SPECTATOR) return `${nameAt(table, winner)} wins${how}`;
  return (winner === table.seat ? "you win" : "you lose") + how;
}

export function stateOf(table: Table): string {
  if (table.phase === Phase.OVER) return outcomeOf(table);
  return table.taken.every(Boolean) ? Phase[table.phase].toLowerCase() : "waiting for a player";
}
