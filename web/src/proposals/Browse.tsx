import type { JSX } from "react";
import { ListProposalsRequest_Order as Order } from "@proto/proposals";
import type { StoredProposal } from "@proto/proposals";
import { Runs } from "@proto/runs";
import { Chart } from "../Chart";
import { call } from "../api";
import { words } from "../format";
import { useLoaded } from "../hooks";
import { Choice, Empty, Field, Pager, Problem } from "../parts";
import { go, href, numberIn } from "../route";
import type { Query } from "../route";
import { screen } from "./screening";
import { Card, ProposalTabs, VERDICTS } from "./Card";

const BOARDS = 20;
const POINTS = 500;

function nameOf({ id, proposal }: StoredProposal): string {
  return id || `Proposal ${proposal}`;
}

function BalanceChart({ proposals }: { proposals: StoredProposal[] }): JSX.Element {
  const groups = VERDICTS.map(({ verdict }) =>
    proposals.filter(({ judgement }) => judgement?.verdict === verdict && judgement.difficulty > 0),
  );
  const datasets = VERDICTS.map(({ name, colour }, place) => ({
    label: name,
    backgroundColor: `${colour}cc`,
    pointRadius: 6,
    pointHoverRadius: 8,
    data: (groups[place] ?? []).map(({ judgement }) => ({
      x: 100 * (judgement?.whiteScore ?? 0),
      y: judgement?.difficulty ?? 0,
    })),
  }));
  return (
    <section className="card">
      <Chart
        label={`Balance against difficulty; proposals shown: ${groups.flat().length}`}
        height={440}
        plot={{
          data: { datasets },
          options: {
            scales: {
              x: { suggestedMin: 35, suggestedMax: 65, title: { display: true, text: "Balance: White's score, %" } },
              y: { suggestedMin: 600, suggestedMax: 2400, title: { display: true, text: "Difficulty for people" } },
            },
            plugins: {
              tooltip: {
                callbacks: {
                  title: (items) =>
                    items.flatMap(({ datasetIndex, dataIndex }) => groups[datasetIndex]?.[dataIndex] ?? []).map(nameOf),
                },
              },
            },
            onClick: (_, [point]) => {
              const proposal = point && groups[point.datasetIndex]?.[point.index];
              if (proposal) go("proposals/verdict", { fen: proposal.judgement?.fen, name: nameOf(proposal) });
            },
          },
        }}
      />
      <p className="quiet">
        The best are at the top, near 50%. It shows up to {POINTS} that fit, without those that have no difficulty.
        Click one for its verdict.
      </p>
    </section>
  );
}

// A FEN, a link or a game, as a FEN.
async function positionIn(text: string): Promise<string> {
  const position = (await screen(new Blob([text]), "")).candidates[0]?.position;
  if (!position?.fen) throw new Error(position?.error ?? "That is no position.");
  return position.fen;
}

export function Browse({ query }: { query: Query }): JSX.Element {
  const chart = query.view === "chart";
  // The way to this page, so that Earlier goes back by one.
  const pages = words(query.page ?? "");
  const list = useLoaded(
    query,
    async () =>
      call(Runs.method.listProposals, {
        fens: query.fen ? [await positionIn(query.fen)] : [],
        keepUnmeasured: true,
        verdicts: query.verdict ? [numberIn(query.verdict)] : [],
        phases: query.phase ? [query.phase] : [],
        tags: query.tag ? [query.tag] : [],
        material: query.material,
        maxDrawRate: query.draws ? numberIn(query.draws) / 100 : undefined,
        order: numberIn(query.order),
        limit: chart ? POINTS : BOARDS,
        page: pages.at(-1),
      }),
    4000,
  );
  const set = (name: string) => (value: string) => go("proposals", { ...query, page: undefined, [name]: value });
  const choice = (label: string, name: string, options: (string | [string, string])[]): JSX.Element => (
    <Choice label={label} value={query[name] ?? ""} options={options} onChange={set(name)} />
  );
  const text = (label: string, name: string, placeholder: string): JSX.Element => (
    <Field label={label}>
      <input
        key={query[name]}
        size={8}
        defaultValue={query[name]}
        placeholder={placeholder}
        onBlur={({ target }) => target.value !== (query[name] ?? "") && set(name)(target.value)}
        onKeyDown={({ key, currentTarget }) => key === "Enter" && currentTarget.blur()}
      />
    </Field>
  );
  const proposals = list.value?.proposals;
  if (proposals?.length === 0 && Object.keys(query).length === 0) {
    return (
      <>
        <ProposalTabs current="proposals" />
        <Empty
          title="No proposal has been judged yet"
          command="tabiya proposals judge examples/proposals.epd"
          onLoaded={list.reload}
        />
      </>
    );
  }
  return (
    <>
      <ProposalTabs current="proposals" />
      <div className="row filters">
        {choice("Show as", "view", [
          ["", "Boards"],
          ["chart", "Chart"],
        ])}
        {choice("Verdict", "verdict", [
          ["", "Any"],
          ...VERDICTS.map(({ verdict, name }): [string, string] => [String(verdict), name]),
        ])}
        {choice("Phase", "phase", [["", "Any"], "opening", "middlegame", "endgame"])}
        {choice("Draws", "draws", [
          ["", "Any"],
          ["15", "Up to 15%"],
          ["30", "Up to 30%"],
          ["50", "Up to 50%"],
        ])}
        {text("Position", "fen", "FEN or link")}
        {text("Material", "material", "QvRR")}
        {text("Tag", "tag", "")}
        {choice("Sort by", "order", [
          ["", "merit"],
          ...[Order.FAIRNESS, Order.DIFFICULTY, Order.LIFE, Order.SHARPNESS, Order.PREPARATION, Order.NEWEST].map(
            (order): [string, string] => [
              String(order),
              order === Order.LIFE ? "fewest draws" : Order[order].toLowerCase(),
            ],
          ),
        ])}
      </div>
      <Problem error={list.error} />
      {proposals?.length === 0 && (
        <p className="card">
          No proposal fits these filters.{" "}
          {query.fen && <a href={href("proposals/judge", { fen: query.fen })}>Judge this position</a>}
        </p>
      )}
      {proposals && proposals.length > 0 && chart && <BalanceChart proposals={proposals} />}
      {proposals && !chart && (
        <>
          <div className="cards">
            {list.fresh &&
              proposals.map((each) => (
                <Card
                  key={each.proposal}
                  fen={each.judgement?.fen ?? ""}
                  name={nameOf(each)}
                  judgement={each.judgement}
                />
              ))}
          </div>
          <Pager
            page="proposals"
            before={query.page ? { ...query, page: pages.slice(0, -1).join(" ") } : undefined}
            after={list.value?.nextPage ? { ...query, page: [...pages, list.value.nextPage].join(" ") } : undefined}
          />
        </>
      )}
    </>
  );
}
