import type { JSX } from "react";

// All else is as in chess. docs/rules has the whole of each.
const RULES: Record<string, string[]> = {
  chess: ["The usual rules, but for any option that is chosen. To castle, move the king two squares."],
  chess960: [
    "The first rank is shuffled, alike for both sides.",
    "To castle, move the king onto its own rook. They end on the squares that they have in chess.",
  ],
  prechess: [
    "The pieces start in hand. In turn, place one on your first rank; your bishops must be on opposite colours.",
    "Then play chess. You may castle if your king is on the e file and a rook is in the corner.",
  ],
  chessplus: [
    "The pieces start in hand. Enter one on the empty square behind a pawn that has not moved.",
    "In the same turn that pawn may advance or capture.",
    "Until your king has entered you can only enter. After that, enter or move. There is no castling.",
    "If your king can no longer enter, you lose.",
  ],
  antiprechess: [
    "The pieces start in hand. On your turn, move what you have on the board, or demand a piece.",
    "After a demand your opponent picks one of your pieces, and puts it anywhere on your first rank.",
    "A king is never placed in check. There is no castling.",
  ],
  marseillais: [
    "A turn is two moves, by one piece or two. White's first turn has just one.",
    "A first move that gives check ends the turn. If you are in check, your first move must end it.",
  ],
  balanced: [
    "A turn is two moves by different pieces. White's first turn has just one.",
    "A first move that captures or checks ends the turn. The second may capture, but not check.",
    "After the game's first check, every turn is one move.",
    "Checkmate wins all ten points, stalemating nine, and baring the king eight.",
  ],
  delay: [
    "You do not move: you give an order, which arrives now or up to three turns later. A blue arrow shows it on its way.",
    "A die or your opponent sets the delay. A piece with an order waiting takes no other.",
    "A late order is carried out even if the board has changed, and may capture your own piece.",
    "There is no check. Capture the king to win.",
  ],
};

export function HowToPlay({ ruleSet }: { ruleSet: string }): JSX.Element {
  const [variant = "", options] = ruleSet.split(":");
  return (
    <details className="rules" open={variant !== "chess"}>
      <summary>How to play</summary>
      <ul>
        {RULES[variant]?.map((rule) => (
          <li key={rule}>{rule}</li>
        ))}
        {options && <li>These are the rules with no options. This game has {options.replaceAll(",", ", ")}.</li>}
      </ul>
    </details>
  );
}
