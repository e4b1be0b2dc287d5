import type { JSX } from "react";
import { Boards } from "@proto/boards";
import { useCall } from "../hooks";
import { Choice } from "../parts";
import { HowToPlay } from "./HowToPlay";

// `ruleSet` is NAME:OPTION=VALUE,OPTION=VALUE.
export function RuleSetChoice({
  ruleSet,
  onChange,
}: {
  ruleSet: string;
  onChange: (ruleSet: string) => void;
}): JSX.Element {
  const variants = useCall(Boards.method.listVariants, {}).value?.variants ?? [];
  const [name = "", text = ""] = ruleSet.split(":");
  const chosen = Object.fromEntries(
    text
      .split(",")
      .filter(Boolean)
      .map((pair) => pair.split("=")),
  ) as Record<string, string>;
  const variant = variants.find((each) => each.name === name);
  const set = (option: string) => (value: string) =>
    onChange(
      `${name}:${Object.entries({ ...chosen, [option]: value })
        .map((pair) => pair.join("="))
        .join(",")}`,
    );
  return (
    <>
      <div className="row">
        <Choice
          label="Variant"
          value={name}
          options={variants.map((each) => [each.name, each.title])}
          onChange={onChange}
        />
        {variant?.options
          .filter(({ isList }) => !isList)
          .map((option) => (
            <Choice
              key={option.name}
              label={option.name}
              value={chosen[option.name] ?? option.values[0] ?? ""}
              options={option.values}
              onChange={set(option.name)}
            />
          ))}
      </div>
      {variant && (
        <p className="quiet">
          {variant.summary} {variant.inventors && `(${variant.inventors})`}
        </p>
      )}
      {variant?.options.map(
        ({ name: option, values, help }) =>
          chosen[option] &&
          chosen[option] !== values[0] && (
            <p key={option} className="quiet">
              {option}: {help}
            </p>
          ),
      )}
      <HowToPlay ruleSet={ruleSet} />
    </>
  );
}
