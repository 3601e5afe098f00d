import { expect, test } from "@playwright/test";
import { readFileSync } from "node:fs";
import type { Player, Unit } from "../src/api/trace";
import { ordersForClick } from "../src/model/clicks";
import { commandsFor } from "../src/model/commands";
import { readFrame } from "../src/model/frame";
import { isInside, seenBy } from "../src/model/presence";
import { rules } from "../src/model/rules";

const data = JSON.parse(readFileSync(new URL("../../../data/rules.json", import.meta.url), "utf8"));
test.beforeEach(() => rules.load(data));

const stock = { gold: 0, wood: 0, oil: 0 };
const me: Player = { slot: 0, race: "human", stock, supply: 9, demand: 0 };

/** The units are numbered from 0. Land ends at x = 1. */
function shore(...some: [type: string, x: number, more?: Partial<Unit>][]) {
  const frame = readFrame({
    cycle: 1,
    rows: Array(3).fill("..c".padEnd(30, "~")),
    units: some.map(([type, x, more], id) => ({ id, type: `unit-${type}`, owner: 0, x, ...more })),
  });
  return { frame, units: [...frame.units.values()] };
}

function commandsOf(type: string, researched: string[] = [], building = false) {
  const { frame, units } = shore([type, 0]);
  return commandsFor(units, frame, { ...me, researched }, building);
}
const labelsOf = (type: string, researched?: string[]) =>
  commandsOf(type, researched).map(({ label }) => label);

test("research brings spells and elite types, and every command has its own key", () => {
  expect(labelsOf("mage")).toEqual(["Move", "Stop", "Attack", "Fireball"]);
  expect(labelsOf("human-barracks")).toContain("Knight");
  expect(labelsOf("human-barracks", ["upgrade-paladin"])).not.toContain("Knight");
  const types: { name: string; kind: string }[] = data.types;
  const spells = types.filter((type) => type.kind === "upgrade").map(({ name }) => name);
  for (const name of types.map((type) => type.name.replace("unit-", ""))) {
    for (const commands of [commandsOf(name, [], true), commandsOf(name, spells)])
      expect(new Set(commands.map(({ key }) => key || undefined)).size, name).toBe(commands.length);
  }
});

test("rules without spells and traits offer no spell and hide nothing", () => {
  rules.load({ roles: data.roles, types: data.types });
  expect(labelsOf("mage")).toEqual(["Move", "Stop", "Attack"]);
  expect(seenBy(0, shore(["orc-submarine", 9, { owner: 1 }]).frame).units.size).toBe(1);
});

test("a ship fetches its passengers unless it is full", () => {
  const click = (aboard: number) => {
    const passengers = Array<[string, number]>(aboard).fill(["footman", 5]);
    const { frame, units } = shore(["human-transport", 5], ["peasant", 0], ...passengers);
    return ordersForClick(units.slice(0, 2), frame, { x: 5, y: 0 }, units[0]);
  };
  const board = { kind: "board", actors: [1], target: 0 };
  expect(click(5)).toEqual([{ kind: "follow", actors: [0], target: 1, queued: true }, board]);
  expect(click(6)).toEqual([board]);
});

test("a tanker hauls from a platform, mines no gold, and is not inside a patch", () => {
  const { frame, units } = shore(
    ["human-oil-tanker", 5],
    ["oil-patch", 5, { id: -1, owner: 15 }],
    ["human-oil-platform", 12],
    ["gold-mine", 0, { owner: 15 }],
  );
  const [tanker, ...sources] = units;
  expect(sources.map((one) => ordersForClick([tanker], frame, one, one)[0].kind)).toEqual([
    "build",
    "harvest",
    "move",
  ]);
  expect(isInside(tanker, frame)).toBe(false);
});

test("a finished detector shows a submarine, and nothing shows an invisible ship's load", () => {
  const seen = (x: number, more?: Partial<Unit>) => [
    ...seenBy(
      0,
      shore(
        ["human-watch-tower", 0, more],
        ["orc-submarine", x, { owner: 1 }],
        ["orc-transport", 3, { owner: 1, charms: { invisible: true } }],
        ["grunt", 3, { owner: 1 }],
      ).frame,
    ).units.keys(),
  ];
  const farthest = 1 + rules.type("unit-human-watch-tower").sight;
  expect(seen(farthest)).toEqual([0, 1]);
  expect(seen(farthest + 1)).toEqual([0]);
  expect(seen(farthest, { activity: "constructing" })).toEqual([0]);
});
