import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Terrain } from "../../api/calls";
import { useCall } from "../../api/useCall";
import { count, describeTile } from "../../model/format";
import { Failed } from "../../ui/layout";
import { SketchedMap, type Item, type Standpoint } from "../sketches";

function itemsOf({ chokes, bases }: Terrain, slot: number): Item[] {
  const { way = [], anchors = [] } = bases.find((base) => base.slot === slot) ?? {};
  return [
    {
      color: "accent",
      line: way,
      dashed: true,
      text: "Way to the enemy",
      detail: way.length ? count(way.length, "tile") : "none",
    },
    ...anchors.map((anchor) => ({
      color: "map-selected",
      at: anchor,
      label: anchor.place,
      text: <code>{anchor.place}</code>,
      detail: describeTile(anchor),
    })),
    ...chokes.map(({ center, ends, width }) => ({
      color: "order-fight",
      line: ends,
      text: `Choke, ${width} wide`,
      detail: describeTile(center),
    })),
  ];
}

/** A map as the agent divides it, and the places that behaviors can name on it. */
export function TerrainAnalysis({ standpoint }: { standpoint: Standpoint }): JSX.Element {
  const { map, slot } = standpoint;
  const { data, error } = useCall("map/terrain", { map }, { steady: true });
  const items = useMemo(() => (data ? itemsOf(data, slot) : []), [data, slot]);
  if (error) return <Failed title="This map cannot be analyzed" error={error} />;
  return (
    <SketchedMap
      standpoint={standpoint}
      label="Terrain"
      regions={data?.region_rows}
      items={items}
      note={
        data &&
        `${count(data.regions.length, "region")}, each in its own tint, and ${count(data.chokes.length, "choke point")}.`
      }
    />
  );
}
