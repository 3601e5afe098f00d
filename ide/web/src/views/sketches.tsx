// A map at its start with marks on it, which the terrain and a behavior's places share.

import { computed } from "@preact/signals";
import { Fragment, type ComponentChildren, type JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { FrameLine } from "../api/trace";
import { useCall } from "../api/useCall";
import { Camera } from "../map/camera";
import { MapView } from "../map/MapView";
import type { Mark } from "../map/sketch";
import { readFrame, slotsOf } from "../model/frame";
import { amend, route } from "../state/route";
import { Select } from "../ui/controls";
import { Failed, Loading } from "../ui/layout";
import { chooseMap, chosenMap, mapChoices } from "./pairing";

/** A map, and the slot that it is seen from. */
export interface Standpoint {
  map: string;
  slot: number;
  start: FrameLine;
}

/** The choice of a map and a slot. What it holds begins anew with each choice. */
export function WithStandpoint({
  children,
}: {
  children: (standpoint: Standpoint) => ComponentChildren;
}): JSX.Element {
  const map = chosenMap();
  const { data, error, fresh } = useCall("map", { map }, { steady: true });
  const slots = slotsOf(data);
  const slot = slots.find((one) => String(one) === route.value.params.slot) ?? slots[0] ?? 0;
  return (
    <>
      <div class="row tight standpoint">
        <Select label="Shown map" value={map} choices={mapChoices()} onChange={chooseMap} />
        <Select
          label="Seen from"
          value={String(slot)}
          choices={slots.map((one) => [String(one), `From slot ${one}`] as const)}
          onChange={(one) => amend({ slot: one })}
        />
      </div>
      {fresh && data ? (
        <Fragment key={`${map} ${slot}`}>{children({ map, slot, start: data })}</Fragment>
      ) : fresh && error ? (
        <Failed title="This map cannot be opened" error={error} />
      ) : (
        <Loading what={`Opening ${map}`} />
      )}
    </>
  );
}

export interface Item extends Mark {
  text: ComponentChildren;
  detail: string;
}

interface Props {
  standpoint: Standpoint;
  label: string;
  regions?: number[][];
  items: Item[];
  /** It stands above the list. */
  note?: string;
}

/** The marks on the map, and as a list. The one that is pointed at or has the focus stands out. */
export function SketchedMap({
  standpoint: { start, slot },
  label,
  regions,
  items,
  note,
}: Props): JSX.Element {
  const camera = useMemo(() => new Camera(), []);
  const frame = useMemo(() => readFrame(start), [start]);
  const [chosen, choose] = useState(-1);
  const scene = useMemo(
    () =>
      computed(() => ({
        frame,
        blend: 0,
        slot,
        sketch: { regions, marks: items, chosen: items[chosen] },
      })),
    [frame, slot, regions, items, chosen],
  );
  return (
    <div class="sketch">
      <div class="fill">
        <MapView scene={scene} camera={camera} label={label} />
      </div>
      <div class="scroll">
        {note && <p class="muted">{note}</p>}
        <ul aria-label={label}>
          {items.map(({ color, text, detail }, index) => (
            <li
              key={index}
              class="list-row"
              tabIndex={0}
              onPointerEnter={() => choose(index)}
              onPointerLeave={() => choose(-1)}
              onFocus={() => choose(index)}
              onBlur={() => choose(-1)}
            >
              <i class="dot" style={{ background: `var(--${color})` }} />
              <span class="grow">{text}</span>
              <small class="muted">{detail}</small>
            </li>
          ))}
        </ul>
      </div>
    </div>
  );
}
