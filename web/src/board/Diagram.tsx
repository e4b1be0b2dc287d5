import { useId } from "react";
import type { JSX, ReactNode } from "react";
import { Chessboard } from "react-chessboard";
import type { ChessboardOptions } from "react-chessboard";
import { fieldsOf } from "./fen";

// The board library, in our colours. Without handlers it is only a picture.
export function Diagram({
  fen,
  options,
  children,
}: {
  fen: string;
  options?: ChessboardOptions;
  children?: ReactNode;
}): JSX.Element {
  const id = useId().replace(/\W/g, "");
  return (
    <div className="diagram" role="img" aria-label={`Position ${fen}`}>
      <div inert={!options?.onSquareClick}>
        <Chessboard
          options={{
            id,
            position: fieldsOf(fen).placement,
            allowDragging: false,
            allowDrawingArrows: false,
            showAnimations: false,
            lightSquareStyle: { backgroundColor: "#ecdab9" },
            darkSquareStyle: { backgroundColor: "#b48f6c" },
            ...options,
          }}
        />
      </div>
      {children}
    </div>
  );
}
