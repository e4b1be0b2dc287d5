import type { JSX } from "react";
import { defaultPieces } from "react-chessboard";
import { capital } from "../format";
import { pieceName } from "./fen";
import type { Side } from "./fen";

export function Piece({ piece }: { piece: string }): JSX.Element | null {
  return defaultPieces[piece]?.() ?? null;
}

export function Hand(props: {
  side: Side;
  hands: string;
  usable: Set<string | undefined>;
  chosen?: string;
  onPick: (piece: string) => void;
}): JSX.Element {
  return (
    <div className="hand" role="group" aria-label={`${capital(props.side)}'s hand`}>
      {[..."KQRBNP"].map((type) => {
        const piece = props.side[0] + type;
        const count = props.hands.split(props.side === "white" ? type : type.toLowerCase()).length - 1;
        return (
          count > 0 && (
            <button
              key={type}
              aria-label={`${pieceName(piece)}, ${count} in hand`}
              aria-pressed={props.chosen === piece}
              disabled={!props.usable.has(piece)}
              onClick={() => props.onPick(piece)}
            >
              <Piece piece={piece} />
              {count > 1 && <small>{count}</small>}
            </button>
          )
        );
      })}
    </div>
  );
}
