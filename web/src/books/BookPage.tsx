import { useContext, useState } from "react";
import type { JSX } from "react";
import { Boards } from "@proto/boards";
import type { BookInfo } from "@proto/books";
import { Runs } from "@proto/runs";
import { call } from "../api";
import { Board } from "../board/Board";
import { Stepper, Steps, stepsIn } from "../board/Steps";
import { arrowOf } from "../board/marks";
import { ending, grouped, percent, words } from "../format";
import { Session, useCall, useKeys, useLoaded } from "../hooks";
import { Choice, Empty, Problem } from "../parts";
import { go, href } from "../route";
import type { Query } from "../route";
import { BookSteps } from "./BookSteps";
import { Work } from "./Work";

function Explorer({ book, books, moves }: { book: BookInfo; books: BookInfo[]; moves: string }): JSX.Element {
  const [flipped, setFlipped] = useState(false);
  // The longest line that has been seen through here, to go forward along.
  const [seen, setSeen] = useState(moves);
  const [cursor, setCursor] = useState({ moves, row: -1 });
  const signedIn = useContext(Session) !== undefined;
  const answer = useLoaded(moves, async () => {
    const show = { ruleSet: book.ruleSet, fen: book.fen, steps: moves };
    const page = await call(Runs.method.showBook, { book: book.book, steps: moves });
    const lines = page.steps.map(({ line }) =>
      words(line?.steps ?? "")
        .slice(0, 8)
        .join(" "),
    );
    return { page, view: await call(Boards.method.show, { ...show, lines }) };
  });
  const played = words(moves);
  const line = `${seen} `.startsWith(`${moves} `) || !moves ? words(seen) : played;
  const visit = (steps: string[]): void => {
    setSeen(line.join(" "));
    go("book", { book: book.book, moves: steps.join(" ") });
  };
  const { page, view } = answer.value ?? {};
  const firsts = (answer.fresh && view?.lines.map(({ steps }) => steps[0]?.step ?? "")) || [];
  const row = cursor.moves === moves ? cursor.row : -1;
  const point = (to: number): void => setCursor({ moves, row: Math.min(Math.max(to, 0), firsts.length - 1) });
  useKeys({ ArrowDown: () => point(row + 1), ArrowUp: () => point(row - 1) });
  const ahead = firsts[row]
    ? [...played, firsts[row]]
    : line.length > played.length
      ? line
      : [...played, ...firsts.slice(0, 1)];
  if (!page || !view) return <Problem error={answer.error} />;
  const shown = stepsIn(view.frames);
  const extend = (steps: string[]): void => visit([...shown.map(({ step }) => step), ...steps]);
  const sizeOf = (each: BookInfo): bigint => (each === book ? (page.book ?? book) : each).positions;
  // The line is kept if the other book begins alike.
  const open = (name: string): void => {
    const alike = books.some((each) => each.book === name && each.ruleSet === book.ruleSet && each.fen === book.fen);
    go("book", { book: name, moves: alike ? moves : undefined });
  };
  return (
    <div className="split">
      <section>
        <Board
          frames={view.frames}
          bottom={flipped ? "black" : "white"}
          legal={view.legal}
          ruleSet={view.ruleSet}
          onStep={(step) => extend([step])}
          arrows={arrowOf(firsts[row] ?? "", "#1c5fc4")}
        />
      </section>
      <section className="card">
        <div className="row">
          <Choice
            label="Book"
            value={book.book}
            options={books.map((each) => [each.book, `${each.book} (${grouped(sizeOf(each))} positions)`])}
            onChange={open}
          />
          <Stepper
            at={played.length}
            length={ahead.length}
            onGo={(at) => visit(ahead.slice(0, at))}
            onFlip={() => setFlipped(!flipped)}
          />
        </div>
        <div className="row">
          <a href={href("book/drill", { book: book.book })}>Drill a repertoire</a>
          {book.ruleSet.startsWith("chessplus") && (
            <a href="theory.html" title="tabiya book theory NAME writes that of another book">
              Entering theory of the shipped book
            </a>
          )}
        </div>
        <Problem error={answer.error} />
        <p className="line" aria-label="Steps so far">
          {shown.length > 0 ? (
            <Steps steps={shown} at={shown.length} onPick={(count) => visit(played.slice(0, count))} />
          ) : (
            <span className="quiet">
              The start. Take a step on the board, or click a line; the arrow keys work too.
            </span>
          )}
        </p>
        <p role="status">
          {view.reason ? (
            `The game is over: ${ending(view.reason, view.whitePoints)}.`
          ) : page.value ? (
            <>
              White's expected score is <b>{percent(page.value.whiteScore, 1)}</b>, from {grouped(page.positions)}{" "}
              positions.
            </>
          ) : (
            "This position is not in the book."
          )}
        </p>
        {page.steps.length > 0 && (
          <BookSteps steps={page.steps} lines={view.lines} row={row} onPoint={point} onPlay={extend} />
        )}
        {signedIn && !view.reason && (
          <Work
            key={moves}
            book={page.book ?? book}
            moves={shown.map(({ step }) => step).join(" ")}
            onPlay={extend}
            onGrown={answer.reload}
          />
        )}
        <p className="quiet fen">{view.frames.at(-1)?.fen}</p>
      </section>
    </div>
  );
}

export function BookPage({ query }: { query: Query }): JSX.Element {
  const stored = useCall(Runs.method.listBooks, {});
  const books = stored.value?.books;
  const book = query.book ? books?.find((each) => each.book === query.book) : books?.[0];
  if (!books) return <Problem error={stored.error} />;
  if (!book)
    return (
      <Empty
        title={query.book ? `There is no book called ${query.book}` : "There are no books yet"}
        command="tabiya book grow mine --variant chessplus --positions 1000"
        onLoaded={stored.reload}
      />
    );
  return <Explorer key={book.book} book={book} books={books} moves={query.moves ?? ""} />;
}
