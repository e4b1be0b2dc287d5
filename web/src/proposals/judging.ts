// Judges positions in one escalating run, and shows each verdict as it firms up.
import { useRef, useState } from "react";
import type { InputPosition, Run } from "@proto/runs";
import type { Judgement } from "@proto/proposals";
import { Runs } from "@proto/runs";
import { call, stream, submit } from "../api";
import { finish } from "../cluster/runs";
import { useTask } from "../hooks";
import type { Task } from "../hooks";

export interface Judging extends Omit<Task, "start"> {
  byFen: Record<string, Judgement | undefined>;
  run?: Run;
  start: (positions: InputPosition[]) => void;
  stop: () => void;
}

export function useJudging(): Judging {
  const task = useTask();
  const [byFen, setByFen] = useState<Judging["byFen"]>({});
  const [run, setRun] = useState<Run>();
  const stopped = useRef(false);

  const judge = async (positions: InputPosition[]): Promise<void> => {
    const started = await submit({ kind: { case: "judge", value: { escalate: true } } }, positions);
    const show = async (): Promise<void> => {
      const found: Judging["byFen"] = {};
      for (const { judged } of await stream(Runs.method.export, { run: started.run }))
        for (const { position, judgement } of judged) if (position && judgement) found[position.fen] = judgement;
      setByFen((known) => ({ ...known, ...found }));
    };
    // One export at a time, so that a slow answer cannot replace a later one.
    let showing = Promise.resolve();
    let shown = 0n;
    await finish(started, (latest) => {
      setRun(latest);
      if (stopped.current) call(Runs.method.cancel, { run: latest.run }).catch(() => undefined);
      if (latest.done > shown) showing = showing.then(show).catch(() => undefined);
      shown = latest.done;
    }).catch((error: Error) => {
      if (!stopped.current) throw error;
    });
    await showing.then(show);
  };

  const start = (positions: InputPosition[]): void => {
    stopped.current = false;
    task.start(() => judge(positions));
  };
  return { ...task, byFen, run, start, stop: () => (stopped.current = true) };
}
