// Asking the server from a component.
import { createContext, useCallback, useEffect, useRef, useState } from "react";
import type { ClusterStatus } from "@proto/cluster";
import { call, isPassing, isUnknownToken, sleep } from "./api";
import type { Method, Request, Response } from "./api";

// Who is signed in; nothing in the public view.
export const Session = createContext<ClusterStatus | undefined>(undefined);

export interface Answer<T> {
  // The last one stays until the next has come.
  value?: T;
  error?: Error;
  fresh: boolean;
  reload: () => void;
}

// Loads whenever `key` changes, and then again `every` so many milliseconds. It tries again while the
// server is away, or until the user has signed in anew.
export function useLoaded<T>(key: unknown, load: () => Promise<T>, every?: number): Answer<T> {
  const [state, setState] = useState<{ value?: T; error?: Error; name?: string }>({});
  const [round, setRound] = useState(0);
  const name = JSON.stringify(key, (_, part: unknown) => (typeof part === "bigint" ? String(part) : part));
  const latest = useRef(load);
  useEffect(() => {
    latest.current = load;
  });
  useEffect(() => {
    let wanted = true;
    void (async () => {
      while (wanted) {
        const outcome: { value?: T; error?: Error } = await latest.current().then(
          (value) => ({ value }),
          (error: Error) => ({ error }),
        );
        const { error } = outcome;
        const again = error && (isPassing(error) || isUnknownToken(error));
        if (wanted)
          setState((before) =>
            error && (again || before.name === name) ? { ...before, error } : { ...outcome, name },
          );
        if (!every && !again) return;
        await sleep(again ? 1000 : (every ?? 0));
      }
    })();
    return () => {
      wanted = false;
    };
  }, [name, round, every]);
  const reload = useCallback(() => setRound((before) => before + 1), []);
  return { value: state.value, error: state.error, fresh: state.name === name, reload };
}

export function useCall<M extends Method>(method: M, request: Request<M>, every?: number): Answer<Response<M>> {
  return useLoaded([method.name, request], () => call(method, request), every);
}

export interface Task {
  busy: boolean;
  error?: Error;
  start: (work: () => Promise<unknown>) => void;
}

// Something that the user sets off.
export function useTask(): Task {
  const [state, setState] = useState<{ busy: boolean; error?: Error }>({ busy: false });
  const start = useCallback((work: () => Promise<unknown>) => {
    setState({ busy: true });
    work().then(
      () => setState({ busy: false }),
      (error: Error) => setState({ busy: false, error }),
    );
  }, []);
  return { ...state, start };
}

// By KeyboardEvent.key, unless the user is typing.
export function useKeys(actions: Record<string, () => void>): void {
  useEffect(() => {
    const listen = (event: KeyboardEvent): void => {
      const action = actions[event.key];
      const typing = event.target instanceof Element && event.target.matches("input, select, textarea");
      if (!action || typing || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      action();
    };
    addEventListener("keydown", listen);
    return () => removeEventListener("keydown", listen);
  });
}

// Renders again every so many milliseconds.
export function useTick(every: number): void {
  const [, setTime] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setTime(Date.now()), every);
    return () => clearInterval(timer);
  }, [every]);
}

// State that outlasts a reload.
export function useKept<T>(storage: Storage, name: string, first: T): [T, (value: T) => void] {
  const [value, setValue] = useState(() => (JSON.parse(storage.getItem(name) ?? "null") as T | null) ?? first);
  const keep = (next: T): void => {
    setValue(next);
    storage.setItem(name, JSON.stringify(next));
  };
  return [value, keep];
}
