import { button, clickMap, panel, visit } from "./gestures";
import { expect, test } from "./ide";
import { Player } from "./player";

test("play by mouse, annotate, learn, and see the agent do on another map what was shown", async ({
  page,
  ide,
}) => {
  await ide.open(page, "demonstrate");
  const player = new Player(page);
  await player.begin("towers");
  await player.opening();
  await player.mine();

  // Two watch towers and no soldier: nothing that the agent would do of its own accord.
  await player.setGoal("have tower");
  await player.untilGold(1500);
  await clickMap(player.map, 10, 10);
  await button(page, "Peasant").click();
  await player.until(() => expect(button(page, "1 idle")).toBeVisible());
  for (const y of [13, 17]) {
    await player.pickIdleWorker();
    await player.build("Watch tower", 17, y);
    await player.untilIdle("Watch tower", 17, y);
  }
  await player.finish();

  await button(page, /^Accept \d+ suggestions/).click();
  await expect(panel(page, "Cases")).toContainText(/for have\(2, tower\) \{.*build tower/);
  await button(page, "Learn").click();
  await button(page.getByRole("dialog"), "Learn").click();
  await expect(page.getByLabel("Case base", { exact: true })).toHaveValue("towers.db");

  await visit(page, "Home");
  await page.getByRole("button", { name: /two-fords/ }).click();
  await page.getByLabel("Opponent").selectOption("idle");
  await page.getByLabel("Slots").selectOption("1 against 0");
  await button(page, "Start paused").click();
  await button(page, "Breakpoints").click();
  await page.getByLabel("Kind of breakpoint").selectOption("cycle");
  await page.getByLabel("Break on").fill("9000");
  await button(page, "Add").click();
  await button(page, "Close").click();
  await button(page, "Continue").click();
  await expect(page.getByRole("note")).toContainText("the game has reached cycle 9000");

  await page.keyboard.press("Escape");
  await panel(page, "Why")
    .getByRole("button", { name: /Build watch tower/ })
    .first()
    .click();
  await expect(panel(page, "Why")).toContainText(/for have\(2, tower\).*Learned from towers/);

  // It was shown humans, and has played orcs.
  const trace = await page.getByLabel("Trace", { exact: true }).inputValue();
  const [last] = await ide.call("traces/frames", { trace, from: 600, count: 1 });
  const own = last.units
    .filter((unit: { owner: number }) => unit.owner === 1)
    .map((unit: { type: string }) => unit.type);
  const count = (type: string) => own.filter((one: string) => one === type).length;
  expect(
    ["unit-great-hall", "unit-orc-watch-tower", "unit-peon", "unit-orc-barracks"].map(count),
  ).toEqual([1, 2, 4, 0]);
});
