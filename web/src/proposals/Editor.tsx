import { useState } from "react";
import type { JSX } from "react";
import { fenStringToPositionObject } from "react-chessboard";
import { Diagram } from "../board/Diagram";
import { Piece } from "../board/Hand";
import { fieldsOf, pieceName, pieceOf } from "../board/fen";
import { Choice, Field } from "../parts";

export const START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
const KINGS = "4k3/8/8/8/8/8/8/4K3 w - - 0 1";
const CASTLING = [
  ["K", "White O-O", "e1", "h1"],
  ["Q", "White O-O-O", "e1", "a1"],
  ["k", "Black O-O", "e8", "h8"],
  ["q", "Black O-O-O", "e8", "a8"],
] as const;

type Pieces = Record<string, string | undefined>;

function placementOf(pieces: Pieces): string {
  const letter = (piece?: string): string =>
    piece ? (piece[0] === "w" ? piece.slice(1) : piece.slice(1).toLowerCase()) : " ";
  const ranks = [..."87654321"].map((rank) => [..."abcdefgh"].map((file) => letter(pieces[file + rank])).join(""));
  return ranks.join("/").replace(/ +/g, (gap) => String(gap.length));
}

// Sets up a position of chess, by the board or as a FEN.
export function Editor({ fen, onChange }: { fen: string; onChange: (fen: string) => void }): JSX.Element {
  const [tool, setTool] = useState("");
  const fields = fieldsOf(fen.trim());
  const drawn = /^([pnbrqk1-8]{1,8}\/){7}[pnbrqk1-8]{1,8}$/i.test(fields.placement)
    ? fields.placement
    : "8/8/8/8/8/8/8/8";
  const pieces: Pieces = Object.fromEntries(
    Object.entries(fenStringToPositionObject(drawn, 8, 8)).map(([square, { pieceType }]) => [square, pieceType]),
  );
  const possible = (on: Pieces): string[] =>
    CASTLING.filter(
      ([right, , king, rook]) => on[king] === `${pieceOf(right)[0]}K` && on[rook] === `${pieceOf(right)[0]}R`,
    ).map(([right]) => right);
  const change = ({ on = pieces, side = fields.side as string, castling = fields.castling, enPassant = "-" }): void =>
    onChange(
      `${placementOf(on)} ${side[0]} ${
        possible(on)
          .filter((right) => castling.includes(right))
          .join("") || "-"
      } ${enPassant} 0 1`,
    );
  const [passed, pawn, enemy] = fields.side === "white" ? [6, 5, "bP"] : [3, 4, "wP"];
  const palette = (letters: string): JSX.Element => (
    <div className="hand">
      {[...letters].map(pieceOf).map((piece) => (
        <button
          key={piece}
          type="button"
          aria-label={pieceName(piece)}
          aria-pressed={tool === piece}
          onClick={() => setTool(tool === piece ? "" : piece)}
        >
          <Piece piece={piece} />
        </button>
      ))}
    </div>
  );
  return (
    <div className="board">
      {palette("kqrbnp")}
      <Diagram
        fen={drawn}
        options={{
          allowDragging: !tool,
          onSquareClick: ({ square }) =>
            tool && change({ on: { ...pieces, [square]: pieces[square] === tool ? undefined : tool } }),
          onPieceDrop: ({ sourceSquare, targetSquare }) => {
            change({ on: { ...pieces, [sourceSquare]: undefined, [targetSquare ?? "off"]: pieces[sourceSquare] } });
            return true;
          },
        }}
      />
      {palette("KQRBNP")}
      <p className="quiet">
        {tool
          ? "Click a square to put that piece on it, or to take it off."
          : "Drag the pieces, or pick one to add. Drag one off the board to remove it."}
      </p>
      <div className="row">
        <Choice
          label="To move"
          value={fields.side}
          options={[
            ["white", "White"],
            ["black", "Black"],
          ]}
          onChange={(side) => change({ side })}
        />
        <Choice
          label="En passant"
          value={fields.enPassant}
          options={[
            "-",
            ...[..."abcdefgh"].filter((file) => pieces[file + pawn] === enemy).map((file) => file + passed),
          ]}
          onChange={(enPassant) => change({ enPassant })}
        />
        <button type="button" onClick={() => onChange(START)}>
          Standard array
        </button>
        <button type="button" onClick={() => onChange(KINGS)}>
          Kings only
        </button>
      </div>
      <div className="row">
        {CASTLING.map(([right, name]) => (
          <label key={right}>
            <input
              type="checkbox"
              checked={fields.castling.includes(right)}
              disabled={!possible(pieces).includes(right)}
              onChange={({ target }) =>
                change({
                  castling: target.checked ? fields.castling + right : fields.castling.replace(right, ""),
                  enPassant: fields.enPassant,
                })
              }
            />{" "}
            {name}
          </label>
        ))}
      </div>
      <Field label="FEN">
        <input className="fen" value={fen} spellCheck={false} onChange={(event) => onChange(event.target.value)} />
      </Field>
    </div>
  );
}
