import { useState } from "react";
import type { JSX } from "react";
import { Boards } from "@proto/boards";
import type { Judgement } from "@proto/proposals";
import { Steps } from "../board/Steps";
import { pawns } from "../format";
import { useCall } from "../hooks";
import { Problem } from "../parts";

const STEPS_SHOWN = 8;

function Written({ judgement }: { judgement: Judgement }): JSX.Element {
  const lines = [...judgement.lines, ...judgement.replies];
  const { value, error } = useCall(Boards.method.show, { fen: judgement.fen, lines: lines.map(({ steps }) => steps) });
  if (!value) return <Problem error={error} />;
  return (
    <>
      {lines.map((line, place) => (
        <div key={place}>
          {place === judgement.lines.length && <p className="quiet">Answers to the best move:</p>}
          <p>
            <b title="Pawns for White">{pawns(line)}</b>{" "}
            <Steps steps={value.lines[place]?.steps.slice(0, STEPS_SHOWN) ?? []} />
          </p>
        </div>
      ))}
    </>
  );
}

// What to prepare. It is fetched when it is opened.
export function Lines({ judgement }: { judgement: Judgement }): JSX.Element {
  const [open, setOpen] = useState(false);
  return (
    <details onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>Best lines</summary>
      {open && <Written judgement={judgement} />}
    </details>
  );
}
