// What the pages need to know of a FEN and of a step in coordinates. The server has the rules.
import type { BoardView_Step } from "@proto/boards";
import { Colour } from "@proto/common";

export type Side = "white" | "black";

export interface Fields {
  placement: string;
  // The letters of the pieces in hand.
  hands: string;
  side: Side;
  castling: string;
  enPassant: string;
  // A variant's own NAME=VALUE fields.
  extra: Record<string, string | undefined>;
}

export function fieldsOf(fen: string): Fields {
  const [board = "", side, castling = "-", enPassant = "-", ...rest] = fen.split(" ");
  const [placement = "", hands = ""] = board.split(/[[\]]/);
  const extra = Object.fromEntries(
    rest.map((field) => field.split("=")).filter((pair) => pair.length === 2),
  ) as Fields["extra"];
  return { placement, hands, side: side === "b" ? "black" : "white", castling, enPassant, extra };
}

// The board library's name for a FEN letter, such as wN.
export function pieceOf(letter: string): string {
  return (letter < "a" ? "w" : "b") + letter.toUpperCase();
}

export function pieceName(piece: string): string {
  const names: Record<string, string> = { K: "king", Q: "queen", R: "rook", B: "bishop", N: "knight", P: "pawn" };
  return `${piece[0] === "w" ? "White" : "Black"} ${names[piece[1] ?? ""]}`;
}

// What is clicked to take a step: perhaps a piece in hand, then squares. Some steps have nothing.
export function clicksOf({ step, hand }: Pick<BoardView_Step, "step" | "hand">): string[] {
  const squares = [...step.matchAll(/[a-h][1-8]/g)].map(([square]) => square);
  if (step[1] !== "@") return squares;
  // An entry names its pawn's square too.
  return [(hand === Colour.BLACK ? "b" : "w") + step[0], ...squares.filter((_, place) => place !== 1)];
}

export function squaresOf(step: string): string[] {
  return clicksOf({ step, hand: Colour.WHITE }).filter((click) => /^[a-h][1-8]$/.test(click));
}
