import { useState } from "react";
import type { JSX } from "react";
import { Cluster } from "@proto/cluster";
import { Runs } from "@proto/runs";
import { call, submit } from "../api";
import { Progress } from "../cluster/runs";
import { useCall, useKept, useLoaded, useTask } from "../hooks";
import { Choice, Field, Problem, SignedIn } from "../parts";
import { go, numberIn } from "../route";
import type { Query } from "../route";
import { Card, ProposalTabs } from "./Card";
import { Editor, START } from "./Editor";
import { PolicyChoice } from "./PolicyChoice";
import { useJudging } from "./judging";
import { screen } from "./screening";

const BOARDS = 40;
const RATINGS = ["1200", "1500", "1800", "2100", "2400"];

// Any outside engine that a worker offers.
function OpinionChoice({ value, onChange }: { value: string; onChange: (engine: string) => void }): JSX.Element {
  const workers = useCall(Cluster.method.listWorkers, {}).value?.workers ?? [];
  const names = new Set(
    workers.flatMap(({ engines }) => engines.flatMap((engine) => /^[^@]+(?=@)/.exec(engine) ?? [])),
  );
  return (
    <Choice
      label="Second opinion"
      value={value}
      options={[["", names.size > 0 ? "None" : "No worker offers one"], ...names]}
      onChange={onChange}
    />
  );
}

export function Judge({ query }: { query: Query }): JSX.Element {
  const [fen, setFen] = useState(query.fen ?? START);
  const [pasted, setPasted] = useState("");
  const [file, setFile] = useState<File>();
  const [many, setMany] = useState(Boolean(query.run && !query.fen));
  const [policy, setPolicy] = useKept(sessionStorage, "policy", "tournament");
  const [level, setLevel] = useKept(sessionStorage, "level", "1800");
  const [secondOpinion, setSecondOpinion] = useState("");
  const [ply, setPly] = useState("");
  const [shown, setShown] = useState(BOARDS);
  const task = useTask();
  const judging = useJudging(BigInt(numberIn(query.run)));
  const screening = useLoaded([many ? [file?.name, file?.lastModified, pasted, ply] : fen, policy], () =>
    screen(many ? (file ?? new Blob([pasted])) : new Blob([fen]), policy, many && ply ? numberIn(ply) : undefined),
  );
  // After a reload, the run has what the file had.
  const candidates =
    many && !file && !pasted
      ? judging.records.map(({ position }) => ({ position, breaches: [] }))
      : (screening.value?.candidates ?? []);
  const allowed = candidates.flatMap(({ position, breaches }) =>
    position && !position.error && breaches.length === 0 ? [position] : [],
  );
  const byFen = new Map(judging.records.map(({ position, judgement }) => [position?.fen, judgement]));
  const merit = (of = ""): number => byFen.get(of)?.merit ?? -1;
  const judge = async (): Promise<void> => {
    const settings = { level: numberIn(level), secondOpinion };
    const { run } = await submit({ kind: { case: "judge", value: { escalate: true, settings } } }, allowed);
    go("proposals/judge", { run: String(run), fen: many ? undefined : fen });
  };
  return (
    <>
      <ProposalTabs current="proposals/judge" />
      <div className="split">
        <section>
          <div className="row filters">
            <Choice
              label="Candidates"
              value={many ? "many" : ""}
              options={[
                ["", "Set up one"],
                ["many", "Paste or upload many"],
              ]}
              onChange={(value) => setMany(value !== "")}
            />
            <PolicyChoice policy={policy} onChange={setPolicy} />
          </div>
          {!many && <Editor fen={fen} onChange={setFen} />}
          {many && (
            <div className="card">
              <Field label="FEN, EPD, PGN, CSV or Lichess links">
                <textarea
                  rows={12}
                  className="fen"
                  spellCheck={false}
                  value={pasted}
                  onChange={({ target }) => {
                    setPasted(target.value);
                    setFile(undefined);
                  }}
                />
              </Field>
              <div className="row">
                <Field label="Or a file">
                  <input type="file" onChange={({ target }) => setFile(target.files?.[0])} />
                </Field>
                <Field label="Half-moves into each game">
                  <input
                    type="number"
                    min={0}
                    placeholder="its end"
                    value={ply}
                    onChange={({ target }) => setPly(target.value)}
                  />
                </Field>
              </div>
            </div>
          )}
        </section>
        <section>
          <SignedIn>
            <div className="row filters">
              <Choice label="Players' rating" value={level} options={RATINGS} onChange={setLevel} />
              <OpinionChoice value={secondOpinion} onChange={setSecondOpinion} />
              {judging.busy ? (
                <button onClick={() => task.start(() => call(Runs.method.cancel, { run: judging.run?.run }))}>
                  Stop
                </button>
              ) : (
                <button
                  className="main"
                  disabled={allowed.length === 0 || !screening.fresh || task.busy}
                  onClick={() => task.start(judge)}
                >
                  Judge {allowed.length === 1 ? "it" : allowed.length}
                </button>
              )}
              {judging.busy && judging.run ? (
                <Progress run={judging.run} />
              ) : (
                <span className="quiet" role="status">
                  {allowed.length} of {candidates.length} allowed. Each takes a second or two.
                </span>
              )}
            </div>
          </SignedIn>
          <Problem error={screening.error ?? task.error ?? judging.error} />
          <div className="cards">
            {[...candidates]
              .sort((a, b) => merit(b.position?.fen) - merit(a.position?.fen))
              .slice(0, shown)
              .map(
                ({ position, breaches }) =>
                  position && (
                    <Card
                      key={`${position.line} ${position.fen}`}
                      fen={position.fen}
                      name={position.id || (many ? `Line ${position.line}` : "Your position")}
                      judgement={byFen.get(position.fen)}
                    >
                      {[position.error, ...breaches].filter(Boolean).map((text) => (
                        <p key={text} className="problem">
                          {text}
                        </p>
                      ))}
                      {position.warnings.map((text) => (
                        <p key={text} className="quiet">
                          {text}
                        </p>
                      ))}
                    </Card>
                  ),
              )}
          </div>
          {candidates.length > shown && <button onClick={() => setShown(shown + BOARDS)}>Show more</button>}
        </section>
      </div>
    </>
  );
}
