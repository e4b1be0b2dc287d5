import { useState } from "react";
import type { JSX } from "react";
import { LEVELS } from "../games/Play";
import { useTask } from "../hooks";
import { Choice, Form, Input } from "../parts";
import { HostsPage, MakeLinks } from "./Hosted";
import type { Make } from "./Hosted";
import { Terms, USUAL_CLOCK, USUAL_TERMS } from "./Terms";

const SEATS = ["First player", "Second player"].map((name) => ({ name, nodes: "0", minutes: "" }));

function MatchForm({ make }: { make: Make }): JSX.Element {
  const [seats, setSeats] = useState(SEATS);
  const [terms, setTerms] = useState(USUAL_TERMS);
  const task = useTask();
  const set = (seat: number, key: keyof (typeof SEATS)[0]) => (value: string) =>
    setSeats(seats.map((each, place) => (place === seat ? { ...each, [key]: value } : each)));
  const create = (): Promise<void> =>
    make({
      ...terms,
      $typeName: undefined,
      seats: seats.map(({ name, nodes, minutes }) => ({
        name: nodes === "0" ? name : "Tabiya",
        engineNodes: BigInt(nodes),
        clock: minutes
          ? { ...(terms.clock ?? USUAL_CLOCK), milliseconds: Math.round(60_000 * Number(minutes)) }
          : undefined,
      })),
    });
  return (
    <Form task={task} onSubmit={create}>
      <h2>A Proposal Chess match</h2>
      <p>
        Each player seals a start position. Each then picks a colour, in secret, for the other's. Both boards are
        played, and the higher total wins.
      </p>
      {seats.map(({ name, nodes, minutes }, seat) => (
        <div key={seat} className="row">
          <Choice
            label={`Seat ${seat + 1}`}
            value={nodes}
            options={[
              ["0", "A person"],
              ...LEVELS.map(([budget, level]): [string, string] => [budget, `Engine: ${level}`]),
            ]}
            onChange={set(seat, "nodes")}
          />
          {nodes === "0" && (
            <>
              <Input
                label={`Name in seat ${seat + 1}`}
                required
                size={14}
                maxLength={30}
                value={name}
                onChange={set(seat, "name")}
              />
              <Input
                label="Own minutes"
                type="number"
                min={0}
                max={1440}
                step="any"
                placeholder="as below"
                value={minutes}
                onChange={set(seat, "minutes")}
              />
            </>
          )}
        </div>
      ))}
      <Terms terms={terms} onChange={setTerms} />
      <p>
        <MakeLinks busy={task.busy} />
      </p>
    </Form>
  );
}

export function NewMatch(): JSX.Element {
  return <HostsPage tab="match">{(make) => <MatchForm make={make} />}</HostsPage>;
}
