import { useState } from "react";
import type { JSX } from "react";
import { Colour } from "@proto/common";
import { RuleSetChoice } from "../games/RuleSetChoice";
import { useTask } from "../hooks";
import { Choice, Form, Input } from "../parts";
import { HostsPage, MakeLinks } from "./Hosted";
import type { Make } from "./Hosted";
import { ClockFields, USUAL_CLOCK } from "./Terms";

function GameForm({ make }: { make: Make }): JSX.Element {
  const [ruleSet, setRuleSet] = useState("chess");
  const [own, setOwn] = useState("Host");
  const [friend, setFriend] = useState("Friend");
  const [takes, setTakes] = useState(String(Colour.UNSPECIFIED));
  const [clock, setClock] = useState(USUAL_CLOCK);
  const task = useTask();
  return (
    <Form
      task={task}
      onSubmit={() => make({ ruleSet, clock, firstTakes: Number(takes), seats: [{ name: own }, { name: friend }] })}
    >
      <h2>A game with a friend</h2>
      <RuleSetChoice ruleSet={ruleSet} onChange={setRuleSet} />
      <div className="row">
        <Input label="Your name" required size={14} maxLength={30} value={own} onChange={setOwn} />
        <Input label="Your friend's" required size={14} maxLength={30} value={friend} onChange={setFriend} />
        <Choice
          label="You play"
          value={takes}
          options={[
            [String(Colour.UNSPECIFIED), "By lot"],
            [String(Colour.WHITE), "White"],
            [String(Colour.BLACK), "Black"],
          ]}
          onChange={setTakes}
        />
      </div>
      <ClockFields minutes="Minutes each" clock={clock} onChange={setClock} />
      <p>
        <MakeLinks busy={task.busy} />
      </p>
    </Form>
  );
}

export function NewGame(): JSX.Element {
  return <HostsPage tab="match/game">{(make) => <GameForm make={make} />}</HostsPage>;
}
