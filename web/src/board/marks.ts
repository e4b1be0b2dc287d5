// What is drawn over the pieces: the last turn, waiting orders and demands.
import type { Arrow } from "react-chessboard";
import type { BoardView_Frame } from "@proto/boards";
import { capital } from "../format";
import { fieldsOf, squaresOf } from "./fen";

export interface Marks {
  arrows: Arrow[];
  tinted: string[];
  // Where a demanded piece may be put.
  asked: string[];
  badges: Record<string, string>;
  banner?: string;
}

export function arrowOf(step: string, color: string): Arrow[] {
  const [startSquare, endSquare] = squaresOf(step);
  return startSquare && endSquare ? [{ startSquare, endSquare, color }] : [];
}

// The steps of the turn that the last frame ends, or is in.
function lastTurn(frames: BoardView_Frame[]): string[] {
  const sideBefore = (place: number): string => fieldsOf(frames[place - 1]?.fen ?? "").side;
  let first = frames.length - 1;
  while (first > 1 && sideBefore(first - 1) === sideBefore(frames.length - 1)) --first;
  return frames.slice(first).flatMap((frame) => frame.step?.step ?? []);
}

export function marksOf(frames: BoardView_Frame[]): Marks {
  const { side, extra } = fieldsOf(frames.at(-1)?.fen ?? "");
  const turn = lastTurn(frames);
  const marks: Marks = { arrows: [], tinted: turn.flatMap(squaresOf), asked: [], badges: {} };
  const draw = (step: string, colour: string, badge: string): void => {
    marks.arrows.push(...arrowOf(step, colour));
    marks.badges[squaresOf(step)[1] ?? ""] = badge;
  };
  const moves = turn.filter((step) => /^[a-h]\d[a-h]\d/.test(step));
  if (moves.length > 1 || extra.stage === "second")
    moves.forEach((move, place) => draw(move, "#15781b", String(place + 1)));
  for (const order of extra.orders?.split("/") ?? []) draw(order, "#1c5fc4", `+${order.split("+")[1] ?? 0}`);
  if (extra.ordered) draw(extra.ordered, "#d9730d", "?");
  if (extra.stage === "placement") {
    marks.asked = [..."abcdefgh"].map((file) => file + (side === "white" ? 1 : 8));
    marks.banner = `${capital(side)} demands a piece`;
  }
  return marks;
}
