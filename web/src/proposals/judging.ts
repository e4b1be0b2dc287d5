// Judges positions in one escalating run, and shows each verdict as it firms up. The run's number is in the
// address, so a reload loses nothing.
import { useState } from "react";
import type { JudgedRecord, Run } from "@proto/runs";
import { Run_State, Runs } from "@proto/runs";
import { call, stream } from "../api";
import { useLoaded } from "../hooks";

export interface Judging {
  run?: Run;
  busy: boolean;
  records: JudgedRecord[];
  error?: Error;
}

export function useJudging(id: bigint): Judging {
  const [ended, setEnded] = useState(0n);
  const followed = useLoaded(
    id,
    async () => {
      const run = id ? await call(Runs.method.get, { run: id }) : undefined;
      if (run?.state !== Run_State.RUNNING) setEnded(id);
      return run;
    },
    ended === id ? undefined : 300,
  );
  const run = followed.fresh ? followed.value : undefined;
  const busy = run?.state === Run_State.RUNNING;
  const found = useLoaded(
    [run?.run, busy],
    async () => (run ? (await stream(Runs.method.export, { run: id })).flatMap(({ judged }) => judged) : []),
    busy ? 700 : undefined,
  );
  const failure = run?.error ? new Error(run.error) : undefined;
  return { run, busy, records: found.value ?? [], error: followed.error ?? found.error ?? failure };
}
