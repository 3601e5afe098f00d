import type { Page } from "@playwright/test";
import {
  boxSelect,
  button,
  clickMap,
  colorAt,
  enter,
  goToCycle,
  panel,
  pixel,
  replaceText,
  visit,
} from "./gestures";
import { expect, test, type Ide } from "./ide";
import { Player } from "./player";

/** Land up to x = 11 with a wall at 3, 14, a strait, and land again from x = 26. */
async function playTheStrait(page: Page, ide: Ide, units: [string, number, number, number][]) {
  ide.write("strait.smp", 'DefinePlayerTypes("person", "computer")\nPresentMap("s", 2, 32, 32, 1)');
  ide.write(
    "strait.sms",
    `SetPlayerData(0, "RaceName", "human")
SetPlayerData(1, "RaceName", "orc")
for _, resource in ipairs({"gold", "wood", "oil"}) do SetPlayerData(0, "Resources", resource, 5000) end
LoadTileModels("scripts/tilesets/summer.lua")
for y = 0, 31 do for x = 0, 31 do
  SetTile((x == 12 or x == 25) and 0x290 or (x > 12 and x < 25) and 0x10 or 0x50, x, y, 0)
end end
SetTile(0x90, 3, 14, 40)
SetResourcesHeld(CreateUnit("unit-oil-patch", 15, {19, 2}), 50000)
CreateUnit("unit-pig-farm", 1, {29, 29})
${units.map(([type, slot, x, y]) => `CreateUnit("unit-${type}", ${slot}, {${x}, ${y}})`).join("\n")}`,
  );
  const setting = {
    map: "strait.smp",
    opponent: "idle",
    name: "strait",
    paused: true,
    speed: 6400,
  };
  const { trace } = await ide.call("games/demonstrate", setting);
  await ide.open(page, "demonstrate", { trace });
  return new Player(page);
}

test("a person builds on the shore, hauls oil, and ferries soldiers", async ({ page, ide }) => {
  const player = await playTheStrait(page, ide, [
    ["peasant", 0, 10, 5],
    ["elven-lumber-mill", 0, 2, 2],
    ["farm", 0, 2, 6],
    ["farm", 0, 2, 9],
    ["footman", 0, 8, 12],
    ["archer", 0, 9, 12],
    ["human-transport", 0, 17, 12],
  ]);
  const { map, selection } = player;
  const previewFits = async (x: number, y: number) => {
    await page.mouse.move(...(await pixel(map, x, y)));
    const [red, green] = await colorAt(map, x - 1.2, y);
    return green > red;
  };
  await clickMap(map, 10.5, 5.5);
  await button(page, "Build").click();
  await button(page, "Shipyard").click();
  await expect.poll(() => previewFits(12.5, 5.5)).toBe(false); // It would touch land.
  await expect.poll(() => previewFits(14.5, 5.5)).toBe(false); // It would miss the coast.
  await expect.poll(() => previewFits(13.5, 5.5)).toBe(true);
  await clickMap(map, 13.5, 5.5);

  await boxSelect(map, [7.5, 11.5], [10.5, 13.5]);
  await clickMap(map, 18, 13, "right");
  await player.untilIdle("Shipyard", 13.5, 5.5);
  await button(page, "Oil tanker").click();
  await boxSelect(map, [11, 9], [20, 16]);
  await expect(selection).toContainText(/Transport.*2 of 6 aboard/);
  await button(page, "Unload this archer").click();
  await player.until(() => expect(button(page, "2 idle")).toBeVisible());
  await expect(selection).toContainText("1 of 6 aboard");
  await clickMap(map, 27.5, 12.5, "right");
  await player.until(() => expect(selection).toContainText("0 of 6 aboard"));
  await boxSelect(map, [26.1, 8], [30, 17]);
  await expect(selection).toContainText("Footman");

  await boxSelect(map, [12.2, 0.5], [18, 9.9]);
  await expect(selection).toContainText("Oil tanker");
  await clickMap(map, 21.5, 4.5, "right");
  await player.until(() =>
    expect(page.locator(".holdings")).toContainText(/(?!5,0)[5-9],\d00 oil/),
  );
  await clickMap(map, 21.5, 2.5);
  await expect(selection).toContainText(/Oil platform.*4\d,\d00 oil left/);
});

test("a person casts, breaks walls, and cannot see a submarine", async ({ page, ide }) => {
  const player = await playTheStrait(page, ide, [
    ["mage", 0, 8, 5],
    ["mage-tower", 0, 2, 2],
    ["footman", 0, 6, 8],
    ["knight", 0, 2, 12],
    ["dwarves", 0, 9, 17],
    ["balloon", 0, 0, 8],
    ["orc-submarine", 1, 22, 8],
  ]);
  const { map, selection } = player;
  const [land, wall] = [await colorAt(map, 5.2, 14.2), await colorAt(map, 3.2, 14.2)];
  expect(wall).not.toEqual(land);
  await clickMap(map, 23, 9);
  await expect(selection).toContainText("Click a unit");
  await clickMap(map, 1, 9);
  await clickMap(map, 18.5, 8.5, "right");
  await clickMap(map, 2.5, 12.5);
  await clickMap(map, 3.5, 14.5, "right");
  await clickMap(map, 3.5, 3.5);
  await button(page, "Slow").click();
  await clickMap(map, 8.5, 5.5);
  await expect(selection).toContainText("84 mana");
  await expect(button(page, "Fireball")).toHaveAttribute("title", "Not enough mana");
  await expect(button(page, "Slow")).toBeHidden();
  await player.until(() => expect(button(page, "Slow")).toContainText("50 mana"));
  await expect.poll(() => colorAt(map, 3.2, 14.2)).toEqual(land);

  await button(page, "Auto-cast fireball").click();
  await expect(button(page, "Auto-cast fireball")).toHaveAttribute("aria-pressed", "true");
  await button(page, "Auto-cast fireball").click();
  await expect(button(page, "Auto-cast fireball")).toHaveAttribute("aria-pressed", "false");
  await player.setGoal("use slow");
  await button(page, "Slow").click();
  await clickMap(map, 6.5, 8.5);
  await clickMap(map, 23, 9);
  await expect(selection).toContainText("Submarine");
  await clickMap(map, 9.5, 17.5);
  await page.keyboard.press("D");
  await page.getByLabel("Game speed").selectOption("4×");
  await clickMap(map, 6.5, 8.5);
  await player.until(() => expect(selection).toContainText(/Footman.*slow/));
  await clickMap(map, 9.5, 17.5);
  await expect(selection).toContainText("Click a unit");

  await player.finish();
  const orders = page.getByRole("listbox").getByRole("option");
  await button(page, "Hide orders that came to nothing").click();
  await expect(orders).toContainText([
    "Attack the wall at 3, 14",
    "Research slow",
    "Auto-cast fireball",
    "Stop auto-casting fireball",
    /Cast slow on #\d+use\(spell-slow\)/,
    "Demolish",
  ]);
  await visit(page, "Timeline");
  await goToCycle(page, 1);
  const replay = page.getByRole("img", { name: "Map", exact: true });
  await expect(replay).toHaveAttribute("data-cycle", "1");
  await clickMap(replay, 23, 9);
  await expect(panel(page, "Why")).toContainText(/Submarine.*Hidden from its enemies/);
});

test("the navy's orders show their labels, and take the new goals", async ({ page, ide }) => {
  ide.copyDemonstration("navy.jsonl.zst");
  await ide.open(page, "annotate", { trace: "navy.jsonl.zst" });
  const orders = page.getByRole("listbox").getByRole("option");
  const hauling = orders.filter({ hasText: "Haul oil" }).first();
  await orders.first().hover();
  await expect(async () => {
    await page.mouse.wheel(0, 300);
    await expect(hauling).toContainText("gather(oil, 5)", { timeout: 50 });
  }).toPass({ intervals: [0] });
  await hauling.click();
  for (const goal of ["fleet 2", "shell", "use bloodlust"]) await enter(page, "Label", goal);
  await expect(orders.and(page.locator("[aria-selected=true]")).locator(".chip")).toHaveText([
    "gather(oil, 5)",
    "fleet(2)",
    "shell",
    "use(spell-bloodlust)",
  ]);
  await expect(page.locator('datalist option[value="gather(oil, workers)"]')).toBeAttached();
});

test("the timeline plots oil, and the fleets of a game that has any", async ({ page, ide }) => {
  const legend = (lane: string) => page.getByText(lane, { exact: true }).locator("+ .legend");
  ide.copyDemonstration("navy.jsonl.zst");
  await ide.open(page, "timeline", { trace: "navy.jsonl.zst" });
  await goToCycle(page, 1);
  await expect(legend("Fleet")).toHaveText("0 ours0 theirs");
  await goToCycle(page, 24001);
  await expect(legend("Fleet")).toContainText("6 ours");
  await expect(legend("Resources")).toContainText("7,900 oil");

  ide.copyDemonstration("soldier-rush.jsonl.zst");
  await ide.open(page, "timeline", { trace: "soldier-rush.jsonl.zst" });
  await expect(legend("Army")).toBeVisible();
  await expect(legend("Fleet")).toBeHidden();
});

test("the editor highlights, completes and saves the new steps", async ({ page, ide }) => {
  const text = `behavior plan for win {
  breach
  autocast spell-healing
  attack all with 6 army ferry 2 escort 1
  cast spell-bloodlust
}
`;
  ide.addCases("sea.db", "behavior plan for win { hold }");
  await ide.open(page, "behaviors", { casebase: "sea.db", behavior: "plan" });
  const editor = page.locator(".cm-content[contenteditable=true]");
  await replaceText(editor, text.replace("spell-bloodlust", ""));
  await page.keyboard.press("ArrowUp");
  await page.keyboard.press("ArrowUp");
  await page.keyboard.press("End");
  await page.keyboard.type("bloodl");
  await page.getByRole("option", { name: "spell-bloodlust" }).click();
  await expect(editor.locator(".code-verb")).toHaveText(["breach", "autocast", "attack", "cast"]);
  await expect(editor.locator(".code-keyword")).toContainText(["ferry", "escort"]);
  await page.keyboard.press("Control+S");
  await expect
    .poll(async () => (await ide.call("behaviors/open", { casebase: "sea.db", name: "plan" })).text)
    .toBe(text);
});
