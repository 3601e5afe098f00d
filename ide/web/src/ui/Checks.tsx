import type { JSX } from "preact";

interface ChecksProps {
  label: string;
  choices: (readonly [string, string])[];
  chosen: string[];
  onChange: (chosen: string[]) => void;
}

export function Checks({ label, choices, chosen, onChange }: ChecksProps): JSX.Element {
  return (
    <fieldset class="checks">
      <legend>{label}</legend>
      <div>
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
