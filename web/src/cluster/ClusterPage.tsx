import { useContext, useRef } from "react";
import type { JSX } from "react";
import { Cluster, Role, WorkerInfo_State } from "@proto/cluster";
import { Run_State, Runs } from "@proto/runs";
import type { Run } from "@proto/runs";
import { Chart } from "../Chart";
import { call } from "../api";
import { grouped } from "../format";
import { Session, useCall, useLoaded, useTask } from "../hooks";
import { Empty, Pager, Problem, Stat } from "../parts";
import { href, numberIn } from "../route";
import type { Query } from "../route";
import { Progress, describe, stateOf } from "./runs";

const PAGE = 25;
const SAMPLES = 120;
// Where a run is shown, if not by its games.
const PAGES: Record<string, string> = { evaluate: "", prepare: "", study: "studies", judge: "proposals/judge" };

function RunRow({ run, onChange }: { run: Run; onChange: () => void }): JSX.Element {
  const session = useContext(Session);
  const task = useTask();
  const { cancel, pause, resume, retry } = Runs.method;
  const offered =
    { [Run_State.RUNNING]: [pause, cancel], [Run_State.PAUSED]: [resume, cancel], [Run_State.FAILED]: [retry] }[
      run.state as number
    ] ?? [];
  const page = PAGES[run.spec?.kind.case ?? ""] ?? "games";
  return (
    <tr>
      <td className="number">{String(run.run)}</td>
      <td>
        {page ? <a href={href(page, { run: String(run.run) })}>{describe(run)}</a> : describe(run)}
        {run.failed > 0 && (
          <p className="problem">
            {grouped(run.failed)} failed: {run.error}
          </p>
        )}
        <Problem error={task.error} />
      </td>
      <td className="wide">{run.owner}</td>
      <td>
        <span className={`tag ${stateOf(run)}`}>{stateOf(run)}</span>
      </td>
      <td>
        <Progress run={run} />
      </td>
      <td className="actions">
        {(session?.role === Role.ADMIN || session?.owner === run.owner) &&
          offered.map((method) => (
            <button
              key={method.name}
              onClick={() =>
                (method !== cancel || confirm(`Cancel run ${run.run} for good? Its results so far are kept.`)) &&
                task.start(() => call(method, { run: run.run }).then(onChange))
              }
            >
              {method.name}
            </button>
          ))}
      </td>
    </tr>
  );
}

function Workers(): JSX.Element {
  const history = useRef({ time: 0, counts: new Map<bigint, bigint>(), rates: [] as { x: number; y: number }[] });
  const { value: workers = [], error } = useLoaded(
    "workers",
    async () => {
      const list = (await call(Cluster.method.listWorkers, {})).workers;
      const { time, counts, rates } = history.current;
      const now = Date.now() / 1000;
      const more = list.reduce(
        (sum, { worker, results }) => sum + Number(results - (counts.get(worker) ?? results)),
        0,
      );
      history.current = {
        time: now,
        counts: new Map(list.map(({ worker, results }) => [worker, results])),
        rates: time ? [...rates.slice(-SAMPLES), { x: now, y: more / (now - time) }] : [],
      };
      return list;
    },
    1000,
  );
  const { time, rates } = history.current;
  return (
    <section className="card">
      <h2>Workers</h2>
      <Problem error={error} />
      <Chart
        label="Results a second"
        height={150}
        plot={{
          data: {
            datasets: [
              {
                data: rates.map(({ x, y }) => ({ x: x - time, y })),
                showLine: true,
                fill: true,
                pointRadius: 0,
                borderColor: "#3a7bd5",
                backgroundColor: "#3a7bd533",
              },
            ],
          },
          options: {
            plugins: { legend: { display: false } },
            scales: {
              x: { min: -SAMPLES, max: 0, title: { display: true, text: "seconds" } },
              y: { min: 0, suggestedMax: 1, title: { display: true, text: "results a second" } },
            },
          },
        }}
      />
      {workers.length === 0 && (
        <p>
          No worker is in touch. <code>tabiya worker</code> starts one.
        </p>
      )}
      <div className="scroll">
        <table>
          <thead>
            <tr>
              <th>Name</th>
              <th className="number">Threads</th>
              <th className="number">Results</th>
              <th className="number">Failed audits</th>
              <th>State</th>
              <th>Doing</th>
            </tr>
          </thead>
          <tbody>
            {workers.map((worker) => {
              const state = WorkerInfo_State[worker.state].toLowerCase();
              return (
                <tr key={worker.worker}>
                  <td>{worker.name}</td>
                  <td className="number">{worker.threads}</td>
                  <td className="number">{grouped(worker.results)}</td>
                  <td className="number">{grouped(worker.auditsFailed)}</td>
                  <td>
                    <span className={`tag ${state}`}>{state}</span>
                  </td>
                  <td>{worker.doing}</td>
                </tr>
              );
            })}
          </tbody>
        </table>
      </div>
    </section>
  );
}

export function ClusterPage({ query }: { query: Query }): JSX.Element {
  const status = useCall(Cluster.method.getStatus, {}, 2000).value;
  const list = useCall(Runs.method.list, { limit: PAGE, before: BigInt(numberIn(query.before)) }, 1000);
  const runs = list.value?.runs;
  const signedIn = useContext(Session) !== undefined;
  return (
    <>
      {status && (
        <section className="card stats">
          <Stat name="Workers">{grouped(status.workers)}</Stat>
          <Stat name="Threads">{grouped(status.threads)}</Stat>
          <Stat name="Runs going">{grouped(status.runningRuns)}</Stat>
          <Stat name="Jobs left">{grouped(status.jobsLeft)}</Stat>
          <Stat name="Audits passed">{grouped(status.auditsPassed)}</Stat>
          <Stat name="Audits failed">{grouped(status.auditsFailed)}</Stat>
        </section>
      )}
      <Problem error={list.error} />
      {runs?.length === 0 && (
        <Empty title="There are no runs yet" command="tabiya selfplay --variant chessplus --games 200 --detach" />
      )}
      {runs && runs.length > 0 && (
        <section className="card">
          <h2>Runs</h2>
          <div className="scroll">
            <table className="stacked">
              <thead>
                <tr>
                  <th className="number">Run</th>
                  <th>What</th>
                  <th className="wide">Owner</th>
                  <th>State</th>
                  <th>Progress</th>
                  <th />
                </tr>
              </thead>
              <tbody>
                {runs.map((run) => (
                  <RunRow key={run.run} run={run} onChange={list.reload} />
                ))}
              </tbody>
            </table>
          </div>
          <Pager
            page="cluster"
            before={query.before ? {} : undefined}
            after={runs.length === PAGE ? { before: String(runs.at(-1)?.run) } : undefined}
          />
        </section>
      )}
      {signedIn && <Workers />}
    </>
  );
}
