import { useContext, useState } from "react";
import type { JSX } from "react";
import { Boards } from "@proto/boards";
import type { BoardView_Line } from "@proto/boards";
import type { BookInfo } from "@proto/books";
import type { Line } from "@proto/jobs";
import { Runs } from "@proto/runs";
import type { Run } from "@proto/runs";
import { call, stream, submit } from "../api";
import { Steps } from "../board/Steps";
import { Progress, finish } from "../cluster/runs";
import { brief, pawns, percent } from "../format";
import { Session, useTask } from "../hooks";
import { Problem } from "../parts";

const FIRST_NODES = 1_000_000n;
const MORE_POSITIONS = 50n;

// "Analyse here" and "grow here".
export function Work({
  book,
  moves,
  onPlay,
  onGrown,
}: {
  book: BookInfo;
  moves: string;
  onPlay: (steps: string[]) => void;
  onGrown: () => void;
}): JSX.Element {
  const task = useTask();
  const owner = useContext(Session)?.owner;
  const [run, setRun] = useState<Run>();
  const [analysis, setAnalysis] = useState<{ nodes: bigint; depth: number; values: Line[]; lines: BoardView_Line[] }>();
  const position = { ruleSet: book.ruleSet, fen: book.fen, steps: moves };
  const analyse = async (): Promise<void> => {
    const nodes = analysis ? 4n * analysis.nodes : FIRST_NODES;
    const started = await submit({ kind: { case: "evaluate", value: { nodes, lines: 3 } } }, [position]);
    await finish(started, setRun);
    const result = (await stream(Runs.method.export, { run: started.run }))[0]?.evaluations[0]?.result;
    const values = result?.lines ?? [];
    const { lines } = await call(Boards.method.show, { ...position, lines: values.map(({ steps }) => steps) });
    setAnalysis({ nodes, depth: result?.depth ?? 0, values, lines });
  };
  const grow = async (): Promise<void> => {
    await finish(
      await submit({
        kind: {
          case: "grow",
          value: { book: book.book, steps: moves, positions: book.positions + MORE_POSITIONS, round: 4 },
        },
      }),
      setRun,
    ).finally(onGrown);
  };
  return (
    <>
      <p className="row">
        <button disabled={task.busy} onClick={() => task.start(analyse)}>
          {analysis ? "Analyse deeper" : "Analyse here"}
        </button>
        {owner === book.owner && (
          <button
            disabled={task.busy}
            onClick={() => task.start(grow)}
            title={`Adds ${MORE_POSITIONS} positions below this one`}
          >
            Grow here
          </button>
        )}
        {task.busy && run && (
          <>
            <Progress run={run} from={run.spec?.kind.case === "grow" ? run.total - MORE_POSITIONS : 0n} />
            <button onClick={() => void call(Runs.method.cancel, { run: run.run }).catch(() => undefined)}>
              Cancel
            </button>
          </>
        )}
      </p>
      <Problem error={task.error} />
      {analysis && (
        <div className="analysis">
          <p className="quiet">
            A search of {brief(analysis.nodes)} nodes, to depth {analysis.depth}
          </p>
          {analysis.values.map((value, place) => {
            const steps = analysis.lines[place]?.steps.slice(0, 10) ?? [];
            return (
              <p key={place}>
                <b title={`${pawns(value)} pawns`}>{percent(value.whiteScore, 1)}</b>{" "}
                <Steps steps={steps} onPick={(count) => onPlay(steps.slice(0, count).map(({ step }) => step))} />
              </p>
            );
          })}
        </div>
      )}
    </>
  );
}
