// The JSON API, typed by the protos.
import { create, fromJsonString, toJsonString } from "@bufbuild/protobuf";
import type { DescMessage, DescMethod, MessageInitShape, MessageShape } from "@bufbuild/protobuf";
import { Runs } from "@proto/runs";
import type { InputPositionSchema, Run, RunSpecSchema } from "@proto/runs";

export type Method = DescMethod & { input: DescMessage; output: DescMessage };
export type Request<M extends Method> = MessageInitShape<M["input"]>;
export type Response<M extends Method> = MessageShape<M["output"]>;

export class Refusal extends Error {
  constructor(
    message: string,
    readonly status: number,
  ) {
    super(message);
  }
}

// The server, or its database, is away for now.
export function isPassing(error: Error): boolean {
  return error instanceof Refusal && (error.status === 0 || error.status >= 502);
}

export function isUnknownToken(error?: Error): boolean {
  return error instanceof Refusal && error.status === 401;
}

export function ownToken(): string {
  return localStorage.getItem("token") ?? "";
}

export function sleep(milliseconds: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

// With no body it is a GET. A call that is put off is made again.
export async function fetchText(path: string, body?: string, token = ownToken()): Promise<string> {
  const headers: HeadersInit = token ? { Authorization: `Bearer ${token}` } : {};
  // A request that hangs must not keep a player waiting while the clock runs.
  const signal = /^Tables\/(Get|Act)$/.test(path) ? AbortSignal.timeout(10_000) : undefined;
  const [response, text] = await fetch(`api/v1/${path}`, {
    method: body === undefined ? "GET" : "POST",
    headers,
    body,
    signal,
  })
    .then(async (answer) => [answer, await answer.text()] as const)
    .catch(() => {
      throw new Refusal("The server does not answer. Is tabiya serve still running?", 0);
    });
  if (response.ok) return text;
  const delay = response.headers.get("Retry-After");
  if (delay) return sleep(1000 * Number(delay)).then(() => fetchText(path, body, token));
  // A proxy's refusal is not ours.
  const ours = response.headers.get("Content-Type") === "application/json";
  throw new Refusal(
    ours ? (JSON.parse(text) as { error: string }).error : `The server answers ${response.status}.`,
    response.status,
  );
}

// For work that may be done twice: tries until the server answers. `work` is told if it is a repeat.
export async function persist<T>(work: (again: boolean) => Promise<T>): Promise<T> {
  for (let again = false; ; again = true) {
    try {
      return await work(again);
    } catch (error) {
      if (!isPassing(error as Error)) throw error;
      await sleep(700);
    }
  }
}

async function exchange<M extends Method>(method: M, requests: Request<M>[], token?: string): Promise<Response<M>[]> {
  const body = requests.map((request) => toJsonString(method.input, create(method.input, request))).join("\n");
  const text = await fetchText(`${method.parent.name}/${method.name}`, body, token);
  return text
    .split("\n")
    .filter(Boolean)
    .map((line) => fromJsonString(method.output, line) as Response<M>);
}

export async function call<M extends Method>(method: M, request: Request<M>, token?: string): Promise<Response<M>> {
  return (await exchange(method, [request], token))[0] as Response<M>;
}

export function stream<M extends Method>(method: M, request: Request<M>): Promise<Response<M>[]> {
  return exchange(method, [request]);
}

export async function submit(
  spec: MessageInitShape<typeof RunSpecSchema>,
  positions: MessageInitShape<typeof InputPositionSchema>[] = [],
): Promise<Run> {
  const [receipt] = await exchange(Runs.method.submit, [
    { part: { case: "spec", value: spec } },
    { part: { case: "batch", value: { positions } } },
    { part: { case: "end", value: true } },
  ]);
  return receipt?.run as Run;
}
