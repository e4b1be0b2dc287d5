// A browser's place at a table: following it, and acting there.
import { useState } from "react";
import { Tables } from "@proto/tables";
import type { Table } from "@proto/tables";
import { Refusal, call, isUnknownToken, persist } from "../api";
import type { Request } from "../api";
import { useLoaded, useTick } from "../hooks";
import { SPECTATOR } from "./seats";

export type Action = Pick<Request<typeof Tables.method.act>, "action" | "board" | "stepsSeen">;

export interface Seating {
  table: Table;
  token: string;
  // By the server's clock. It stands still while the server is away, as the players' clocks do.
  now: number;
  // Those that have not been answered yet.
  sending: Action[];
  act: (action: Action) => void;
}

// This browser's secret. It is in no address, so nobody can hand on a seat that they still hold. A seat that was
// taken with a secret of its own keeps that.
function keyFor(token: string): string {
  const key = localStorage.getItem("seats") ?? crypto.getRandomValues(new Uint32Array(4)).join("-");
  localStorage.setItem("seats", key);
  return localStorage.getItem(`seat ${token.slice(-12)}`) ?? key;
}

export function linkProblem(error?: Error): Error | undefined {
  return isUnknownToken(error)
    ? new Error("This link is incomplete, or has run out. Ask whoever sent it for a new one.")
    : error;
}

// `id` is for the spectator of an event.
export function useSeating(token: string, id: bigint): { seating?: Seating; error?: Error } {
  const key = keyFor(token);
  const [sending, setSending] = useState<Action[]>([]);
  const [refusal, setRefusal] = useState<{ error: Error; until: number }>();
  const [watching, setWatching] = useState(false);
  const [acted, setActed] = useState<{ table: Table; came: number }>();
  const answer = useLoaded(
    [token, id],
    async () => {
      const table = await call(Tables.method.get, { key, table: id }, token);
      setWatching(table.seat === SPECTATOR);
      return { table, came: performance.now() };
    },
    watching ? 1000 : 300,
  );
  useTick(200);
  const error = linkProblem(answer.error) ?? (refusal && refusal.until > Date.now() ? refusal.error : undefined);
  const polled = answer.fresh ? answer.value : undefined;
  if (!polled) return { error };
  const { table, came } =
    acted?.table.table === polled.table.table && acted.table.now > polled.table.now ? acted : polled;
  const act = (action: Action): void => {
    setRefusal(undefined);
    setSending((all) => [...all, action]);
    void persist((again) =>
      call(Tables.method.act, { ...action, key }, token).then(
        (after) => setActed({ table: after, came: performance.now() }),
        (failure: Error) => {
          // It was taken the first time, and only the answer was lost.
          if (!(again && failure instanceof Refusal && failure.status === 409)) throw failure;
        },
      ),
    )
      .catch((failure: Error) => setRefusal({ error: failure, until: Date.now() + 8000 }))
      .then(() => setSending((all) => all.filter((each) => each !== action)));
  };
  const now = Number(table.now) + (answer.error ? 0 : performance.now() - came);
  return { seating: { table, token, now, sending, act }, error };
}
