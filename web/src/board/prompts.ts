// What a player is to do now, in words.
import type { BoardView_Frame, BoardView_Step } from "@proto/boards";
import { capital } from "../format";
import { fieldsOf, squaresOf } from "./fen";

function turns(count: string): string {
  return count === "1" ? "1 turn" : `${count} turns`;
}

// On its button.
export function labelOf({ step, san }: BoardView_Step, fen: string): string {
  if (step === "demand") return "Demand a piece";
  if (step === "pass") return "Pass";
  if (step[0] === "+") return step === "+0" ? "No delay" : `Delay by ${turns(step.slice(1))}`;
  if (step.endsWith("!")) return `${san} (special: no delay)`;
  if (step[0] !== ":") return san;
  const order = fieldsOf(fen)
    .extra.orders?.split("/")
    .find((each) => each.startsWith(step.slice(1)));
  return `Deliver ${squaresOf(order ?? step).join("–")}`;
}

function forSeveral(ready: BoardView_Step[]): string | undefined {
  if (ready.some(({ step }) => step.endsWith("!"))) return "Send it as an ordinary order, or as a special one.";
  if (ready.some(({ step }) => step.includes("=")))
    return "Choose how this kind of piece moves, for both sides and for good.";
  return ready.length > 1 ? "Choose what the pawn becomes." : undefined;
}

// `clicks` are those made so far, and `ready` the steps that they complete.
export function promptOf(
  ruleSet: string,
  fen: string,
  legal: BoardView_Step[],
  clicks: string[],
  ready: BoardView_Step[],
): string {
  const { side, extra } = fieldsOf(fen);
  const variant = ruleSet.split(":")[0];
  const fromHand = legal.filter(({ step }) => step[1] === "@").length;
  const picked = /^[wb][A-Z]$/.test(clicks[0] ?? "");
  if (variant === "chessplus" && picked && clicks.length === 2)
    return "Now move the pawn in front of it, or tap the piece again to leave the pawn.";
  const choice = clicks.length > 0 && forSeveral(ready);
  if (choice) return choice;
  if (picked)
    return variant === "chessplus"
      ? "Put it on a marked square, behind one of your pawns."
      : "Put it on a marked square.";
  if (extra.stage === "placement")
    return `${capital(side)} demands a piece. You pick it from ${capital(side)}'s hand, and place it.`;
  if (extra.ordered)
    return `${capital(side)} has ordered ${squaresOf(extra.ordered).join("–")}. Choose how late it arrives.`;
  if (extra.stage === "delivery") return "Several of your orders arrive now. Choose the one that goes first.";
  if (extra.stage === "second")
    return variant === "balanced"
      ? "Make your second move. It may capture, but not give check."
      : "Make your second move.";
  if (legal[0]?.step === "pass") return "No piece of yours is free to take an order, so pass.";
  if (variant === "delay") return "Order a move. It may arrive up to three turns late.";
  if (legal.some(({ step }) => step === "demand"))
    return "Make a move, or demand a piece, which your opponent picks and places.";
  if (variant === "prechess" && fromHand > 0) return "Place a piece from your hand on your first rank.";
  if (fromHand === legal.length) return "Enter a piece from your hand. You can move only once your king has entered.";
  if (fromHand > 0) return "Make a move, or enter a piece from your hand.";
  if (variant === "marseillais" || (variant === "balanced" && extra.phase !== "single")) {
    if (side === "white" && fen.split(" ")[5] === "1" && !ruleSet.includes("opening=2"))
      return "Make a move. The first turn has only one.";
    return `Make the first of your two moves. A ${variant === "balanced" ? "capture or " : ""}check ends the turn.`;
  }
  return "Make a move.";
}

// What became of each side's last order in Delay Chess.
export function delaysIn(frames: BoardView_Frame[]): string[] {
  const said = new Map<string, string>();
  frames.forEach(({ step }, place) => {
    const before = frames[place - 1];
    if (step?.step[0] !== "+" || !before) return;
    const { side } = fieldsOf(before.fen);
    const by = before.toAct === "chance" ? "The die" : capital(before.toAct);
    const order = `${capital(side)}'s order ${before.step?.san ?? ""}`;
    said.delete(side);
    said.set(
      side,
      step.step === "+0"
        ? `${by} let ${order} arrive at once.`
        : `${by} delayed ${order} by ${turns(step.step.slice(1))}.`,
    );
  });
  return [...said.values()];
}
