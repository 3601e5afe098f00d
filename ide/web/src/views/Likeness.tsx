import type { JSX } from "preact";
import { useCall } from "../api/useCall";
import { percent, sentence } from "../model/format";
import { Meter } from "../ui/layout";

const parts = [
  ["made", "What was made"],
  ["when", "When"],
  ["where", "Where"],
  ["fought", "How it fought"],
] as const;

/** How much a game was played like a demonstration. */
export function Likeness(given: { demonstration: string; trace: string }): JSX.Element {
  const { data, error, fresh } = useCall("likeness", given, { steady: true });
  return (
    <div class="likeness" role="group" aria-label="Likeness" aria-busy={!fresh}>
      {fresh && data ? (
        <>
          <p>
            Likeness: <b>{percent(data.likeness)}</b>
          </p>
          {parts.map(([part, name]) => (
            <p key={part} class="row">
              <span class="grow muted nowrap">{name}</span>
              <Meter label={name} share={data.parts[part]} />
              <span class="figures">{percent(data.parts[part])}</span>
            </p>
          ))}
        </>
      ) : (
        <p class="muted">
          {fresh && error ? `No likeness: ${sentence(error)}` : "Measuring the likeness…"}
        </p>
      )}
    </div>
  );
}
