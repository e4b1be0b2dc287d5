import { useState } from "react";
import type { JSX } from "react";
import { Tables } from "@proto/tables";
import { call } from "../api";
import { LEVELS } from "../games/Play";
import { useTask } from "../hooks";
import { Choice, Field, Problem, SignedIn } from "../parts";
import { POLICIES } from "../proposals/Judge";
import { href } from "../route";

export function NewMatch(): JSX.Element {
  const [form, setForm] = useState({
    name0: "First player",
    name1: "Second player",
    nodes0: "0",
    nodes1: "0",
    minutes: "10",
    extra: "5",
    kind: "increment",
    choosing: "60",
    policy: "tournament",
  });
  const [links, setLinks] = useState<{ name: string; url: string }[]>([]);
  const task = useTask();
  const set = (key: keyof typeof form) => (value: string) => setForm({ ...form, [key]: value });
  const input = (label: string, key: keyof typeof form, type = "number"): JSX.Element => (
    <Field label={label}>
      <input
        required
        type={type}
        min={0}
        step="any"
        maxLength={30}
        value={form[key]}
        onChange={({ target }) => set(key)(target.value)}
      />
    </Field>
  );
  const create = async (): Promise<void> => {
    const seats = ([0, 1] as const).map((seat) => ({
      name: form[`nodes${seat}`] === "0" ? form[`name${seat}`] : "Tabiya",
      engineNodes: BigInt(form[`nodes${seat}`]),
    }));
    const milliseconds = (seconds: number): number => Math.round(1000 * seconds);
    const { tokens } = await call(Tables.method.create, {
      seats,
      clock: {
        milliseconds: milliseconds(60 * Number(form.minutes)),
        [`${form.kind}Milliseconds`]: milliseconds(Number(form.extra)),
      },
      choosingMilliseconds: milliseconds(Number(form.choosing)),
      policy: form.policy,
    });
    setLinks(
      tokens.flatMap((seat, place) =>
        seat
          ? [{ name: seats[place]?.name ?? "", url: new URL(href("match/table", { seat }), location.href).href }]
          : [],
      ),
    );
  };
  return (
    <SignedIn>
      <form
        className="card narrow"
        onSubmit={(event) => {
          event.preventDefault();
          task.start(create);
        }}
      >
        <h2>A Proposal Chess match</h2>
        <p>
          Each player seals a start position. Each then picks a colour, in secret, for the other's. Both boards are
          played at once, and the higher total wins.
        </p>
        {([0, 1] as const).map((seat) => (
          <div key={seat} className="row">
            <Choice
              label={`Seat ${seat + 1}`}
              value={form[`nodes${seat}`]}
              options={[
                ["0", "A person"],
                ...LEVELS.map(([nodes, name]): [string, string] => [nodes, `Engine: ${name}`]),
              ]}
              onChange={set(`nodes${seat}`)}
            />
            {form[`nodes${seat}`] === "0" && input(`Name in seat ${seat + 1}`, `name${seat}`, "text")}
          </div>
        ))}
        <div className="row">
          {input("Minutes on each board", "minutes")}
          {input("Seconds a move", "extra")}
          <Choice
            label="Given as"
            value={form.kind}
            options={[
              ["increment", "Fischer increment"],
              ["delay", "Bronstein delay"],
            ]}
            onChange={set("kind")}
          />
        </div>
        <div className="row">
          {input("Seconds to choose", "choosing")}
          <Choice label="Policy" value={form.policy} options={POLICIES} onChange={set("policy")} />
        </div>
        <p>
          <button className="main" disabled={task.busy}>
            Make the links
          </button>
        </p>
        <Problem error={task.error} />
      </form>
      {links.length > 0 && (
        <section className="card narrow">
          <p>A seat belongs to the first browser that opens its link, so open only your own.</p>
          {links.map(({ name, url }) => (
            <div key={url} className="row link">
              <Field label={name}>
                <input readOnly className="fen" value={url} onFocus={({ target }) => target.select()} />
              </Field>
              <a className="button" href={url} target="_blank" rel="noreferrer">
                Sit here
              </a>
            </div>
          ))}
        </section>
      )}
    </SignedIn>
  );
}
