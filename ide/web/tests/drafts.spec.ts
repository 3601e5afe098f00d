// What is typed is a draft from the first key, Save takes it, and nothing replaces it for good.

import type { Page } from "@playwright/test";
import { button, field, notice, panel, replaceText, save, step, textbox } from "./gestures";
import { expect, type Ide, strategy, test } from "./ide";

const soldiers = (count: number) =>
  `behavior soldiers for army(30) {\n  train melee up to ${count}\n}`;

async function editSoldiers(page: Page, ide: Ide, count: number) {
  await ide.open(page, "behaviors", { behavior: "soldiers" });
  await replaceText(textbox(page, "Behavior"), soldiers(count));
}

test("a step's field is saved by Ctrl+S, taken by a click elsewhere, and kept while it is wrong", async ({
  page,
  ide,
}) => {
  ide.addCases("mine.db", strategy(30));
  await ide.open(page, "timeline", { trace: await ide.play("mine.db", { max_cycles: 300 }) });
  await button(page, "Edit").click();
  await step(page, "achieve economy(8)").click();
  await field(page, "The step").fill("achieve economy(9)");
  await save(page);
  expect(ide.cases("mine.db", "plan")).toContain("economy(9)");

  await field(page, "The step").fill("achieve economy(10)");
  await step(page, "maintain army(30)").click();
  await expect(step(page, "achieve economy(10)")).toBeVisible();
  await expect(field(page, "The step")).toHaveValue("maintain army(30)");

  await field(page, "The step").fill("maintain amry(31)");
  await step(page, "parallel").click();
  await expect(page.getByRole("alert")).toContainText("did you mean 'army'");
  await page.reload();
  await expect(field(page, "The step")).toHaveValue("maintain amry(31)");
  await page.keyboard.press("Control+S");
  await expect(page.getByRole("alert")).toContainText("did you mean 'army'");
  await expect(notice(page, "Saved")).toHaveCount(0);

  await field(page, "The step").fill("maintain army(31)");
  await field(page, "New step").fill("build farm");
  await save(page);
  expect(ide.cases("mine.db", "plan")).toMatch(/economy\(10\)[^]*army\(31\)\n +build farm/);
});

test("so are the fields of the reflexes' tree", async ({ page, ide }) => {
  await ide.open(page, "reflexes");
  await step(page, /^flee/).click();
  await textbox(page, "Frequency").fill("(hz 3)");
  await save(page);
  expect(ide.read("reflexes.lap")).toContain("flee (hz 3)");

  await textbox(page, "Frequency").fill("(hz 4");
  await page.reload();
  await step(page, /^work/).click();
  await expect(page.getByRole("alert")).toContainText("never closed");
  await expect(textbox(page, "Frequency")).toHaveValue("(hz 4");
  await textbox(page, "Frequency").fill("(hz 4)");
  await step(page, /^work/).click();
  await expect(step(page, /^flee/)).toContainText("(hz 4)");
  await expect(textbox(page, "Name")).toHaveValue("work");
});

test("a save of the labels takes a typed label, and typed goals with their comments", async ({
  page,
  ide,
}) => {
  ide.copyDemonstration("soldier-rush.jsonl.zst");
  const trace = "soldier-rush.jsonl.zst";
  await ide.open(page, "annotate", { trace });
  await button(page, "Define a goal").click();
  await replaceText(
    page.getByLabel("Goal definitions"),
    "goal village means count(farm) >= 1 # mine",
  );
  await button(page, "Close").click();
  await page.getByRole("listbox").getByRole("option").first().getByText("Build").click();
  await field(page, "Label").fill("expand 7");
  await save(page);
  const { goals, labels } = await ide.call("annotation/open", { trace });
  expect(goals).toContain("# mine");
  expect(labels.flat()).toContain("expand(7)");
});

test("Restore sets an unsaved edit aside, where it outlasts a restart", async ({ page, ide }) => {
  ide.addCases("mine.db", strategy(20));
  ide.addCases("mine.db", strategy(30));
  await editSoldiers(page, ide, 31);
  await button(page, "Restore").click();
  await expect(textbox(page, "Behavior")).toContainText("up to 20");
  await expect(notice(page, "set aside")).toBeVisible();
  await ide.restart();
  await ide.open(page);
  await button(page, "Drafts").click();
  await button(page.getByRole("listitem").filter({ hasText: "up to 31" }), "Bring it back").click();
  await expect(textbox(page, "Behavior")).toContainText("up to 31");
});

test("another browser's save leaves an unsaved edit alone", async ({ page, browser, ide }) => {
  ide.addCases("mine.db", strategy(30));
  await editSoldiers(page, ide, 31);
  await expect.poll(() => ide.call("drafts").then(JSON.stringify)).toContain("up to 31");
  const other = await browser.newPage();
  await editSoldiers(other, ide, 32);
  await save(other);
  // The workspace has heard that the other's draft is saved.
  await expect.poll(() => ide.call("drafts").then(JSON.stringify)).toContain('"value":null');
  await other.close();
  await page.reload();
  await expect(textbox(page, "Behavior")).toContainText("up to 31");
  await button(page, "Save").click();
  await expect(page.getByRole("alert")).toContainText("has become version 2");
});

test("each tab's New is a text of its own", async ({ page, context, ide }) => {
  ide.addCases("mine.db", strategy(30));
  const second = await context.newPage();
  for (const [tab, name] of [
    [page, "first"],
    [second, "second"],
  ] as const) {
    await ide.open(tab, "behaviors");
    await button(tab, "New").click();
    await expect(textbox(tab, "Behavior")).toContainText("my-army");
    await replaceText(textbox(tab, "Behavior"), soldiers(5).replace("soldiers", name));
  }
  await expect(panel(page, "Behaviors").getByText("A new behavior")).toHaveCount(2);
  await button(second, "Save").click();
  await expect(panel(page, "Behaviors")).toContainText("second");
  await expect(textbox(page, "Behavior")).toContainText("behavior first");
});

test("the edit of a behavior that is removed stays, and can be saved", async ({ page, ide }) => {
  ide.addCases("mine.db", strategy(30));
  await editSoldiers(page, ide, 31);
  ide.jalad("cases", "remove", "soldiers", "--casebase", "mine.db");
  await ide.open(page, "behaviors", { behavior: "plan" });
  await page.reload();
  await page.getByRole("button", { name: /^soldiers.* removed/ }).click();
  await button(page, "Save").click();
  await expect(panel(page, "Versions")).toBeVisible();
  expect(ide.cases("mine.db", "soldiers")).toContain("up to 31");
});

test("the drafts that release 1 left open where they belong", async ({ page, ide }) => {
  ide.addCases("mine.db", strategy(30));
  const keep = (key: string, text: string) =>
    ide.call("drafts/keep", { key, time: 5, value: { value: text, base: 1 } });
  await keep("tree mine.db soldiers", soldiers(31));
  await keep("new mine.db", "behavior begun");
  await ide.open(page, "behaviors", { behavior: "soldiers" });
  await expect(textbox(page, "Behavior")).toContainText("up to 31");
  await page.getByRole("button", { name: /^A new behavior/ }).click();
  await expect(textbox(page, "Behavior")).toHaveText("behavior begun");
});

test("an older export says what it would undo and switch on, and waits for a yes", async ({
  page,
  ide,
}) => {
  ide.addCases("mine.db", strategy(20));
  await ide.open(page);
  const download = page.waitForEvent("download");
  await button(page, "Export mine.db as text").click();
  const older = `${ide.folder}/.older/${(await download).suggestedFilename()}`;
  await (await download).saveAs(older);
  ide.addCases("mine.db", soldiers(30));
  ide.jalad("cases", "disable", "workers", "--casebase", "mine.db");
  await page.getByLabel("Files to add").setInputFiles(older);
  const dialog = page.getByRole("dialog");
  await expect(dialog).toContainText(
    "soldiers goes back to the text of version 1, which undoes version 2",
  );
  await expect(dialog).toContainText("workers is switched on again");
  expect(ide.cases("mine.db")).toMatch(/disabled[^]*up to 30/);
  await button(dialog, "Import").click();
  await expect(notice(page, "has changed 1 behavior")).toBeVisible();
  expect((await ide.call("trash")).items).toMatchObject([{ name: "mine.db" }]);
});
