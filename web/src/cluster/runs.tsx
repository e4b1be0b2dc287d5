// Following a run.
import { useRef } from "react";
import type { JSX } from "react";
import { Run_State, Runs } from "@proto/runs";
import type { Run } from "@proto/runs";
import { call, persist, sleep } from "../api";
import { brief, grouped, roughly } from "../format";

// Fails unless it gets done, or as far as it can.
export async function finish(run: Run, onProgress: (run: Run) => void): Promise<void> {
  for (onProgress(run); run.state === Run_State.RUNNING; onProgress(run)) {
    await sleep(250);
    const id = run.run;
    run = await persist(() => call(Runs.method.get, { run: id }));
  }
  if (run.state !== Run_State.DONE) throw new Error(`Run ${run.run} is ${stateOf(run)}. ${run.error}`);
}

export function stateOf(run: Run): string {
  return Run_State[run.state].toLowerCase();
}

export function describe({ spec }: Run): string {
  const kind = spec?.kind;
  switch (kind?.case) {
    case "evaluate":
      return `Analysis${kind.value.nodes ? ` at ${brief(kind.value.nodes)} nodes` : ""}`;
    case "selfplay":
      return `Self-play of ${kind.value.ruleSet}`;
    case "match":
      return `Match of ${kind.value.ruleSet}`;
    case "judge":
      return "Judging proposals";
    case "prepare":
      return "Preparing proposals";
    case "find":
      return "Finding proposals";
    case "theory":
      return `Entering theory from the book ${kind.value.book}`;
    case "proposalMatches":
      return "Proposal matches";
    case "grow":
      return `Growing the book ${kind.value.book}`;
    case "tune":
      return "Tuning the search";
    case "study":
      return `Study: ${kind.value.title || kind.value.name}`;
    default:
      return `A run of the kind ${kind?.case ?? "unknown"}`;
  }
}

interface Mark {
  progress: number;
  time: number;
}

// Work gets done in lumps, so the pace is taken from the first lump that was seen to the last.
function useSecondsLeft({ run, state, progress }: Run): number | undefined {
  const seen = useRef<{ run: bigint; progress: number; first?: Mark; last?: Mark }>({ run, progress });
  if (seen.current.run !== run || state !== Run_State.RUNNING) seen.current = { run, progress };
  if (seen.current.progress !== progress) {
    const mark = { progress, time: Date.now() / 1000 };
    seen.current = { run, progress, first: seen.current.first ?? mark, last: mark };
  }
  const { first, last } = seen.current;
  if (!first || !last || last.time - first.time < 2 || last.progress <= first.progress) return undefined;
  return ((1 - progress) * (last.time - first.time)) / (last.progress - first.progress);
}

// `from` is how many records were there before it began.
export function Progress({ run, from = 0n }: { run: Run; from?: bigint }): JSX.Element {
  const left = useSecondsLeft(run);
  const before = Number(from) / (Number(run.total) || 1);
  return (
    <span className="progress">
      <progress max={1 - before} value={run.progress - before} aria-label={`Run ${run.run}`} />
      <small>
        {grouped(run.done - from)} of {grouped(run.total - from)}
        {left !== undefined && `, about ${roughly(left)} left`}
        {run.unserved && `; ${run.unserved}`}
      </small>
    </span>
  );
}
