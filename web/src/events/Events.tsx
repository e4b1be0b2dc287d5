import { useState } from "react";
import type { JSX } from "react";
import type { Event } from "@proto/tables";
import { Tables } from "@proto/tables";
import { call } from "../api";
import { useCall, useTask } from "../hooks";
import { Form, Input, Problem, SignedIn } from "../parts";
import { go, href } from "../route";
import { MatchTabs } from "../tables/Hosted";
import { Terms, USUAL_TERMS } from "../tables/Terms";

// Makes an event, or changes one.
export function EventForm({ event, onSaved }: { event?: Event; onSaved: (event: Event) => void }): JSX.Element {
  const [name, setName] = useState(event?.name ?? "");
  const [settings, setSettings] = useState(event?.settings ?? USUAL_TERMS);
  const task = useTask();
  return (
    <Form
      task={task}
      onSubmit={() =>
        call(Tables.method.saveEvent, { event: event?.event, proposals: event?.proposals, name, settings }).then(
          onSaved,
        )
      }
    >
      <Input label="The event's name" required maxLength={60} value={name} onChange={setName} />
      <Terms terms={settings} onChange={setSettings} />
      <p>
        <button className="main" disabled={task.busy}>
          {event ? "Save, and screen again" : "Make the event"}
        </button>
      </p>
    </Form>
  );
}

export function Events(): JSX.Element {
  const { value, error } = useCall(Tables.method.list, {});
  return (
    <>
      <MatchTabs current="match/events" />
      <SignedIn>
        <Problem error={error} />
        {value && value.events.length > 0 && (
          <section className="card narrow">
            <h2>Your events</h2>
            {value.events.map(({ event, name }) => (
              <p key={event}>
                <a href={href("match/event", { event: String(event) })}>{name}</a>
              </p>
            ))}
          </section>
        )}
        <section className="card narrow">
          <h2>A new event</h2>
          <p>An event holds the players' proposals, screens them by its policy, and keeps its matches together.</p>
          <EventForm onSaved={({ event }) => go("match/event", { event: String(event) })} />
        </section>
      </SignedIn>
    </>
  );
}
