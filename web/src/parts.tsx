// Small pieces that several pages use.
import { useContext } from "react";
import type { ComponentProps, JSX, ReactNode } from "react";
import { fetchText, isUnknownToken } from "./api";
import { Session, useTask } from "./hooks";
import type { Task } from "./hooks";
import { href } from "./route";
import type { Query } from "./route";

export function Problem({ error }: { error?: Error }): JSX.Element | null {
  return error ? (
    <p className="problem" role="alert">
      {error.message}
      {isUnknownToken(error) && (
        <>
          . If <code>tabiya serve</code> was started again, open its new address in another tab; this one then goes on.
        </>
      )}
    </p>
  ) : null;
}

export function Field({ label, children }: { label: string; children: ReactNode }): JSX.Element {
  return (
    <label className="field">
      <span>{label}</span>
      {children}
    </label>
  );
}

export function Input({
  label,
  onChange,
  ...rest
}: { label: string; onChange: (value: string) => void } & Omit<ComponentProps<"input">, "onChange">): JSX.Element {
  return (
    <Field label={label}>
      <input {...rest} onChange={({ target }) => onChange(target.value)} />
    </Field>
  );
}

export function Check({
  label,
  checked,
  onChange,
}: {
  label: string;
  checked: boolean;
  onChange: (checked: boolean) => void;
}): JSX.Element {
  return (
    <label>
      <input type="checkbox" checked={checked} onChange={({ target }) => onChange(target.checked)} /> {label}
    </label>
  );
}

// `onSubmit` is the task's work.
export function Form({
  task,
  onSubmit,
  children,
}: {
  task: Task;
  onSubmit: () => Promise<unknown>;
  children: ReactNode;
}): JSX.Element {
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        task.start(onSubmit);
      }}
    >
      {children}
      <Problem error={task.error} />
    </form>
  );
}

// Each option is a value, or a value and its name.
export function Choice(props: {
  label: string;
  value: string;
  options: (string | [string, string])[];
  onChange: (value: string) => void;
}): JSX.Element {
  return (
    <Field label={props.label}>
      <select aria-label={props.label} value={props.value} onChange={(event) => props.onChange(event.target.value)}>
        {props.options.map((option) => {
          const [value, name] = typeof option === "string" ? [option, option] : option;
          return (
            <option key={value} value={value}>
              {name}
            </option>
          );
        })}
      </select>
    </Field>
  );
}

export function Tabs({ current, tabs }: { current: string; tabs: [page: string, name: string][] }): JSX.Element {
  return (
    <nav className="tabs">
      {tabs.map(([page, name]) => (
        <a key={page} href={href(page)} aria-current={page === current ? "page" : undefined}>
          {name}
        </a>
      ))}
    </nav>
  );
}

export function Pager({ page, before, after }: { page: string; before?: Query; after?: Query }): JSX.Element {
  return (
    <p className="row">
      {before && (
        <a className="button" href={href(page, before)}>
          ← Earlier
        </a>
      )}
      {after && (
        <a className="button" href={href(page, after)}>
          More →
        </a>
      )}
    </p>
  );
}

export function SignedIn({ children }: { children: ReactNode }): JSX.Element {
  return useContext(Session) ? (
    <>{children}</>
  ) : (
    <p className="card quiet">This view is read-only. Sign in with a token to do this.</p>
  );
}

// With `onLoaded`, it offers the shipped book and proposals.
export function Empty({
  title,
  command,
  onLoaded,
}: {
  title: string;
  command: string;
  onLoaded?: () => void;
}): JSX.Element {
  const task = useTask();
  const signedIn = useContext(Session) !== undefined;
  return (
    <section className="card empty">
      <h2>{title}</h2>
      <p>This command fills the page:</p>
      <pre>{command}</pre>
      {onLoaded && signedIn && (
        <>
          <button
            className="main"
            disabled={task.busy}
            onClick={() => task.start(() => fetchText("shipped", "{}").then(onLoaded))}
          >
            Load the shipped book and proposals
          </button>
          <p className="quiet">
            On two cores, storing the Chess+ book and then judging the twenty proposals take a minute or two.
          </p>
        </>
      )}
      <Problem error={task.error} />
    </section>
  );
}

export function save(name: string, text: string): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text]));
  link.download = name;
  link.click();
  URL.revokeObjectURL(link.href);
}

export function Stat({ name, children }: { name: string; children: ReactNode }): JSX.Element {
  return (
    <div className="stat">
      <span>{name}</span>
      <b>{children}</b>
    </div>
  );
}
