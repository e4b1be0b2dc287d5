import type { JSX } from "react";
import { Choice, Field } from "../parts";

const NAMED: [string, string][] = [
  ["tournament", "Tournament"],
  ["permissive", "Permissive"],
  ["", "None"],
];
const EXAMPLE = "# An event's own policy.\n[material]\nmax_lead = 3\n";

// `policy` is a name, or TOML.
export function PolicyChoice({
  policy,
  onChange,
}: {
  policy: string;
  onChange: (policy: string) => void;
}): JSX.Element {
  const own = NAMED.every(([name]) => name !== policy);
  return (
    <>
      <Choice
        label="Policy"
        value={own ? "own" : policy}
        options={[...NAMED, ["own", "Our own"]]}
        onChange={(name) => onChange(name === "own" ? EXAMPLE : name)}
      />
      {own && (
        <div className="whole">
          <Field label="Its rules, in TOML">
            <textarea
              rows={6}
              className="fen"
              spellCheck={false}
              value={policy}
              onChange={({ target }) => onChange(target.value || "\n")}
            />
          </Field>
          <Field label="Or its file">
            <input
              type="file"
              accept=".toml"
              onChange={({ target }) => void target.files?.[0]?.text().then((text) => onChange(text || "\n"))}
            />
          </Field>
        </div>
      )}
    </>
  );
}
