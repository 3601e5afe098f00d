import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { button, notice, panel } from "./gestures";
import { expect, strategy, test } from "./ide";

test("the first visit leads through the bundled example, and the second does not", async ({
  page,
  ide,
}) => {
  await page.goto(ide.url);
  expect(page.url()).not.toContain(ide.token);
  await button(page, "Take the tour").click();
  await expect(panel(page, "Cases")).toContainText("behavior soldier-rush/win");
  await button(page, "See the cases").click();
  await expect(panel(page, "Editor")).toContainText("for win");
  await button(page, "Let the agent play").click();
  await expect(page.getByRole("treeitem").first()).toContainText("achieve win");
  await expect(panel(page, "Map")).toContainText("playing");
  await expect(page.getByLabel("Game speed")).toHaveValue("400");
  await button(page, "See how it ends").click();
  await expect(panel(page, "Finding").getByRole("article").first()).toContainText("Apply");
  await button(page, "Apply the first fix, and play again").click();
  await expect(panel(page, "Comparison")).toContainText(/This game: win .*The other: loss/);
  await button(page, "Now show it yours").click();
  await expect(button(page, "Play")).toBeVisible();
  await page.reload();
  await expect(button(page, "Play")).toBeVisible();
  await expect(page.getByRole("complementary", { name: "Tour" })).toHaveCount(0);
});

test("a tournament shows its progress, and can be cancelled", async ({ page, ide }) => {
  ide.addCases("mine.db", strategy(30));
  await ide.open(page);
  await page.getByRole("tab", { name: "Tournament" }).click();
  await page.getByLabel("Seeds").fill("1000");
  await button(page, "Start tournament").click();
  const jobs = panel(page, "Jobs");
  await expect(jobs).toContainText(/[1-9]\d* of 4000.*Won \d+ of [1-9]/);
  await button(jobs, "Cancel").click();
  await expect(jobs).toContainText("cancelled");
  // Games run side by side, so the first need not be among those that have ended.
  const finished = panel(page, "Traces").getByRole("link", { name: /\d{4}-homestead/ });
  await expect(finished.first()).toBeVisible();
  await expect(panel(page, "Traces")).not.toContainText("broke off");
});

test("keys switch the view and the theme, and list themselves", async ({ page, ide }) => {
  await ide.open(page);
  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  await expect(panel(page, "Traces")).toBeVisible();
  const light = await background();
  await page.keyboard.press("Shift+D");
  await page.reload();
  await expect(button(page, "Light theme")).toBeVisible();
  expect(await background()).not.toBe(light);
  await page.keyboard.press("Alt+6");
  await expect(page.getByText("No case base yet")).toBeVisible();
  await page.keyboard.press("?");
  await expect(page.getByRole("dialog")).toContainText("Go to Timeline");
});

test("a person's game goes on after a reload, against the agent too", async ({ page, ide }) => {
  await ide.open(page, "demonstrate");
  await page.getByLabel("Opponent").selectOption("jalad");
  await button(page, "Play").click();
  const map = page.getByRole("img", { name: "Battlefield" });
  await expect(map).toHaveAttribute("data-view");
  const home = await map.getAttribute("data-view");
  await page.getByRole("img", { name: "Minimap" }).click({ position: { x: 200, y: 200 } });
  await expect(map).not.toHaveAttribute("data-view", home!);
  await page.keyboard.press("Space");
  await expect(page.getByRole("timer")).not.toHaveText("0:00");
  // The list of jobs, which says that a game is on, can be the last answer to arrive.
  await page.route("**/api/jobs", (route) => setTimeout(() => void route.continue(), 1000));
  await page.reload();
  await expect(page.getByRole("timer")).toHaveText(/0:(0[1-9]|[1-5]\d)/);
});

test("a league rates scripts and case bases", async ({ page, ide }) => {
  ide.addCases("mine.db", strategy(30));
  await ide.open(page);
  await page.getByRole("tab", { name: "League" }).click();
  for (const name of ["ranged-siege", "tower-defense", "knight-rush"])
    await page.getByRole("checkbox", { name }).uncheck();
  for (const name of ["idle", "the agent, with mine.db"])
    await page.getByRole("checkbox", { name }).check();
  await page.getByRole("spinbutton", { name: "Seeds" }).fill("1");
  await button(page, "Start league").click();
  const rows = page.getByRole("table", { name: "League" }).getByRole("row");
  await expect(rows.last()).toHaveText(/^idle\d+ ?\d+ to \d+0 of 4$/, { timeout: 60_000 });
  await expect(rows).toHaveCount(4);
});

test("a game that is over before the page has read any of it still shows its end", async ({
  page,
  ide,
}) => {
  await ide.call("workspace/example");
  await ide.open(page);
  await page.route("**/api/traces/log", async (route) => {
    await ide.idle();
    await route.continue();
  });
  await page.getByLabel("Opponent").selectOption("idle");
  await button(page, "Start game").click();
  const tree = page.getByRole("tree", { name: "Goal tree" });
  await expect(tree.getByRole("treeitem").first()).toHaveText("achieve win done");
});

test("a map of Warcraft II plays with its own slots, and a doubtful map says so", async ({
  page,
  ide,
}) => {
  const pud = new URL("../../../tests/fuzz/seeds/pud/small.pud", import.meta.url);
  copyFileSync(pud, join(ide.folder, "small.pud"));
  ide.write("poor.smp", 'DefinePlayerTypes("person", "computer") PresentMap("poor", 2, 8, 8, 1)');
  ide.write(
    "poor.sms",
    `for i = 0, 63 do SetTile(80, i % 8, math.floor(i / 8)) end SetMapTeams(0, 1)
     CreateUnit("unit-peasant", 0, {8, 0}) CreateUnit("unit-peasant", 1, {0, 7})`,
  );
  await ide.open(page, "demonstrate");
  await page.getByRole("combobox", { name: /^Map/ }).selectOption("poor.smp");
  await expect(page.getByRole("note")).toContainText([/cannot pay for a hall/, /SetMapTeams/]);
  await page.getByRole("combobox", { name: /^Map/ }).selectOption("small.pud");
  await expect(page.getByLabel("Slots")).toHaveValue("1,3");
  await page.getByLabel("Resources").selectOption("quick");
  await button(page, "Play").click();
  await expect(page.getByText("30,000")).toBeVisible();
});

test("the tour plays its game again if that was stopped, and keeps the earlier case base", async ({
  page,
  ide,
}) => {
  ide.addCases("tour.db", strategy(7));
  await ide.call("drafts/keep", { key: "tour", time: 1, value: 2 });
  await page.goto(ide.url);
  await button(page, "Let the agent play").click();
  await button(notice(page, "the earlier tour.db"), "Undo").click();
  await expect(notice(page, "It is back, as tour-2.db")).toBeVisible();
  expect(ide.cases("tour-2.db")).toContain("melee up to 7");
  await button(page, "Stop").click();
  await ide.idle();
  await button(page, "See how it ends").click();
  await expect(panel(page, "Finding").getByRole("article").first()).toContainText("Apply");
});
