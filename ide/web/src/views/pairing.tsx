// The choice of a map and an opponent, which games of the agent and of a person share.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Pairing } from "../api/calls";
import { useCall } from "../api/useCall";
import { sentence } from "../model/format";
import { slotsOf } from "../model/frame";
import { amend, route } from "../state/route";
import { workspace } from "../state/workspace";
import { Field, NumberInput, Select, type Choice } from "../ui/controls";
import { Banner } from "../ui/layout";

export function mapChoices(): string[] {
  return [...workspace.value.maps, ...workspace.value.wargus_maps];
}

export function opponentChoices(stockAis: string[] = []): (readonly [string, string])[] {
  const { players, casebases } = workspace.value;
  return [
    ...[...stockAis, ...players].map((name) => [name, name] as const),
    ["jalad", "the agent, with the bundled cases"],
    ...casebases.map(({ name }) => [`casebase:${name}`, `the agent, with ${name}`] as const),
  ];
}

export function chosenMap(): string {
  return (
    route.value.params.map ??
    (workspace.value.maps.includes("homestead") ? "homestead" : (workspace.value.maps[0] ?? ""))
  );
}

/** What every player starts with. */
export function ResourcesField(props: {
  value: string;
  onChange: (level: string) => void;
}): JSX.Element {
  return (
    <Field label="Resources">
      <Select {...props} choices={["default", "low", "medium", "high", "quick"]} />
    </Field>
  );
}

/** The pairing, and the fields for it. */
export function usePairing(opponents: (readonly [string, string])[]): [Pairing, JSX.Element] {
  const map = chosenMap();
  const [wanted, setOpponent] = useState("");
  const [seed, setSeed] = useState(1);
  const [wantedSlots, setSlots] = useState("");
  const [resources, setResources] = useState("default");
  const { data, error } = useCall("map", { map }, { steady: true });
  const starts = slotsOf(data);
  const sides: Choice[] = starts.flatMap((a) =>
    starts.filter((b) => b !== a).map((b) => [`${a},${b}`, `${a} against ${b}`] as const),
  );
  const slots = sides.find((side) => side[0] === wantedSlots)?.[0] ?? data?.slots.join() ?? "0,1";
  const opponent = (opponents.find(([name]) => name === wanted) ?? opponents[0])?.[0] ?? "";
  return [
    { map, opponent, seed, resources, slots: slots.split(",").map(Number) },
    <>
      <Field label="Map">
        <Select value={map} choices={mapChoices()} onChange={(name) => amend({ map: name })} />
      </Field>
      {error && <Banner kind="warn">{sentence(error)}</Banner>}
      {data?.warnings.map((warning) => (
        <Banner key={warning} kind="warn">
          {sentence(warning)}
        </Banner>
      ))}
      <Field label="Opponent">
        <Select value={opponent} choices={opponents} onChange={setOpponent} />
      </Field>
      <div class="pair">
        <Field label="Slots">
          <Select value={slots} choices={sides} onChange={setSlots} />
        </Field>
        <Field label="Seed">
          <NumberInput value={seed} onChange={setSeed} />
        </Field>
      </div>
      <ResourcesField value={resources} onChange={setResources} />
    </>,
  ];
}
