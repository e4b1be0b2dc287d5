import { useEffect, useRef } from "react";
import type { JSX } from "react";
import type { BoardView_Line } from "@proto/boards";
import type { BookStep } from "@proto/books";
import { Steps } from "../board/Steps";
import { brief, grouped, interval, pawns, percent } from "../format";

// Real games are solid, and the search's forecast is pale.
function Results({ step }: { step: BookStep }): JSX.Element | null {
  const score = step.games?.whiteScore;
  const draws = score ? Number(step.games?.draws) / Number(score.samples) : step.line?.chances?.draw;
  const wins = score ? Number(step.games?.whiteWins) / Number(score.samples) : step.line?.chances?.whiteWins;
  if (draws === undefined || wins === undefined) return null;
  const shares = { white: wins, draw: draws, black: 1 - wins - draws };
  const source = score
    ? `${score.samples} games at ${grouped(step.games?.source?.nodes ?? 0)} nodes; White's score ${interval(score)}`
    : "Forecast from the value";
  return (
    <span
      className={score ? "results" : "results forecast"}
      title={source}
      role="img"
      aria-label={`${Object.values(shares)
        .map((share) => percent(share))
        .join(", ")}. ${source}`}
    >
      {Object.entries(shares).map(([name, share]) => (
        <span key={name} className={name} style={{ width: percent(Math.max(share, 0), 1) }}>
          {share >= 0.2 && percent(share)}
        </span>
      ))}
    </span>
  );
}

interface Props {
  steps: BookStep[];
  lines: BoardView_Line[];
  row: number;
  onPoint: (row: number) => void;
  onPlay: (steps: string[]) => void;
}

export function BookSteps({ steps, lines, row, onPoint, onPlay }: Props): JSX.Element {
  const body = useRef<HTMLTableSectionElement>(null);
  useEffect(() => {
    body.current?.rows[row]?.scrollIntoView({ block: "nearest" });
  }, [row]);
  return (
    <>
      <div className="scroll tall">
        <table className="book">
          <thead>
            <tr>
              <th>Step</th>
              <th className="number">White</th>
              <th className="number wide">Nodes</th>
              <th className="number" title="How often people are likely to take it, by a model">
                Share
              </th>
              <th>White / draw / Black</th>

              <th className="number wide">Positions</th>
              <th className="wide">Main line</th>
            </tr>
          </thead>
          <tbody ref={body}>
            {steps.map((step, place) => {
              const line = lines[place]?.steps ?? [];
              const play = (count: number): void => onPlay(line.slice(0, count).map((each) => each.step));
              return (
                <tr key={line[0]?.step} aria-selected={place === row}>
                  <th>
                    <button className="plain" onFocus={() => onPoint(place)} onClick={() => play(1)}>
                      {line[0]?.san}
                    </button>
                  </th>
                  <td className="number" title={step.line && `${pawns(step.line)} pawns`}>
                    {percent(step.line?.whiteScore ?? 0, 1)}
                  </td>
                  <td className="number wide quiet" title={step.source?.engine}>
                    {step.source ? brief(step.source.nodes) : "rules"}
                  </td>
                  <td className="number quiet">{percent(step.share, 1)}</td>
                  <td>
                    <Results step={step} />
                  </td>

                  <td className="number wide quiet">{step.inBook ? grouped(step.positions) : "outside"}</td>
                  <td className="wide clipped">
                    <Steps steps={line.slice(1)} onPick={(count) => play(count + 1)} />
                  </td>
                </tr>
              );
            })}
          </tbody>
        </table>
      </div>
      <p className="quiet">
        Solid bars are self-play games (point at one for their number), and pale ones are forecast from the value.
        {steps.some(({ image }) => image) && " Each step's mirror image is as good."}
      </p>
    </>
  );
}
