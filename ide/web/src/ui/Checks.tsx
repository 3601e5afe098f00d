import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

interface ChecksProps {
  label: string;
  choices: (readonly [string, string])[];
  chosen: string[];
  onChange: (chosen: string[]) => void;
}

export function Checks({ label, choices, chosen, onChange }: ChecksProps): JSX.Element {
  const list = useRef<HTMLDivElement>(null);
  // A single choice can come from elsewhere, and should not be out of sight.
  const only = chosen.length === 1 ? chosen[0] : undefined;
  useLayoutEffect(() => {
    const row = list.current?.querySelector<HTMLElement>("label:has(:checked)");
    if (only && row && !list.current?.matches(":focus-within"))
      list.current?.scrollTo(0, row.offsetTop - row.offsetHeight);
  }, [only]);
  return (
    <fieldset class="checks">
      <legend>{label}</legend>
      <div ref={list}>
        {choices.map(([value, text]) => (
          <label key={value}>
            <input
              type="checkbox"
              checked={chosen.includes(value)}
              onChange={(event) =>
                onChange(
                  event.currentTarget.checked
                    ? [...chosen, value]
                    : chosen.filter((one) => one !== value),
                )
              }
            />
            {text}
          </label>
        ))}
      </div>
    </fieldset>
  );
}
