import { useRef, useState } from "react";
import type { JSX, PointerEvent } from "react";
import { defaultPieces } from "react-chessboard";
import { capital } from "../format";
import { pieceName } from "./fen";
import type { Side } from "./fen";

export function Piece({ piece }: { piece: string }): JSX.Element | null {
  return defaultPieces[piece]?.() ?? null;
}

const DRAG_PIXELS = 6;

interface Props {
  side: Side;
  hands: string;
  usable: Set<string | undefined>;
  chosen?: string;
  onPick: (piece: string) => void;
  // With no square while it is on its way, or if it is let go off the board.
  onDrag: (piece: string, square?: string) => void;
}

export function Hand({ side, hands, usable, chosen, onPick, onDrag }: Props): JSX.Element {
  const press = useRef<{ x: number; y: number; down: boolean; dragged: boolean }>(null);
  const [carried, setCarried] = useState<{ piece: string; left: number; top: number }>();
  const move = (piece: string, { clientX, clientY }: PointerEvent): void => {
    const from = press.current;
    if (!from?.down || (!from.dragged && Math.hypot(clientX - from.x, clientY - from.y) < DRAG_PIXELS)) return;
    if (!from.dragged) onDrag(piece);
    from.dragged = true;
    setCarried({ piece, left: clientX, top: clientY });
  };
  const release = (piece: string, { clientX, clientY, currentTarget, type }: PointerEvent): void => {
    if (press.current) press.current.down = false;
    setCarried(undefined);
    const square = document.elementFromPoint(clientX, clientY)?.closest<HTMLElement>("[data-square]");
    if (press.current?.dragged && type === "pointerup" && square && currentTarget.closest(".board")?.contains(square))
      onDrag(piece, square.dataset.square);
  };
  return (
    <div className="hand" role="group" aria-label={`${capital(side)}'s hand`}>
      {[..."KQRBNP"].map((type) => {
        const piece = side[0] + type;
        const count = hands.split(side === "white" ? type : type.toLowerCase()).length - 1;
        return (
          count > 0 && (
            <button
              key={type}
              className="draggable"
              aria-label={`${pieceName(piece)}, ${count} in hand`}
              aria-pressed={chosen === piece}
              disabled={!usable.has(piece)}
              onPointerDown={({ clientX, clientY, currentTarget, pointerId }) => {
                if (!usable.has(piece)) return;
                press.current = { x: clientX, y: clientY, down: true, dragged: false };
                currentTarget.setPointerCapture(pointerId);
              }}
              onPointerMove={(event) => move(piece, event)}
              onPointerUp={(event) => release(piece, event)}
              onPointerCancel={(event) => release(piece, event)}
              // A drag ends in a click too. One by the keyboard has no detail.
              onClick={({ detail }) => (detail === 0 || !press.current?.dragged) && onPick(piece)}
            >
              <Piece piece={piece} />
              {count > 1 && <small>{count}</small>}
            </button>
          )
        );
      })}
      {carried && (
        <span className="carried" style={{ left: carried.left, top: carried.top }}>
          <Piece piece={carried.piece} />
        </span>
      )}
    </div>
  );
}
