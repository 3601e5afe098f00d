import type { Locator, Page } from "@playwright/test";
import { button, clickMap, colorAt, goToCycle, panel, visit } from "./gestures";
import { expect, strategy, test } from "./ide";
import { writeMap } from "./meadow";
import { Player } from "./player";

/** The new seats join teams 1 and 2 in turn. */
async function seatIdlers(page: Page, seats: number) {
  for (let seat = 3; seat <= seats; seat++) await button(page, "Add a seat").click();
  for (let seat = 2; seat <= seats; seat++)
    await page.getByLabel(`Player of seat ${seat}`).selectOption("idle");
}

async function shadeAt(map: Locator, x: number, y: number) {
  const [, green] = await colorAt(map, x, y);
  return green > 210 ? "in sight" : green > 120 ? "out of sight" : "unexplored";
}

test("a person demonstrates under fog beside an ally, and the game is seen by any sight", async ({
  page,
  ide,
}) => {
  writeMap(ide, 4);
  await ide.open(page, "demonstrate", { map: "meadow.smp" });
  await seatIdlers(page, 4);
  await page.getByRole("switch", { name: "Fog of war" }).check();
  await button(page, "Play").click();
  await page.getByLabel("Game speed").selectOption("16×");
  const player = new Player(page);
  const { map, selection } = player;
  const ground = (within: Locator) => expect.poll(() => shadeAt(within, 26.5, 4.5));
  const nothing = /Click a unit/;

  await ground(map).toBe("unexplored");
  await clickMap(map, 28, 7);
  await expect(selection).toContainText(nothing);
  await clickMap(map, 13, 13);
  await expect(selection).toContainText("Ally: idle (slot 2)");

  await clickMap(map, 8.5, 9.5);
  await player.setGoal("food");
  await player.build("Farm", 6, 13);
  await clickMap(map, 15, 7);
  await clickMap(map, 24.5, 6.5, "right");
  await player.untilIdle("Balloon", 24.5, 6.5);
  await ground(map).toBe("in sight");
  const near = (await map.getAttribute("data-cycle"))!;
  await clickMap(map, 13, 13, "right");
  await player.untilIdle("Farm", 6, 13);
  await ground(map).toBe("out of sight");
  await clickMap(map, 27.5, 8.5);
  await expect(selection).toContainText(nothing);
  await clickMap(map, 28, 7);
  await expect(selection).toContainText(/Enemy: idle \(slot 1\).*as last seen/);

  // While the game lasts, the other views give nothing away either.
  await visit(page, "Timeline");
  const sight = page.getByLabel("Sight", { exact: true });
  await expect(sight.getByRole("option")).toHaveText(["Sight of a person (slot 0)"]);
  await expect(page.getByText(/^\d+ ours$/)).toBeVisible();
  await expect(page.getByText(/\d theirs/)).toHaveCount(0);
  await expect(page.locator(".stocks").getByText("gold")).toHaveCount(1);
  await ide.call("jobs/cancel", { job: 1 });
  await expect(page.getByText("0 theirs")).toBeVisible();

  const past = page.getByRole("img", { name: "Map", exact: true });
  const inspector = panel(page, "Why");
  await ground(past).toBe("out of sight");
  await goToCycle(page, 1);
  await ground(past).toBe("unexplored");
  await goToCycle(page, Number(near));
  await ground(past).toBe("in sight");
  await clickMap(past, 27.5, 8.5);
  await expect(inspector).toContainText("Peasant");
  await goToCycle(page, 1);
  await expect(inspector).toContainText("It is not in sight");
  await sight.selectOption("The truth");
  await ground(past).toBe("in sight");
  await expect(inspector).toContainText("Enemy: idle (slot 1)");
  await expect(page.locator(".stocks").getByText("gold")).toHaveCount(4);
  await sight.selectOption("Sight of idle (slot 3)");
  await expect.poll(() => shadeAt(past, 14.5, 4.5)).toBe("unexplored");
  await expect.poll(() => shadeAt(past, 50.5, 9.5)).toBe("in sight");

  await visit(page, "Annotate");
  await expect(sight).toHaveValue("3");
  await expect(page.getByText("Move to 13, 13")).toBeVisible();
  const [{ name: trace }] = (await ide.call("workspace")).traces;
  const { labels } = await ide.call("annotation/suggest", { trace, goals: "" });
  await ide.call("annotation/save", { trace, goals: "", labels, revision: "", overwrite: true });
  await ide.call("annotation/learn", { trace, casebase: "shown.db" });
  expect(JSON.stringify(await ide.call("behaviors", { casebase: "shown.db" }))).toContain("food");
});

test("the agent plays among eight seats in teams, and is resumed", async ({ page, ide }) => {
  writeMap(ide, 8);
  ide.addCases("a.db", strategy(6));
  await ide.open(page, "home", { map: "meadow.smp", casebase: "a.db" });
  await seatIdlers(page, 8);
  await expect(button(page, "Add a seat")).toBeDisabled();
  await page.getByLabel("Player of seat 3").selectOption("the agent, with a.db");
  await page.getByLabel("Team of seat 8").selectOption("None");
  await page.getByRole("switch", { name: "Fog of war" }).check();
  await page.getByLabel("orders a minute").fill("60");
  await button(page, "Start paused").click();
  await expect(page.locator(".stocks > div")).toHaveCount(8);
  await expect(page.locator(".stocks")).toContainText("a.db (slot 2), ally");
  const [{ name: trace }] = (await ide.call("workspace")).traces;
  const breakpoints = [{ kind: "cycle", text: "3000" }];
  await ide.call("games/control", { trace, breakpoints, paused: false });
  await expect(page.getByText("Stopped at cycle")).toBeVisible();
  await button(page, "Stop").click();
  await expect(page.getByText(/^\d+ allies’$/)).toBeVisible();
  const { header } = await ide.call("traces/log", { trace });
  expect([header.fog, header.config.arbiter.orders_a_minute]).toEqual([true, 60]);

  await goToCycle(page, 1500);
  await button(page, "Resume from here").click();
  await expect(panel(page, "Comparison")).toContainText("Resumed at 0:49");
  await ide.call("jobs/cancel", { job: 2 });
});

test("a tournament takes seats, and goes back to opponents without them", async ({ page, ide }) => {
  writeMap(ide, 4);
  ide.addCases("a.db", "behavior plan for win { attack all with 1 army }");
  await ide.open(page, "home", { map: "meadow.smp", casebase: "a.db" });
  await page.getByRole("tab", { name: "Tournament" }).click();
  await page.getByLabel("Seeds").fill("1");
  await seatIdlers(page, 3);
  await page.getByLabel("Team of seat 2").selectOption("1");
  await expect(page.getByText("All the seats are in one team")).toBeVisible();
  await expect(button(page, "Start tournament")).toBeDisabled();
  await page.getByLabel("Team of seat 2").selectOption("2");
  await page.getByRole("switch", { name: "Fog of war" }).check();
  await button(page, "Start tournament").click();
  await expect(panel(page, "Jobs")).toContainText(/Won \d of 1/);
  await expect(panel(page, "Traces")).toContainText(/meadow fog.*a.db and idle v idle/);
  await button(page, "Remove seat 3").click();
  await expect(page.getByRole("group", { name: "Opponents" })).toBeVisible();
});
