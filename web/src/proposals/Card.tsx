import type { JSX, ReactNode } from "react";
import { Colour } from "@proto/common";
import type { Estimate } from "@proto/common";
import { Judgement_Evidence as Evidence, Judgement_Verdict as Verdict } from "@proto/proposals";
import type { Judgement } from "@proto/proposals";
import { Diagram } from "../board/Diagram";
import { fieldsOf } from "../board/fen";
import { brief, capital, grouped, interval, percent, sideOf, signed } from "../format";
import { href } from "../route";
import { Tabs } from "../parts";
import { Lines } from "./Lines";

export const VERDICTS = [
  { verdict: Verdict.BALANCED, name: "Balanced", colour: "#3f9142" },
  { verdict: Verdict.UNDECIDED, name: "Undecided", colour: "#8c8880" },
  { verdict: Verdict.FAVOURS_WHITE, name: "Favours White", colour: "#d9830d" },
  { verdict: Verdict.FAVOURS_BLACK, name: "Favours Black", colour: "#7b5cc9" },
];

export function ProposalTabs({ current }: { current: string }): JSX.Element {
  return (
    <Tabs
      current={current}
      tabs={[
        ["proposals", "Browse"],
        ["proposals/judge", "Judge"],
      ]}
    />
  );
}

function pointsText({ value, low, high }: Estimate): string {
  return signed(100 * value, 0) + (low < high ? ` (${signed(100 * low, 0)} to ${signed(100 * high, 0)})` : "");
}

function adviceOf({ choose, verdict }: Judgement): string {
  const side = capital(sideOf(choose));
  if (verdict === Verdict.BALANCED) return `Either colour will do; ${side} by a little.`;
  return verdict === Verdict.UNDECIDED ? `Best guess: take ${side}.` : `Take ${side}.`;
}

function evidenceOf({ evidence, gamesScore, playouts, searchedNodes, settings }: Judgement): string {
  const search = `A search of ${brief(searchedNodes || (settings?.searchNodes ?? 0))} nodes`;
  switch (evidence) {
    case Evidence.GAMES:
      return `${grouped(gamesScore?.samples ?? 0)} games of self-play at ${brief(settings?.nodes ?? 0)} nodes`;
    case Evidence.PLAYOUTS:
      return `${search}, and play-outs (+${playouts?.whiteWins} =${playouts?.draws} -${playouts?.blackWins})`;
    case Evidence.TABLEBASE:
      return "By the tablebases";
    case Evidence.RULES:
      return "Drawn by the rules";
    default:
      return search;
  }
}

export function Figures({ judgement }: { judgement: Judgement }): JSX.Element {
  const { evidence, drawRate, preparation, secondOpinion: opinion, settings, sharpness, whiteScore } = judgement;
  const games = evidence === Evidence.GAMES ? judgement.gamesScore : undefined;
  const { name, colour } = VERDICTS.find(({ verdict }) => verdict === judgement.verdict) ?? {};
  const margin = settings?.margin ?? 0;
  const span = (low: number, high: number): { left: string; width: string } => ({
    left: percent(low, 1),
    width: percent(high - low, 1),
  });
  return (
    <>
      <p>
        <span className="tag" style={{ background: colour, color: "#fff" }}>
          {name}
        </span>{" "}
        {percent(whiteScore)} for White {games && <span className="quiet">({interval(games)})</span>}
      </p>
      <div className="gauge" aria-hidden>
        <span className="fair" style={span(0.5 - margin, 0.5 + margin)} />
        <span
          className="found"
          style={{ ...span(games?.low ?? whiteScore, games?.high ?? whiteScore), background: colour }}
        />
      </div>
      <p className="quiet" title={judgement.engine}>
        {evidenceOf(judgement)}
        {games && drawRate && `, ${percent(drawRate.value)} drawn`}.
        {judgement.difficulty > 0 && ` Difficulty ${judgement.difficulty}.`}
        {sharpness && ` ${percent(sharpness.value)} sharp.`}
        {preparation?.value && ` Preparation ${pointsText(preparation.value)}.`}
        {judgement.flipsAtNodes > 0 && " A gamble: the colour that looks better is worse."}
        {judgement.choose !== Colour.UNSPECIFIED && ` ${adviceOf(judgement)}`}
      </p>
      {judgement.practicalScore !== undefined && (
        <p className="quiet">
          Between players rated {settings?.level}: {percent(judgement.practicalScore)} for White.
        </p>
      )}
      {opinion && (
        <p className={opinion.verdict === judgement.verdict ? "quiet" : "problem"} title={opinion.engine}>
          Second opinion, by {opinion.engine.split("@")[0]}:{" "}
          {VERDICTS.find(({ verdict }) => verdict === opinion.verdict)?.name}, {percent(opinion.whiteScore)}.
        </p>
      )}
      {judgement.disputed && <p className="problem">The deep search disagrees with the games.</p>}
      {judgement.lines.length > 0 && <Lines judgement={judgement} />}
    </>
  );
}

export function Card({
  fen,
  name,
  judgement,
  children,
}: {
  fen: string;
  name: string;
  judgement?: Judgement;
  children?: ReactNode;
}): JSX.Element {
  return (
    <article className="card proposal">
      {fen && (
        <a href={href("proposals/sheet", { fen, name })} aria-label={`The sheet of ${name}`}>
          <Diagram fen={fen} options={{ showNotation: false }} />
        </a>
      )}
      <h3>{name}</h3>
      {fen && <p className="quiet">{capital(fieldsOf(fen).side)} to move</p>}
      {judgement && (
        <>
          <Figures judgement={judgement} />
          <a href={href("proposals/verdict", { fen, name })}>
            {judgement.traps.length > 0
              ? `${judgement.traps.length === 1 ? "A trap" : `${judgement.traps.length} traps`}, and how`
              : "How"}{" "}
            to prepare
          </a>
        </>
      )}
      {children}
    </article>
  );
}
