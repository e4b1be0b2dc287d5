import { useContext, useState } from "react";
import type { JSX } from "react";
import { Boards } from "@proto/boards";
import type { Judgement } from "@proto/proposals";
import { Runs } from "@proto/runs";
import type { Run } from "@proto/runs";
import { call, stream, submit } from "../api";
import { Steps } from "../board/Steps";
import { Progress, finish } from "../cluster/runs";
import { capital, pawns, percent, sideOf, words } from "../format";
import { Session, useCall, useLoaded, useTask } from "../hooks";
import { Problem } from "../parts";
import { go, href, numberIn } from "../route";
import type { Query } from "../route";
import { Figures } from "./Card";
import { Tree } from "./Tree";

const STEPS_OF_A_REFUTATION = 5;

function Traps({
  judgement: { fen, traps },
  onShow,
}: {
  judgement: Judgement;
  onShow: (steps: string) => void;
}): JSX.Element {
  const lines = traps.map(({ after, line }) => `${after} ${line?.steps}`.trim());
  const { value, error } = useCall(Boards.method.show, { fen, lines });
  if (traps.length === 0) return <p className="quiet">No natural move on the main line loses.</p>;
  return (
    <>
      <Problem error={error} />
      {traps.map(({ after, colour, line, share }, place) => {
        const at = words(after).length;
        const steps = value?.lines[place]?.steps.slice(0, at + 1 + STEPS_OF_A_REFUTATION) ?? [];
        return (
          <p key={lines[place]} className="trap">
            <b>{steps[at]?.san}?</b> would be {percent(share)} of people's choice as {capital(sideOf(colour))} (
            {line && pawns(line)}):{" "}
            <Steps
              steps={steps}
              onPick={(count) =>
                onShow(
                  words(lines[place] ?? "")
                    .slice(0, count)
                    .join(" "),
                )
              }
            />
          </p>
        );
      })}
    </>
  );
}

// All of a verdict. The run that grows its tree is in the address.
export function VerdictPage({ query }: { query: Query }): JSX.Element {
  const fen = query.fen ?? "";
  const stored = useCall(Runs.method.listProposals, { fens: [fen] });
  const signedIn = useContext(Session) !== undefined;
  const task = useTask();
  const [run, setRun] = useState<Run>();
  const tree = useLoaded(query.tree, async () => {
    if (!query.tree) return undefined;
    const id = { run: BigInt(numberIn(query.tree)) };
    await finish(await call(Runs.method.get, id), setRun);
    return (await stream(Runs.method.export, id))[0]?.prepared[0]?.tree;
  });
  const judgement = stored.value?.proposals[0]?.judgement;
  if (!stored.value) return <Problem error={stored.error} />;
  if (!judgement)
    return (
      <p className="card">
        This position has no verdict yet. <a href={href("proposals/judge", { fen })}>Judge it</a>.
      </p>
    );
  const prepare = async (): Promise<void> => {
    const started = await submit({ kind: { case: "prepare", value: {} } }, [{ fen: judgement.fen }]);
    go("proposals/verdict", { ...query, tree: String(started.run) }, true);
  };
  return (
    <Tree key={judgement.fen} fen={judgement.fen} tree={tree.value}>
      {(show) => (
        <>
          <h2>{query.name ?? "The verdict"}</h2>
          <Figures judgement={judgement} />
          {judgement.difficulty > 0 && (
            <p>
              On the scale of puzzle ratings, White's right play is {judgement.whiteDifficulty || "not rated"} and
              Black's {judgement.blackDifficulty || "not rated"}.
            </p>
          )}
          <h3>Traps</h3>
          <Traps judgement={judgement} onShow={show} />
          <h3>The tree to prepare from</h3>
          <p className="row">
            {!query.tree && signedIn && (
              <button className="main" disabled={task.busy} onClick={() => task.start(prepare)}>
                Grow the tree
              </button>
            )}
            {query.tree && !tree.value && run && <Progress run={run} />}
            <a href={href("proposals/sheet", { fen: judgement.fen, name: query.name })}>Its sheet</a>
            <a href={href("games/play", { fen: judgement.fen })}>Play it against the engine</a>
          </p>
          <Problem error={task.error ?? tree.error} />
        </>
      )}
    </Tree>
  );
}
