// The choice of a map and the other players, which games of the agent and of a person share.

import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { Pairing } from "../api/setup";
import { useCall } from "../api/useCall";
import { sentence } from "../model/format";
import { slotsOf } from "../model/frame";
import { lineupOf } from "../model/seating";
import { amend, route } from "../state/route";
import { workspace } from "../state/workspace";
import { Field, NumberInput, Select, type Choice } from "../ui/controls";
import { Banner } from "../ui/layout";
import { useHandicaps } from "./handicaps";
import { useSeats } from "./seats";

export function mapChoices(): string[] {
  return [...workspace.value.maps, ...workspace.value.wargus_maps];
}

export function opponentChoices(stockAis: string[] = []): (readonly [string, string])[] {
  const { players, models, casebases } = workspace.value;
  return [
    ...[...stockAis, ...players].map((name) => [name, name] as const),
    ["jalad", "the agent, with the bundled cases"],
    ...casebases.map(({ name }) => [`casebase:${name}`, `the agent, with ${name}`] as const),
    ...models.map((name) => [`model:${name}`, `a model of ${name}`] as const),
  ];
}

export function chosenMap(): string {
  return (
    route.value.params.map ??
    (workspace.value.maps.includes("homestead") ? "homestead" : (workspace.value.maps[0] ?? ""))
  );
}

/** While a form for several maps is shown, the maps that it has. */
const tickedMaps = signal<string[] | undefined>(undefined);

export function chosenMaps(): string[] {
  return tickedMaps.value ?? [chosenMap()];
}

/** Makes it the one map of whatever form is shown. */
export function chooseMap(map: string): void {
  amend({ map });
  if (tickedMaps.value) tickedMaps.value = [map];
}

/** The maps of a form for several, which the maps' cards show and change too. */
export function useTickedMaps(given: string[]): [string[], (maps: string[]) => void] {
  const [first] = useState(given);
  useLayoutEffect(() => {
    tickedMaps.value = first;
    return () => void (tickedMaps.value = undefined);
  }, [first]);
  const tick = (maps: string[]): void => {
    tickedMaps.value = maps;
    if (maps[0] && !maps.includes(chosenMap())) amend({ map: maps[0] });
  };
  return [tickedMaps.value ?? first, tick];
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

/** The pairing of `player`, whether a game can be played so, and the fields for it. */
export function usePairing(
  player: "jalad" | "human",
  opponents: (readonly [string, string])[],
): { pairing: Pairing; sound: boolean; fields: JSX.Element } {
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
  const two = slots.split(",").map(Number);
  const pair = two.map((slot, index) => ({
    slot,
    player: index ? opponent : player,
    team: index + 1,
  }));
  const {
    seats,
    sound,
    fields: seatFields,
  } = useSeats({ slots: starts, pair, players: opponents });
  const [handicaps, handicapFields] = useHandicaps();
  const who = seats ? lineupOf(seats) : { opponent, slots: two };
  const fields = (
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
      {!seats && (
        <div class="pair wide-first">
          <Field label="Opponent">
            <Select value={opponent} choices={opponents} onChange={setOpponent} />
          </Field>
          <Field label="Slots">
            <Select value={slots} choices={sides} onChange={setSlots} />
          </Field>
        </div>
      )}
      {seatFields}
      <div class="pair">
        <ResourcesField value={resources} onChange={setResources} />
        <Field label="Seed">
          <NumberInput value={seed} onChange={setSeed} />
        </Field>
      </div>
      {handicapFields}
    </>
  );
  return { pairing: { map, seed, resources, ...who, ...handicaps }, sound, fields };
}
