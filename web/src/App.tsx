import { useEffect, useState } from "react";
import type { JSX } from "react";
import { Cluster } from "@proto/cluster";
import { call, isUnknownToken, ownToken, persist } from "./api";
import { BookPage } from "./books/BookPage";
import { Drill } from "./books/Drill";
import { EventPage } from "./events/EventPage";
import { Events } from "./events/Events";
import { Sheets } from "./events/Sheets";
import { Watch } from "./events/Watch";
import { NewGame } from "./tables/NewGame";
import { VerdictPage } from "./proposals/VerdictPage";
import { ClusterPage } from "./cluster/ClusterPage";
import { Studies } from "./studies/Studies";
import { Games } from "./games/Games";
import { Play } from "./games/Play";
import { Replay } from "./games/Replay";
import { Session, useLoaded } from "./hooks";
import { NewMatch } from "./tables/NewMatch";
import { Table } from "./tables/Table";
import { Field, Problem } from "./parts";
import { Browse } from "./proposals/Browse";
import { Judge } from "./proposals/Judge";
import { Sheet } from "./proposals/Sheet";
import { go, href, useRoute } from "./route";
import type { Query } from "./route";
import { Dark, useTheme } from "./theme";

const PAGES: Record<string, (props: { query: Query }) => JSX.Element> = {
  book: BookPage,
  "book/drill": Drill,
  proposals: Browse,
  "proposals/verdict": VerdictPage,
  "proposals/judge": Judge,
  "proposals/sheet": Sheet,
  match: NewMatch,
  "match/game": NewGame,
  "match/table": Table,
  "match/events": Events,
  "match/event": EventPage,
  "match/sheets": Sheets,
  "match/watch": Watch,
  games: Games,
  "games/replay": Replay,
  "games/play": Play,
  studies: Studies,
  cluster: ClusterPage,
};
const SECTIONS = ["Book", "Proposals", "Match", "Games", "Studies", "Cluster"];

// Their links hold a token of their own.
const OPEN_PAGES = ["match/table", "match/watch"];

function SignIn(): JSX.Element {
  return (
    <form className="card empty" action={(form) => go("", { token: String(form.get("token")).trim() })}>
      <h2>Sign in</h2>
      <p>
        Open the address that <code>tabiya serve</code> printed, or paste a token from <code>tabiya tokens create</code>
        .
      </p>
      <p className="row">
        <Field label="Token">
          <input name="token" type="password" required />
        </Field>
        <button className="main">Sign in</button>
      </p>
    </form>
  );
}

// A link from somebody else must not quietly make them the owner of what is judged next.
async function signIn(token: string): Promise<void> {
  const ownerOf = (secret: string): Promise<string | undefined> =>
    persist(() => call(Cluster.method.getStatus, {}, secret)).then(
      ({ owner }) => owner,
      () => undefined,
    );
  const [before, after] = await Promise.all([
    ownToken() && ownerOf(ownToken()),
    /^[!-~]+$/.test(token) && ownerOf(token),
  ]);
  if (!after)
    throw new Error("That token signs nobody in. It is mistyped or revoked, or is from an earlier tabiya serve.");
  if (!before || after === before || confirm(`Sign in as ${after}, in place of ${before}?`))
    localStorage.setItem("token", token);
}

export function App(): JSX.Element {
  const { page: given, query } = useRoute();
  const page = given || "book";
  const [dark, toggleTheme] = useTheme();
  const rest = href(given, { ...query, token: undefined });
  const [refusal, setRefusal] = useState<{ error?: Error; at?: string }>({});
  useEffect(() => {
    if (!query.token) return;
    void signIn(query.token)
      .then(
        () => setRefusal({}),
        (error: Error) => setRefusal({ error, at: given }),
      )
      .then(() => location.replace(rest));
  }, [query.token, given, rest]);
  const session = useLoaded([query.token, ownToken()], async () => {
    if (query.token) return undefined;
    const token = ownToken();
    try {
      return await call(Cluster.method.getStatus, {});
    } catch (error) {
      if (!isUnknownToken(error as Error) || !token || token !== ownToken()) throw error;
      // That of an earlier tabiya serve. The public view may still be open.
      localStorage.removeItem("token");
      return call(Cluster.method.getStatus, {});
    }
  });
  const section = SECTIONS.find((name) => page.startsWith(name.toLowerCase()));
  useEffect(() => {
    document.title = section ? `${section} · Tabiya` : "Tabiya";
  }, [section]);
  const Page = Object.hasOwn(PAGES, page) ? PAGES[page] : undefined;
  const admitted = OPEN_PAGES.includes(page) || (!query.token && session.value);
  return (
    <Dark value={dark}>
      <Session value={ownToken() ? session.value : undefined}>
        <header>
          <a className="brand" href={href("book")}>
            Tabiya
          </a>
          <nav aria-label="Sections">
            {SECTIONS.map((name) => (
              <a key={name} href={href(name.toLowerCase())} aria-current={name === section ? "page" : undefined}>
                {name}
              </a>
            ))}
          </nav>
          {session.value && (
            <a className="quiet" href={href("sign-in")} title="Sign in with another token">
              {ownToken() ? session.value.owner : "Read-only"}
            </a>
          )}
          <button
            className="plain"
            onClick={toggleTheme}
            aria-label={dark ? "Use the light theme" : "Use the dark theme"}
          >
            ◐
          </button>
        </header>
        <main>
          {refusal.at === given && <Problem error={refusal.error} />}
          {admitted && Page && (
            <Page key={session.value && !OPEN_PAGES.includes(page) ? session.value.owner : ""} query={query} />
          )}
          {admitted && !Page && (page === "sign-in" ? <SignIn /> : <p className="card">There is no such page.</p>)}
          {!admitted &&
            session.error &&
            (isUnknownToken(session.error) ? <SignIn /> : <Problem error={session.error} />)}
        </main>
      </Session>
    </Dark>
  );
}
