// The tables that a host has made, and their links.
import { useState } from "react";
import type { JSX, ReactNode } from "react";
import { Tables } from "@proto/tables";
import type { Invitations, Table, TableSettingsSchema } from "@proto/tables";
import type { MessageInitShape } from "@bufbuild/protobuf";
import { call } from "../api";
import { useCall, useTask } from "../hooks";
import { Field, Problem, SignedIn, Tabs } from "../parts";
import { href } from "../route";
import { nameAt, scoreOf, stateOf } from "./seats";

export function MatchTabs({ current }: { current: string }): JSX.Element {
  return (
    <Tabs
      current={current}
      tabs={[
        ["match", "Proposal match"],
        ["match/game", "Game with a friend"],
        ["match/events", "Events"],
      ]}
    />
  );
}

export function Link({
  name,
  page,
  token,
  verb,
}: {
  name: string;
  page: string;
  token: string;
  verb: string;
}): JSX.Element {
  const url = new URL(href(page, { seat: token }), location.href).href;
  return (
    <div className="row link">
      <Field label={name}>
        <input readOnly className="fen" value={url} onFocus={({ target }) => target.select()} />
      </Field>
      <a className="button" href={url} target="_blank" rel="noreferrer">
        {verb}
      </a>
    </div>
  );
}

// `more` gives what stands at the end of a row.
export function TableRows({ tables, more }: { tables: Table[]; more: (table: Table) => ReactNode }): JSX.Element {
  return (
    <table className="stacked" aria-label="Matches">
      <tbody>
        {tables.map((table) => (
          <tr key={table.table}>
            <td className="quiet">
              {table.settings?.ruleSet ||
                (table.settings?.round ? `Round ${table.settings.round}` : `Match ${table.table}`)}
            </td>
            <td>{scoreOf(table)}</td>
            <td>{stateOf(table)}</td>
            <td className="actions">{more(table)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function bringIntoView(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: "nearest" });
}

export type Make = (settings: MessageInitShape<typeof TableSettingsSchema>) => Promise<void>;

export function MakeLinks({ busy }: { busy: boolean }): JSX.Element {
  return (
    <button className="main" disabled={busy}>
      Make the links
    </button>
  );
}

// `children` is the form that makes one.
export function Hosted({ event = 0n, children }: { event?: bigint; children: (make: Make) => ReactNode }): JSX.Element {
  const list = useCall(Tables.method.list, { event }, 2000);
  const [invited, setInvited] = useState<Invitations>();
  const task = useTask();
  const tables = list.value?.tables ?? [];
  const table = tables.find((each) => each.table === invited?.table);
  const make: Make = async (settings) => {
    setInvited(await call(Tables.method.create, settings));
    list.reload();
  };
  const invite = async (id: bigint): Promise<void> =>
    setInvited(await call(Tables.method.invite, { to: { case: "table", value: id } }));
  return (
    <>
      <section className="card narrow">{children(make)}</section>
      {invited && table && (
        <section key={invited.spectatorsToken} className="card narrow" aria-label="Links" ref={bringIntoView}>
          <p>A seat belongs to the first browser that opens its link, so open only your own.</p>
          {invited.tokens.map(
            (token, seat) =>
              token && <Link key={token} name={nameAt(table, seat)} page="match/table" token={token} verb="Sit here" />,
          )}
          <Link name="Spectators" page="match/table" token={invited.spectatorsToken} verb="Watch" />
        </section>
      )}
      <Problem error={list.error ?? task.error} />
      {tables.length > 0 && (
        <section className="card narrow">
          <h2>{event ? "Matches" : "Your matches and games"}</h2>
          <TableRows
            tables={tables}
            more={(each) => <button onClick={() => task.start(() => invite(each.table))}>Show the links</button>}
          />
        </section>
      )}
    </>
  );
}

export function HostsPage({ tab, children }: { tab: string; children: (make: Make) => ReactNode }): JSX.Element {
  return (
    <>
      <MatchTabs current={tab} />
      <SignedIn>
        <Hosted>{children}</Hosted>
      </SignedIn>
    </>
  );
}
