// Each action names what it acts on, and happens once.

import { button, notice, openTab, panel, slowDoubleClick, visit } from "./gestures";
import { expect, lose, strategy, test } from "./ide";

test("a double click on Undo takes back one change, and a stale Undo none", async ({
  page,
  ide,
}) => {
  for (const soldiers of [10, 20, 30]) ide.addCases("mine.db", strategy(soldiers));
  await ide.open(page, "behaviors", { behavior: "soldiers" });
  await slowDoubleClick(button(page, "Undo the last change"));
  expect(ide.cases("mine.db", "soldiers")).toContain("up to 20");
  await expect(panel(page, "Versions")).toContainText("Version 4");
  ide.addCases("mine.db", strategy(40));
  await button(page, "Undo the last change").click();
  await expect(page.getByRole("alert")).toContainText("has become version 5 meanwhile");
  expect(ide.cases("mine.db", "soldiers")).toContain("up to 40");
});

test("a double click removes one trace, and starts one game or tournament", async ({
  page,
  ide,
}) => {
  ide.addCases("mine.db", strategy(30));
  for (const seed of [1, 2]) await ide.play("mine.db", { max_cycles: 100, seed });
  const started = async (kind: string) =>
    (await ide.call("jobs")).filter((job) => job.kind === kind).length;
  await ide.open(page);
  await slowDoubleClick(button(page, "Move to the trash").first());
  expect((await ide.call("workspace")).traces).toHaveLength(1);

  await openTab(page, "Tournament");
  await page.getByLabel("Seeds").fill("1");
  await button(page, "Start tournament").dblclick();
  await expect(panel(page, "Jobs")).toContainText(/Won \d of 4/);
  expect(await started("tournament")).toBe(1);

  await visit(page, "Demonstrate");
  await page.route("**/api/games/demonstrate", (route) =>
    setTimeout(() => void route.continue(), 300),
  );
  await button(page, "Play").dblclick();
  await page.keyboard.press("Enter");
  await expect(page.getByRole("timer")).toBeVisible();
  expect(await started("demonstration")).toBe(1);
});

test("after a second fix the first keeps its Undo, which leaves the second", async ({
  page,
  ide,
}) => {
  const trace = await lose(ide);
  await ide.open(page, "failures", { trace });
  await page.getByRole("button", { name: /fewer workers than the enemy/ }).click();
  const [first, second] = ["Ask for twice as many", "Order the steps by their cues alone"].map(
    (name) => page.getByRole("article", { name }),
  );
  for (const fix of [first, second]) {
    await button(fix, "Apply").click();
    await expect(fix).toContainText("applied");
  }
  await expect(button(first, "Undo")).toBeVisible();
  const again = ["fix", trace, "--finding", "4", "--fix", "2", "--casebase", "timid.db"];
  expect(() => ide.jalad(...again)).toThrow();
  expect(ide.cases("timid.db", "plan")).toContain("economy(28)");

  await button(first, "Undo").click();
  await expect(button(first, "Apply")).toBeEnabled();
  await expect(second).toContainText("applied");
  expect(ide.cases("timid.db", "plan")).toMatch(/win \{\n {2}parallel[^]*economy\(14\)/);

  ide.addCases("timid.db", ide.cases("timid.db", "plan").replace("wood, 4", "wood, 5"));
  await page.reload();
  await page.getByRole("button", { name: /fewer workers than the enemy/ }).click();
  await button(second, "Undo").click();
  await expect(notice(page, /would also undo version \d of plan/)).toBeVisible();
  expect(ide.cases("timid.db", "plan")).toContain("wood, 5");
  await button(page, "Undo that too").click();
  await expect(button(second, "Apply")).toBeEnabled();
});

test("a what-if's results outlast a restart, and stay with their own game", async ({
  page,
  ide,
}) => {
  const trace = await lose(ide);
  const [{ pattern, from }] = (await ide.call("diagnosis", { trace })).findings;
  await ide.call("fixes/what-if", { trace, casebase: "timid.db", finding: 1, pattern, seeds: 1 });
  await ide.idle();
  await ide.restart();
  await ide.open(page, "failures", { trace });
  await expect(panel(page, "Finding")).toContainText("Without a fix it wins 0 of 1");

  await ide.call("traces/remove", { trace });
  expect(await ide.play("timid.db", { opponent: "knight-rush", max_cycles: 21_000 })).toBe(trace);
  expect((await ide.call("diagnosis", { trace })).findings[0]).toMatchObject({ pattern, from });
  await page.reload();
  await expect(button(page, "What if")).toBeVisible();
  await expect(panel(page, "Finding")).not.toContainText("Without a fix");
});
