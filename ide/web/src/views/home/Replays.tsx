import { FileInput } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { once, useCall } from "../../api/useCall";
import { moment, sentence } from "../../model/format";
import { attempt } from "../../state/notices";
import { workspace } from "../../state/workspace";
import { Button, Select } from "../../ui/controls";
import { Banner } from "../../ui/layout";
import { mapChoices } from "../pairing";

const slots = Array.from(
  { length: 8 },
  (_, slot) => [String(slot), `Learn from slot ${slot}`] as const,
);

/** Wargus's logs and saved games, in the workspace and in the engine's own folder. */
export function Replays(): JSX.Element {
  const { replays, stratagus } = workspace.value;
  const { data, error } = useCall("replays/logs", {});
  const [map, setMap] = useState("");
  const [slot, setSlot] = useState("");
  const row = (
    name: string,
    source: { replay: string } | { log: string },
    time?: number,
  ): JSX.Element => (
    <li key={name} class="row">
      <span class="grow clip">{name}</span>
      {time && <span class="muted nowrap">{moment(time)}</span>}
      <Button
        label="Import"
        icon={FileInput}
        hint="Play it back on Stratagus, and make a demonstration of it"
        disabled={!stratagus}
        onClick={() =>
          attempt(() =>
            once("replays/import", {
              ...source,
              map: map || undefined,
              slot: slot ? Number(slot) : undefined,
            }),
          )
        }
      />
    </li>
  );
  return (
    <div class="scroll replays">
      {!stratagus && (
        <Banner kind="warn">
          A replay is played back on Stratagus, which is not set up. See docs/wargus.md.
        </Banner>
      )}
      <div class="row padded">
        <Select
          label="Map of the replay"
          value={map}
          choices={[["", "On the map that it names"], ...mapChoices()]}
          onChange={setMap}
        />
        <Select
          label="Player of the replay"
          value={slot}
          choices={[["", "Learn from whoever recorded it"], ...slots]}
          onChange={setSlot}
        />
      </div>
      <h3>In the workspace</h3>
      <ul class="rows" aria-label="Replays in the workspace">
        {replays.map((replay) => row(replay, { replay }))}
        {replays.length === 0 && <li class="muted">None. Drop a .log or a saved game here.</li>}
      </ul>
      <h3>
        Logged by Wargus <code class="muted">{data?.folder}</code>
      </h3>
      <ul class="rows" aria-label="Logged by Wargus">
        {error && <li class="bad">{sentence(error)}</li>}
        {data?.logs
          .toSorted((a, b) => b.modified - a.modified)
          .map(({ name, modified }) => row(name, { log: name }, modified))}
        {data?.logs.length === 0 && (
          <li class="muted">None yet. Wargus logs each game that you play.</li>
        )}
      </ul>
    </div>
  );
}
