// The fields for a clock, and for the other terms of a match.
import type { JSX } from "react";
import { create } from "@bufbuild/protobuf";
import { ClockSchema } from "@proto/jobs";
import type { Clock } from "@proto/jobs";
import { TableSettingsSchema } from "@proto/tables";
import type { TableSettings } from "@proto/tables";
import { Check, Choice, Field } from "../parts";
import { PolicyChoice } from "../proposals/PolicyChoice";

export const USUAL_CLOCK = create(ClockSchema, { milliseconds: 600_000, incrementMilliseconds: 5000 });
export const USUAL_TERMS = create(TableSettingsSchema, {
  clock: USUAL_CLOCK,
  choosingMilliseconds: 60_000,
  policy: "tournament",
});

// The box keeps what was typed, and `value` is in so many `units` of that. With `whole`, it is rounded.
function Amount({
  label,
  value,
  units = 1,
  whole = true,
  onChange,
}: {
  label: string;
  value: number;
  units?: number;
  whole?: boolean;
  onChange: (value: number) => void;
}): JSX.Element {
  const given = (text: string): number => (whole ? Math.round(Number(text) * units) : Number(text) * units);
  return (
    <Field label={label}>
      <input
        required
        type="number"
        min={0}
        max={86_400_000 / units}
        step="any"
        defaultValue={value / units}
        onChange={({ target }) => onChange(given(target.value))}
      />
    </Field>
  );
}

export function ClockFields({
  minutes,
  clock,
  onChange,
}: {
  minutes: string;
  clock: Clock;
  onChange: (clock: Clock) => void;
}): JSX.Element {
  const extra = clock.incrementMilliseconds + clock.delayMilliseconds;
  const kind = clock.delayMilliseconds > 0 ? "delay" : "increment";
  const give = (as: string, amount: number): void =>
    onChange({ ...clock, incrementMilliseconds: 0, delayMilliseconds: 0, [`${as}Milliseconds`]: amount });
  return (
    <div className="row">
      <Amount
        label={minutes}
        value={clock.milliseconds}
        units={60_000}
        onChange={(milliseconds) => onChange({ ...clock, milliseconds })}
      />
      <Amount label="Seconds a move" value={extra} units={1000} onChange={(amount) => give(kind, amount)} />
      <Choice
        label="Given as"
        value={kind}
        options={[
          ["increment", "Fischer increment"],
          ["delay", "Bronstein delay"],
        ]}
        onChange={(as) => give(as, extra)}
      />
    </div>
  );
}

export function Terms({
  terms,
  onChange,
}: {
  terms: TableSettings;
  onChange: (terms: TableSettings) => void;
}): JSX.Element {
  const set =
    <K extends keyof TableSettings>(key: K) =>
    (value: TableSettings[K]) =>
      onChange({ ...terms, [key]: value });
  return (
    <>
      <ClockFields minutes="Minutes on each board" clock={terms.clock ?? USUAL_CLOCK} onChange={set("clock")} />
      <div className="row">
        <Amount
          label="Seconds to choose"
          value={terms.choosingMilliseconds}
          units={1000}
          onChange={set("choosingMilliseconds")}
        />
        <PolicyChoice policy={terms.policy} onChange={set("policy")} />
      </div>
      <details>
        <summary>Optional rules</summary>
        <div className="row">
          <Amount label="Proposer's time, %" value={terms.proposerTime || 100} onChange={set("proposerTime")} />
          <Amount label="Chooser's time, %" value={terms.chooserTime || 100} onChange={set("chooserTime")} />
          <Amount
            label="Chooser's weight"
            value={terms.chooserWeight || 1}
            whole={false}
            onChange={set("chooserWeight")}
          />
        </div>
        <div className="row">
          <Check label="One board after the other" checked={terms.inSequence} onChange={set("inSequence")} />
          <Check
            label="Armageddon: the lower bid of time wins a tie"
            checked={terms.armageddon}
            onChange={set("armageddon")}
          />
        </div>
      </details>
    </>
  );
}
