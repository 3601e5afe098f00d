// The IDE with the real engine. These run if JALAD_STRATAGUS and JALAD_WARGUS_DATA are set.

import { copyFileSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { button, goToCycle, openTab, panel, startWithBreakpoints } from "./gestures";
import { expect, strategy, test } from "./ide";

test.skip(!process.env.JALAD_STRATAGUS, "JALAD_STRATAGUS is not set");

test("a game on Stratagus stops at breakpoints, goes on with an edit, and is resumed", async ({
  page,
  ide,
}) => {
  ide.addCases("timid.db", strategy(2));
  await ide.open(page);
  await page.getByLabel("Engine").selectOption("stratagus");
  await page.getByLabel("Opponent").selectOption("wc2-land-attack");
  await startWithBreakpoints(page, ["goal", "army"], ["cycle", "8:00"]);
  await button(page, "Continue").click();
  await expect(page.getByRole("note")).toContainText("the goal army(30) begins");
  await button(page, "Continue").click();
  await expect(page.getByRole("note")).toContainText("has reached 8:00");

  ide.addCases("timid.db", strategy(3));
  await page.reload();
  await button(page, "Go on with the edit").click();
  await expect(page.getByLabel("Trace", { exact: true })).toHaveValue(/resumed/);
  await button(page, "Stop").click();
  await expect(button(page, "Resume from here")).toBeVisible();

  ide.addCases("timid.db", strategy(30));
  await goToCycle(page, 8000);
  await button(page, "Resume from here").click();
  await expect(panel(page, "Comparison")).toContainText(
    /This game: .*largest army \d\d.*with changes to soldiers/,
    { timeout: 120_000 },
  );
  const trace = await page.getByLabel("Trace", { exact: true }).inputValue();
  expect((await ide.call("traces/log", { trace })).header.engine).toContain("Stratagus");
});

test("a what-if on Stratagus shows that a fix turns a loss", async ({ page, ide }) => {
  ide.addCases("timid.db", strategy(2));
  const trace = await ide.play("timid.db", { engine: "stratagus", opponent: "knight-rush" });
  await ide.open(page, "failures", { trace });
  await page
    .getByRole("button", { name: /steps cannot meet its goal/ })
    .first()
    .click();
  await button(page, "What if").click();
  await expect(page.getByRole("article", { name: "Add what its goal lacks" })).toContainText(
    /With it, it wins [4-8] of 8/,
    { timeout: 170_000 },
  );
  await expect(panel(page, "Finding")).toContainText("Without a fix it wins 0 of 8");
});

test("a tournament on Stratagus against a stock AI leads to its games", async ({ page, ide }) => {
  ide.addCases("mine.db", strategy(30));
  await ide.open(page);
  await openTab(page, "Tournament");
  await page.getByLabel("Engine").selectOption("stratagus");
  const opponents = page.getByRole("group", { name: "Opponents" });
  await opponents.getByRole("checkbox", { name: "wc2-land-attack", exact: true }).check();
  for (const name of ["soldier-rush", "ranged-siege"])
    await opponents.getByRole("checkbox", { name, exact: true }).uncheck();
  await page.getByLabel("Seeds").fill("1");
  await button(page, "Start tournament").click();
  await panel(page, "Jobs")
    .getByRole("link", { name: /against wc2-land-attack \d of 2/ })
    .click({ timeout: 120_000 });
  await expect(panel(page, "Runs")).toContainText("mine.db on stratagus");
  await page.getByRole("table", { name: "Games of the run" }).getByRole("link").first().click();
  await expect(page.getByRole("treeitem").first()).toContainText("achieve win");
});

test("a replay is imported from a chosen file and from the engine's logs", async ({
  page,
  ide,
}) => {
  const logs = join(ide.folder, ".home/.stratagus/wc2/logs");
  mkdirSync(logs, { recursive: true });
  const log = join(logs, "yesterday.log");
  ide.opening("play", "--engine", "stratagus", "--replay", log);
  copyFileSync(log, join(ide.folder, ".home/chosen.log"));
  await ide.open(page);
  await page.getByLabel("Files to add").setInputFiles(join(ide.folder, ".home/chosen.log"));
  const jobs = panel(page, "Jobs");
  await expect(jobs).toContainText(/Import of chosen.log.*(\d+) of its \1 orders ran/);

  await button(page.getByRole("list", { name: "Logged by Wargus" }), "Import").click();
  await jobs.getByRole("link", { name: "Import of yesterday.log" }).click();
  await expect(panel(page, "Orders")).toContainText("Build town hall");

  ide.write("broken.log", "This is no replay.");
  await ide.open(page, "home", { tab: "Replays" });
  await page.reload();
  await button(page.getByRole("listitem").filter({ hasText: "broken.log" }), "Import").click();
  await expect(page.getByRole("alert")).toContainText("not a Wargus replay");
});
