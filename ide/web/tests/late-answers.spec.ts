// What a user does while the server has yet to answer must outlast the answer.

import { button, enter, field, panel, replaceText, step } from "./gestures";
import { expect, type Ide, strategy, test } from "./ide";
import type { Page } from "@playwright/test";

/** Holds back a call, until the function that this gives is called. */
async function holdBack(page: Page, call: string) {
  let release = () => {};
  const released = new Promise<void>((resolve) => (release = resolve));
  await page.route(`**/api/${call}`, (route) => released.then(() => route.continue()));
  return release;
}

const orders = (page: Page) => page.getByRole("listbox").getByRole("option");
const node = (page: Page, name: string) => page.getByRole("group", { name, exact: true });

async function annotate(page: Page, ide: Ide) {
  await ide.call("workspace/example");
  await ide.open(page, "annotate", { trace: "examples/soldier-rush.jsonl.zst" });
  await orders(page).first().getByText("Build").click();
  await page.keyboard.press("Control+A");
  await page.keyboard.press("Delete");
  await expect(panel(page, "Cases")).toContainText("No cases yet");
  await page.keyboard.press("Escape");
  await orders(page).first().getByText("Build").click();
}

async function editSteps(page: Page, ide: Ide) {
  ide.addCases("mine.db", strategy(30));
  await ide.open(page, "timeline", { trace: await ide.play("mine.db", { max_cycles: 600 }) });
  await button(page, "Edit").click();
  await step(page, "achieve economy(8)").click();
}

test("goals that are entered ahead of the server all stay, and so does one half typed", async ({
  page,
  ide,
}) => {
  await annotate(page, ide);
  await page.getByRole("tab", { name: "Goal tree" }).click();
  const release = await holdBack(page, "annotation/check");
  await enter(page, "New goal node", "have(1,hall)");
  await enter(page, "New goal node", "economy(4)");
  await field(page, "New goal node").fill("arm");
  release();
  await expect(node(page, "economy(4)")).toBeVisible();
  await expect(node(page, "have(1, hall)")).toBeVisible();
  await expect(field(page, "New goal node")).toHaveValue("arm");
});

test("labels keep their order, and go to the orders that were selected for them", async ({
  page,
  ide,
}) => {
  await annotate(page, ide);
  const release = await holdBack(page, "annotation/check");
  await enter(page, "Label", "economy 4");
  await enter(page, "Label", "have(1,hall)");
  await page.keyboard.press("ArrowDown");
  await enter(page, "Label", "expand 7");
  release();
  await expect(orders(page).nth(1)).toContainText("expand(7)");
  await expect(orders(page).first()).toContainText("economy(4)have(1, hall)");
  await expect(orders(page).first()).not.toContainText("expand(7)");
});

test("a refused line is quoted when the next has taken its field", async ({ page, ide }) => {
  await annotate(page, ide);
  const release = await holdBack(page, "annotation/check");
  await enter(page, "Label", "ecomony(4)");
  await field(page, "Label").fill("arm");
  release();
  await expect(page.getByRole("alert")).toContainText(/“ecomony\(4\)” was refused.*economy/);
  await expect(field(page, "Label")).toHaveValue("arm");

  await enter(page, "Label", "amry(4)");
  await expect(field(page, "Label")).toHaveAttribute("aria-invalid", "true");
  await expect(field(page, "Label")).toHaveValue("amry(4)");
});

test("goal definitions that were typed after the last were sent stay", async ({ page, ide }) => {
  await annotate(page, ide);
  await button(page, "Define a goal").click();
  const editor = page.getByLabel("Goal definitions");
  const release = await holdBack(page, "annotation/check");
  await replaceText(editor, "goal village means count(farm) >= 1");
  await button(page, "Use these goals").click();
  await replaceText(editor, "goal village means count(farm) >= 2");
  release();
  await expect.poll(() => ide.call("drafts").then(JSON.stringify)).toContain(">= 1");
  await expect(editor).toContainText(">= 2");
});

test("steps that are entered ahead of the server follow one another", async ({ page, ide }) => {
  await editSteps(page, ide);
  const release = await holdBack(page, "behaviors/edit");
  await enter(page, "New step", "build farm");
  await enter(page, "New step", "build barracks");
  release();
  await expect(page.getByRole("treeitem")).toContainText([
    "achieve economy(8)",
    "build farm",
    "build barracks",
    "parallel",
  ]);
});

test("a step's new wording and a removal that came after it both take effect", async ({
  page,
  ide,
}) => {
  await editSteps(page, ide);
  const release = await holdBack(page, "behaviors/edit");
  await enter(page, "The step", "achieve economy(9)");
  await expect(field(page, "The step")).not.toBeEditable();
  await step(page, "maintain army(30)").click();
  await button(page, "Remove the step").click();
  release();
  await expect(step(page, "achieve economy(9)")).toBeVisible();
  await expect(step(page, "maintain army(30)")).toHaveCount(0);
});

test("an edit to the reflexes' tree does not replace text that was typed after it", async ({
  page,
  ide,
}) => {
  await ide.open(page, "reflexes");
  await expect(button(page, "Drive")).toBeEnabled();
  const release = await holdBack(page, "reflexes/check");
  await button(page, "Drive").click();
  await expect(button(page, "Competence")).toBeDisabled();
  await expect(page.getByRole("textbox", { name: "Name" })).not.toBeEditable();
  await page.getByRole("tab", { name: "Text" }).click();
  const editor = page.getByRole("textbox", { name: "Plan" });
  await replaceText(editor, "; mine");
  release();
  await expect(page.getByRole("alert").filter({ hasText: "another edit" })).toBeVisible();
  await expect(editor).toHaveText("; mine");
});

test("a save takes in the step that was entered before it, and a second save adds nothing", async ({
  page,
  ide,
}) => {
  await editSteps(page, ide);
  await button(page, "Remove the step").click();
  const release = await holdBack(page, "behaviors/edit");
  await enter(page, "New step", "build farm");
  await page.keyboard.press("Control+S");
  await page.keyboard.press("Control+S");
  await enter(page, "New step", "build barracks");
  release();
  await expect(step(page, "build barracks")).toBeVisible();
  await expect(page.getByRole("status")).toContainText("Saved plan as version 2");
  await expect(page.getByRole("alert")).toHaveCount(0);
  expect(ide.jalad("cases", "show", "plan", "--casebase", "mine.db").text).toMatch(
    /build farm\n\}/,
  );
});

test("Save stays lit while it enters a typed step", async ({ page, ide }) => {
  await editSteps(page, ide);
  await field(page, "New step").fill("build farm");
  const release = await holdBack(page, "behaviors/edit");
  await page.keyboard.press("Control+S");
  await expect(field(page, "New step")).toHaveValue("");
  await expect(button(page, "Save")).toBeEnabled({ timeout: 1000 });
  release();
  await expect(button(page, "Save")).toBeDisabled();
  expect(ide.cases("mine.db", "plan")).toContain("build farm");
});
