import { useContext } from "react";
import type { JSX } from "react";
import { Runs } from "@proto/runs";
import type { Run } from "@proto/runs";
import { call, fetchText } from "../api";
import { useCall, useLoaded, useTask } from "../hooks";
import { Choice, Empty, Problem, save } from "../parts";
import { go, href, usePinned } from "../route";
import type { Query } from "../route";
import { Dark } from "../theme";
import { Progress, describe } from "../cluster/runs";

function Report({ run }: { run: Run }): JSX.Element {
  const report = useLoaded([run.run, run.state], () => fetchText(`studies/${run.run}.html`));
  // A run's own count goes up by whole blocks of games.
  const known = useLoaded([run.run, report.value], async () =>
    report.value && run.done < run.total ? (await call(Runs.method.summarize, { run: run.run })).study : undefined,
  ).value;
  const games = known && known.games > run.done ? known.games : run.done;
  const task = useTask();
  const dark = useContext(Dark);
  return (
    <>
      <p className="row">
        <Progress run={{ ...run, done: games }} />
        {run.done < run.total && <button onClick={report.reload}>Refresh the report</button>}
        <button disabled={!report.value} onClick={() => save(`study-${run.run}.html`, report.value ?? "")}>
          Save the page
        </button>
        <button
          disabled={task.busy}
          onClick={() =>
            task.start(async () => save(`study-${run.run}.csv`, await fetchText(`studies/${run.run}.csv`)))
          }
        >
          Save the games as CSV
        </button>
        <a href={href("games", { run: String(run.run) })}>Replay its games</a>
      </p>
      <Problem error={report.error ?? task.error} />
      {report.value && (
        <iframe
          className="report"
          title="Report"
          sandbox=""
          srcDoc={report.value}
          style={{ colorScheme: dark ? "dark" : "light" }}
        />
      )}
    </>
  );
}

export function Studies({ query }: { query: Query }): JSX.Element {
  const list = useCall(Runs.method.list, { limit: 1000 }, 3000);
  const studies = list.value?.runs.filter((run) => run.spec?.kind.case === "study");
  const run = studies?.find((each) => !query.run || String(each.run) === query.run);
  usePinned("studies", query, "run", run && String(run.run));
  if (!studies) return <Problem error={list.error} />;
  if (!run)
    return (
      <Empty
        title={query.run ? `Run ${query.run} is no study` : "There are no studies yet"}
        command="tabiya study run examples/studies/quick.toml"
      />
    );
  return (
    <>
      <Choice
        label="Study"
        value={String(run.run)}
        options={studies.map((each) => [String(each.run), `${each.run}. ${describe(each)}`])}
        onChange={(id) => go("studies", { run: id })}
      />
      <Report key={run.run} run={run} />
    </>
  );
}
