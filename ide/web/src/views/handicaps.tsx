import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Handicaps } from "../api/setup";
import { Field, Switch } from "../ui/controls";

/** Fog of war and the limit on the agent's orders, and the fields for them. */
export function useHandicaps(): [Handicaps, JSX.Element] {
  const [fog, setFog] = useState(false);
  const [limit, setLimit] = useState("");
  return [
    { fog, orders_a_minute: limit ? Number(limit) : undefined },
    <div class="pair">
      <Field label="Agent’s orders a minute">
        <input
          type="number"
          min={1}
          max={1_000_000}
          placeholder="No limit"
          onInput={(event) => setLimit(event.currentTarget.value)}
        />
      </Field>
      <label class="row beside-field">
        <Switch label="Fog of war" on={fog} onChange={setFog} />
        Fog of war
      </label>
    </div>,
  ];
}
