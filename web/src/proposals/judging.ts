// Judges positions in ever longer runs, so that a verdict is seen to firm up. Each run adds to the
// stored games of the one before.
import { useRef, useState } from "react";
import type { InputPosition, Run } from "@proto/runs";
import { Judgement_Verdict as Verdict } from "@proto/proposals";
import type { Judgement } from "@proto/proposals";
import { Runs } from "@proto/runs";
import { call, stream, submit } from "../api";
import { finish } from "../cluster/runs";
import { useTask } from "../hooks";
import type { Task } from "../hooks";

const GAMES = [8n, 32n, 128n, 512n, 2000n];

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
    const found = { ...byFen };
    for (const maxGames of GAMES) {
      const open = positions.filter(
        ({ fen }) =>
          !found[fen] || (found[fen].verdict === Verdict.UNDECIDED && (found[fen].settings?.maxGames ?? 0n) < maxGames),
      );
      if (open.length === 0 || stopped.current) continue;
      const started = await submit({ kind: { case: "judge", value: { settings: { maxGames } } } }, open);
      let shown = 0n;
      const show = async (): Promise<void> => {
        for (const { judged } of await stream(Runs.method.export, { run: started.run }))
          for (const { position, judgement } of judged) if (position && judgement) found[position.fen] = judgement;
        setByFen({ ...found });
      };
      await finish(started, (latest) => {
        setRun(latest);
        if (stopped.current) call(Runs.method.cancel, { run: latest.run }).catch(() => undefined);
        if (latest.done > shown) show().catch(() => undefined);
        shown = latest.done;
      }).catch((error: Error) => {
        if (!stopped.current) throw error;
      });
      await show();
    }
  };
  const start = (positions: InputPosition[]): void => {
    stopped.current = false;
    task.start(() => judge(positions));
  };
  return { ...task, byFen, run, start, stop: () => (stopped.current = true) };
}
