import { expect, test } from "@playwright/test";
import { readFileSync } from "node:fs";
import type { Participant, Unit } from "../src/api/trace";
import { ordersForClick } from "../src/model/clicks";
import { describeCondition, playerName } from "../src/model/format";
import { readFrame } from "../src/model/frame";
import { seenBy } from "../src/model/presence";
import { rules } from "../src/model/rules";
import { changed, fitted, hasEnemies, lineupOf, withSeat } from "../src/model/seating";
import { colorAt, colorOf } from "../src/model/sides";

const data = JSON.parse(readFileSync(new URL("../../../data/rules.json", import.meta.url), "utf8"));
test.beforeEach(() => rules.load(data));

/** Slot 0 is allied with 1, and at peace with 4. The units are numbered from 0. */
function meadow(...some: [type: string, owner: number, more?: Partial<Unit>][]) {
  const stock = { gold: 0, wood: 0, oil: 0 };
  const frame = readFrame({
    cycle: 1,
    rows: Array(3).fill(".".repeat(30)),
    players: [{ slot: 0, race: "human", stock, supply: 0, demand: 0, allies: [1], at_peace: [4] }],
    units: some.map(([type, owner, more], id) => ({
      id,
      type: `unit-${type}`,
      owner,
      x: 3 * id,
      ...more,
    })),
  });
  return { frame, units: [...frame.units.values()] };
}

test("fog lasts until a line changes it, and leaves earlier frames as they were", () => {
  const farm = { id: 7, type: "unit-farm", owner: 1 };
  const first = readFrame({ cycle: 1, rows: ["...", "..."], units: [farm], fog: [2, 4, 0, 2] });
  const second = readFrame({ cycle: 16, remembered: [] }, first);
  const third = readFrame({ cycle: 31, fog: [1, 3, 2, 2, 0, 1], remembered: [7] }, second);
  expect([...first.fog!]).toEqual([2, 2, 2, 2, 0, 0]);
  expect(second.fog).toBe(first.fog);
  expect([...third.fog!]).toEqual([1, 1, 1, 2, 2, 0]);
  expect(describeCondition(second.units.get(7)!, second)).toEqual([]);
  expect(describeCondition(third.units.get(7)!, third)).toEqual(["as last seen"]);
  expect(readFrame({ cycle: 46, rows: ["...", "..."] }, third).fog).toBeUndefined();
});

test("a right click attacks only an enemy", () => {
  const { frame, units } = meadow(["footman", 0], ["farm", 1], ["farm", 2], ["farm", 4]);
  const kinds = units.slice(1).map((one) => ordersForClick([units[0]], frame, one, one)[0].kind);
  expect(kinds).toEqual(["move", "attack", "move"]);
});

test("an ally's invisible unit shows, and an enemy's does not", () => {
  const unseen = { charms: { invisible: true } };
  const { frame } = meadow(["footman", 1, unseen], ["footman", 2, unseen]);
  expect([...seenBy(0, frame).units.keys()]).toEqual([0]);
});

test("each of eight players has a color of its own in both themes", () => {
  const css = readFileSync(new URL("../src/styles/theme.css", import.meta.url), "utf8");
  for (let allies = 0; allies < 7; allies++) {
    const players: Participant[] = [0, 1, 2, 3, 4, 5, 6, 7].map((slot) => ({
      slot,
      player: "idle",
      ally: slot > 7 - allies,
    }));
    const colors = players.map((_, index) => colorAt(index, players));
    expect(new Set(colors).size).toBe(8);
    for (const name of colors) expect(css.split(`--${name}:`), name).toHaveLength(3);
  }
  const players = [0, 3, 2, 1].map((slot) => ({ slot, player: "idle", ally: slot === 1 }));
  const { frame, units } = meadow(["farm", 0], ["farm", 1], ["farm", 2], ["farm", 3], ["farm", 4]);
  expect(units.map((unit) => colorOf(unit, 0, frame, players)).join()).toBe(
    "ours,ally,theirs-2,theirs,neutral",
  );
});

test("seats keep to the map's slots, and to one slot each", () => {
  const pair = [
    { slot: 0, player: "jalad", team: 1 },
    { slot: 1, player: "idle", team: 2 },
  ];
  const four = withSeat(withSeat(pair, [0, 1, 2, 5], "horde"), [0, 1, 2, 5], "idle");
  expect(lineupOf(four)).toEqual({
    seats: ["0=jalad", "1=idle", "2=horde", "5=idle"],
    teams: "0,2/1,5",
  });
  expect(changed(four, 0, { slot: 5 }).map(({ slot }) => slot)).toEqual([5, 1, 2, 0]);
  expect(fitted(four, [1, 2, 3]).map(({ slot }) => slot)).toEqual([3, 1, 2]);
  const alone = four.map((seat) => ({ ...seat, team: 0 }));
  expect([lineupOf(alone).teams, hasEnemies(alone)]).toEqual(["", true]);
  expect(hasEnemies(four.map((seat) => ({ ...seat, team: 3 })))).toBe(false);
  expect(playerName("casebase:/a/b.db + casebase:/c/d.db + idle")).toBe("b.db + d.db + idle");
});
