import { useState } from "react";
import type { JSX } from "react";
import type { Event } from "@proto/tables";
import { Tables } from "@proto/tables";
import { call } from "../api";
import { useCall, useTask } from "../hooks";
import { Choice, Form, Input, Problem } from "../parts";
import { numberIn } from "../route";
import type { Query } from "../route";
import { Hosted, Link, MakeLinks, MatchTabs } from "../tables/Hosted";
import type { Make } from "../tables/Hosted";
import { Entries, allowedIn } from "./Entries";
import { EventForm } from "./Events";
import { Exports } from "./Watch";

function Pairing({ event, make }: { event: Event; make: Make }): JSX.Element {
  const task = useTask();
  const [round, setRound] = useState("1");
  const [picked, setPicked] = useState(["", ""]);
  const players = [...new Set(event.proposals.map(({ player }) => player))];
  const seats = [
    ...allowedIn(event).map(({ player, id, fen }, place) => ({
      name: player,
      proposal: fen,
      label: `${player}: ${id || `proposal ${place + 1}`}`,
    })),
    ...players.map((player) => ({ name: player, proposal: "", label: `${player}, who proposes at the table` })),
  ].map((seat) => ({ ...seat, key: `${seat.name} ${seat.proposal}` }));
  const create = async (): Promise<void> => {
    const [first, second] = picked.map((key) => seats.find((seat) => seat.key === key));
    if (!first || !second || first.name === second.name) throw new Error("Pick two different players.");
    await make({
      ...event.settings,
      $typeName: undefined,
      event: event.event,
      round,
      seats: [first, second].map(({ name, proposal }) => ({ name, proposal })),
    });
  };
  return (
    <Form task={task} onSubmit={create}>
      <h2>A new match</h2>
      <div className="row">
        <Input label="Round" size={4} maxLength={15} value={round} onChange={setRound} />
        {picked.map((key, seat) => (
          <Choice
            key={seat}
            label={`Seat ${seat + 1}`}
            value={key}
            options={[["", "Pick a player"], ...seats.map((each): [string, string] => [each.key, each.label])]}
            onChange={(chosen) => setPicked(picked.with(seat, chosen))}
          />
        ))}
        <MakeLinks busy={task.busy} />
      </div>
    </Form>
  );
}

export function EventPage({ query }: { query: Query }): JSX.Element {
  const id = BigInt(numberIn(query.event));
  const { value, error, reload } = useCall(Tables.method.list, { event: id });
  const [spectators, setSpectators] = useState("");
  const task = useTask();
  const event = value?.event;
  if (!event) return <Problem error={error} />;
  const invite = async (): Promise<void> =>
    setSpectators((await call(Tables.method.invite, { to: { case: "event", value: id } })).spectatorsToken);
  return (
    <>
      <MatchTabs current="match/events" />
      <section className="card narrow">
        <h2>{event.name}</h2>
        <div className="row">
          <button onClick={() => task.start(invite)}>A link for spectators</button>
          <Exports event={id} />
        </div>
        {spectators && <Link name="Spectators of the event" page="match/watch" token={spectators} verb="Watch" />}
        <Problem error={error ?? task.error} />
        <details>
          <summary>Its clocks, rules and policy</summary>
          <p className="quiet">Changes hold for the matches that are made afterwards.</p>
          <EventForm key={event.event} event={event} onSaved={reload} />
        </details>
      </section>
      <Entries event={event} onSaved={reload} />
      <Hosted event={id}>{(make) => <Pairing event={event} make={make} />}</Hosted>
    </>
  );
}
