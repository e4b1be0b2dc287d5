import { useState } from "react";
import type { JSX } from "react";
import type { Event, Event_Proposal } from "@proto/tables";
import { Tables } from "@proto/tables";
import { call } from "../api";
import { useTask } from "../hooks";
import { Field, Problem } from "../parts";
import { screen } from "../proposals/screening";
import { href } from "../route";

type Entry = Pick<Event_Proposal, "player" | "id" | "fen">;

export function allowedIn({ proposals }: Event): Event_Proposal[] {
  return proposals.filter(({ breaches }) => breaches.length === 0);
}

// An event's proposals. A file adds to them.
export function Entries({ event, onSaved }: { event: Event; onSaved: () => void }): JSX.Element {
  const task = useTask();
  const [unread, setUnread] = useState<string[]>([]);
  const keep = (entries: Entry[]): Promise<void> =>
    call(Tables.method.saveEvent, {
      event: event.event,
      name: event.name,
      settings: event.settings,
      proposals: entries.map(({ player, id, fen }) => ({ player, id, fen })),
    }).then(onSaved);
  const load = async (file: File): Promise<void> => {
    const { candidates } = await screen(file, "");
    if (!candidates.some(({ player }) => player))
      throw new Error(`${file.name} needs a column headed Player, and one with the positions.`);
    const entries: Entry[] = [...event.proposals];
    const faults: string[] = [];
    for (const { player, position: { line, id = "", fen = "", error, warnings = [] } = {} } of candidates) {
      const fault = error || (!player && "the row names no player");
      for (const text of fault ? [`${fault}; it is left out`] : warnings)
        faults.push(`${file.name}:${line}: ${player && `${player}: `}${text}`);
      if (!fault && !entries.some((each) => each.player === player && each.fen === fen))
        entries.push({ player, id: id === player ? "" : id, fen });
    }
    setUnread(faults);
    await keep(entries);
  };
  return (
    <section className="card narrow">
      <h2>Proposals</h2>
      <div className="row">
        <Field label="Add from a table with the columns Player and FEN">
          <input
            type="file"
            onChange={({ target }) => {
              const file = target.files?.[0];
              if (file) task.start(() => load(file).finally(() => (target.value = "")));
            }}
          />
        </Field>
        {allowedIn(event).length > 0 && (
          <a className="button" href={href("match/sheets", { event: String(event.event) })}>
            All the sheets
          </a>
        )}
      </div>
      <Problem error={task.error} />
      {unread.map((text) => (
        <p key={text} className="problem">
          {text}
        </p>
      ))}
      <p role="status">
        {allowedIn(event).length} of {event.proposals.length} allowed. Only you can see them.
      </p>
      <table className="stacked" aria-label="Proposals">
        <tbody>
          {event.proposals.map((entry, place) => (
            <tr key={place}>
              <th>{entry.player}</th>
              <td>
                <a href={href("proposals/sheet", { fen: entry.fen, name: entry.id })}>{entry.id || "The position"}</a>
              </td>
              <td>
                {entry.breaches.length === 0 && "allowed"}
                {entry.breaches.map((breach) => (
                  <div key={breach} className="problem">
                    {breach}
                  </div>
                ))}
              </td>
              <td className="actions">
                <button
                  disabled={task.busy}
                  onClick={() =>
                    confirm(`Remove this proposal of ${entry.player}?`) &&
                    task.start(() => keep(event.proposals.filter((each) => each !== entry)))
                  }
                >
                  Remove
                </button>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}
