import { useEffect } from "react";
import type { JSX } from "react";
import { Cluster } from "@proto/cluster";
import { Refusal, call, ownToken } from "./api";
import { BookPage } from "./books/BookPage";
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
  proposals: Browse,
  "proposals/judge": Judge,
  "proposals/sheet": Sheet,
  match: NewMatch,
  "match/table": Table,
  games: Games,
  "games/replay": Replay,
  "games/play": Play,
  studies: Studies,
  cluster: ClusterPage,
};
const SECTIONS = ["Book", "Proposals", "Match", "Games", "Studies", "Cluster"];

function SignIn({ error }: { error: Error }): JSX.Element {
  if (!(error instanceof Refusal) || error.status === 0 || error.status >= 500) return <Problem error={error} />;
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
    call(Cluster.method.getStatus, {}, secret).then(
      ({ owner }) => owner,
      () => undefined,
    );
  const [before, after] = await Promise.all([ownToken() && ownerOf(ownToken()), ownerOf(token)]);
  if (before && after !== before && (!after || !confirm(`Sign in as ${after}, in place of ${before}?`))) return;
  localStorage.setItem("token", token);
}

export function App(): JSX.Element {
  const { page: given, query } = useRoute();
  const page = given || "book";
  const [dark, toggleTheme] = useTheme();
  const rest = href(given, { ...query, token: undefined });
  useEffect(() => {
    if (query.token) void signIn(query.token).then(() => location.replace(rest));
  }, [query.token, rest]);
  const session = useLoaded([query.token, ownToken()], async () => {
    if (query.token) return undefined;
    try {
      return await call(Cluster.method.getStatus, {});
    } catch (error) {
      if (!(error instanceof Refusal && error.status === 401 && ownToken())) throw error;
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
  // A seat's link is its own token.
  const admitted = page === "match/table" || (session.fresh && session.value);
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
          {admitted && Page && <Page query={query} />}
          {admitted &&
            !Page &&
            (page === "sign-in" ? (
              <SignIn error={new Refusal("", 401)} />
            ) : (
              <p className="card">There is no such page.</p>
            ))}
          {!admitted && session.error && <SignIn error={session.error} />}
        </main>
      </Session>
    </Dark>
  );
}
