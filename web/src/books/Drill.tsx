import { useState } from "react";
import type { JSX } from "react";
import { Boards } from "@proto/boards";
import type { Repertoire, Repertoire_Entry } from "@proto/books";
import { Colour } from "@proto/common";
import { Runs } from "@proto/runs";
import { Board } from "../board/Board";
import { Steps, stepsIn } from "../board/Steps";
import type { Side } from "../board/fen";
import { arrowOf } from "../board/marks";
import { percent } from "../format";
import { useCall, useKept } from "../hooks";
import { Choice, Problem } from "../parts";
import { go, href, numberIn } from "../route";
import type { Query } from "../route";
import { FRESH, answered, nextOf } from "./schedule";

function nameOf({ after, line }: Repertoire_Entry): string {
  return `${after}/${line?.steps}`;
}

// After a miss, the right step must still be taken.
function Questions({
  repertoire,
  side,
  settings,
}: {
  repertoire: Repertoire;
  side: Side;
  settings: JSX.Element;
}): JSX.Element {
  const { book, fen } = repertoire;
  const [schedule, keep] = useKept(localStorage, `drill ${book?.book} ${side}`, FRESH);
  const [last, setLast] = useState<{ missed?: Repertoire_Entry; tried?: string; known?: string }>({});
  const entries = repertoire.entries.filter(({ transposes }) => !transposes);
  const names = entries.map(nameOf);
  const entry = last.missed ?? entries[names.indexOf(nextOf(names, schedule) ?? "")];
  const wanted = entry?.line?.steps ?? "";
  const shown = useCall(Boards.method.show, { ruleSet: book?.ruleSet, fen, steps: entry?.after });
  const view = shown.value;
  if (!entry) return <p className="card">The book has no step for this side yet.</p>;
  if (!view) return <Problem error={shown.error} />;
  const sanOf = (step: string): string | undefined => view.legal.find((each) => each.step === step)?.san;
  const answer = (step: string): void => {
    const right = step === wanted || step === entry.image;
    if (!last.missed) keep(answered(schedule, nameOf(entry), right));
    setLast(right ? { known: sanOf(step) } : { missed: entry, tried: sanOf(step) });
  };
  const count = (missed: boolean): number => names.filter((name) => schedule.cards[name]?.missed === missed).length;
  return (
    <div className="split game">
      <section>
        <h2 role="status" className={last.missed && "problem"}>
          {last.missed
            ? `Not ${last.tried}. Play ${sanOf(wanted)}.`
            : `${last.known ? `${last.known} was right. ` : ""}What is your step here?`}
        </h2>
        <Problem error={shown.error} />
        <Board
          frames={view.frames}
          ruleSet={view.ruleSet}
          bottom={side}
          legal={shown.fresh ? view.legal : []}
          onStep={answer}
          arrows={last.missed && arrowOf(wanted, "#1c5fc4")}
        />
      </section>
      <section className="card">
        {settings}
        <p className="line" aria-label="Steps so far">
          {entry.after ? <Steps steps={stepsIn(view.frames)} /> : "The start."}
        </p>
        <p className="quiet">
          About {percent(entry.share, entry.share < 0.1 ? 1 : 0)} of your games come here.{" "}
          <a href={href("book", { book: book?.book, moves: entry.after })}>See it in the book</a>
        </p>
        <p>
          {count(false)} known, {count(true)} missed, {names.length - count(false) - count(true)} to come. A step that
          you miss soon comes back.
        </p>
        <button
          onClick={() => {
            if (!confirm("Forget what you have drilled for this side?")) return;
            keep(FRESH);
            setLast({});
          }}
        >
          Start again
        </button>
      </section>
    </div>
  );
}

export function Drill({ query }: { query: Query }): JSX.Element {
  const { book = "chessplus", size = "30" } = query;
  const side = query.side === "black" ? "black" : "white";
  const { value, error, fresh } = useCall(Runs.method.getRepertoire, {
    book,
    colour: side === "white" ? Colour.WHITE : Colour.BLACK,
    positions: numberIn(size),
  });
  if (!value || !fresh) return <Problem error={error} />;
  const settings = (
    <div className="row">
      <Choice
        label="Repertoire"
        value={side}
        options={[
          ["white", "White"],
          ["black", "Black"],
        ]}
        onChange={(chosen) => go("book/drill", { ...query, side: chosen })}
      />
      <Choice
        label="Likeliest positions"
        value={size}
        options={["10", "30", "100", "500"]}
        onChange={(chosen) => go("book/drill", { ...query, size: chosen })}
      />
    </div>
  );
  return <Questions key={`${book} ${side}`} repertoire={value} side={side} settings={settings} />;
}
