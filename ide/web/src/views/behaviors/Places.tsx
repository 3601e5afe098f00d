import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { StepPlace } from "../../api/calls";
import { useCall } from "../../api/useCall";
import { count, describeTile } from "../../model/format";
import { caseBase } from "../../state/workspace";
import { Failed } from "../../ui/layout";
import { SketchedMap, WithStandpoint, type Item, type Standpoint } from "../sketches";

const verbColors: Record<string, string> = { build: "order-build", attack: "order-fight" };

function itemOf(place: StepPlace, index: number): Item {
  const { step, verb, route = [], wall = [] } = place;
  const via = route.slice(1, -1).map(describeTile).join("; ");
  return {
    color: verbColors[verb] ?? "accent",
    at: place,
    label: String(index + 1),
    line: route,
    dashed: true,
    tiles: wall,
    text: (
      <>
        <b>{index + 1}</b> <code>{step}</code>
        {via && <small class="muted">By way of {via}</small>}
        {wall.length > 0 && <small class="muted">{count(wall.length, "tile")} to close</small>}
      </>
    ),
    detail: describeTile(place),
  };
}

/** Where a behavior's steps would take place on a map. `text` has no errors, if there is one yet. */
export function Places({ text }: { text?: string }): JSX.Element {
  return (
    <WithStandpoint>
      {(standpoint) => <Picture standpoint={standpoint} text={text} />}
    </WithStandpoint>
  );
}

function Picture({ standpoint, text }: { standpoint: Standpoint; text?: string }): JSX.Element {
  const { map, slot } = standpoint;
  const { data, error } = useCall(
    "map/places",
    text === undefined ? null : { casebase: caseBase.value, text, map, slot },
  );
  const items = useMemo(() => data?.places.map(itemOf) ?? [], [data]);
  if (error) return <Failed title="Its places cannot be shown" error={error} />;
  const note =
    text === undefined
      ? "The places appear once the text has no errors."
      : data?.places.length === 0
        ? "No step has a place, such as “at choke” or “to left_flank”."
        : undefined;
  return (
    <SketchedMap standpoint={standpoint} label="Places of the steps" items={items} note={note} />
  );
}
