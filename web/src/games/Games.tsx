import type { JSX } from "react";
import { Runs } from "@proto/runs";
import { describe } from "../cluster/runs";
import { ending } from "../format";
import { useCall } from "../hooks";
import { Choice, Empty, Pager, Problem, Tabs } from "../parts";
import { go, href, numberIn, usePinned } from "../route";
import type { Query } from "../route";
import { playerText } from "./Replay";

const PAGE = 25;

export function GameTabs({ current }: { current: string }): JSX.Element {
  return (
    <Tabs
      current={current}
      tabs={[
        ["games", "Stored games"],
        ["games/play", "Play the engine"],
        ["match/game", "Play a friend"],
      ]}
    />
  );
}

function GameList({ run, skip }: { run: string; skip: number }): JSX.Element {
  const { value, error } = useCall(Runs.method.listGames, { run: BigInt(numberIn(run)), skip, limit: PAGE });
  if (!value) return <Problem error={error} />;
  if (value.entries.length === 0) return <p>This run has no games here yet.</p>;
  return (
    <>
      <div className="scroll">
        <table>
          <thead>
            <tr>
              <th>Game</th>
              <th>Rules</th>
              <th className="wide">White</th>
              <th className="wide">Black</th>
              <th className="number">Turns</th>
              <th>Result</th>
            </tr>
          </thead>
          <tbody>
            {value.entries.map(
              ({ game, white, black }) =>
                game?.result && (
                  <tr key={game.number}>
                    <td>
                      <a href={href("games/replay", { run, game: String(game.number) })}>Game {String(game.number)}</a>
                    </td>
                    <td>{game.ruleSet}</td>
                    <td className="wide">{playerText(white)}</td>
                    <td className="wide">{playerText(black)}</td>
                    <td className="number">{game.result.turns}</td>
                    <td>{ending(game.result.reason, game.result.whitePoints)}</td>
                  </tr>
                ),
            )}
          </tbody>
        </table>
      </div>
      <Pager
        page="games"
        before={skip > 0 ? { run, skip: String(Math.max(skip - PAGE, 0)) } : undefined}
        after={value.entries.length === PAGE ? { run, skip: String(skip + PAGE) } : undefined}
      />
    </>
  );
}

export function Games({ query }: { query: Query }): JSX.Element {
  const list = useCall(Runs.method.list, { limit: 1000 });
  const runs = list.value?.runs.filter(({ spec }) =>
    spec?.kind.case === "grow" ? spec.kind.value.playedPositions > 0 : spec?.kind.case !== "evaluate",
  );
  const run = query.run ?? (runs?.[0] && String(runs[0].run));
  usePinned("games", query, "run", run);
  return (
    <>
      <GameTabs current="games" />
      <Problem error={list.error} />
      {runs && !run && <Empty title="There are no games yet" command="tabiya selfplay --variant delay --games 20" />}
      {runs && run && (
        <section className="card">
          <Choice
            label="Run"
            value={run}
            options={runs.map((each) => [String(each.run), `${each.run}. ${describe(each)}`])}
            onChange={(id) => go("games", { run: id })}
          />
          <GameList run={run} skip={numberIn(query.skip)} />
        </section>
      )}
    </>
  );
}
