// A name can change, or pass to another behavior, and each edit still reaches the right one.

import {
  applyFix,
  button,
  enter,
  field,
  notice,
  panel,
  replaceText,
  save,
  step,
  textbox,
  visit,
} from "./gestures";
import { expect, lose, strategy, test, type Ide } from "./ide";

const names = (ide: Ide) =>
  ide
    .jalad("cases", "list", "--casebase", "mine.db")
    .behaviors.map(({ name, version }) => `${name} ${version}`);

test("a behavior is renamed with its history, in its text or by the button", async ({
  page,
  ide,
}) => {
  ide.addCases("mine.db", strategy(20));
  ide.addCases("mine.db", strategy(30));
  await ide.play("mine.db", { max_cycles: 6500 });
  await ide.open(page, "behaviors", { behavior: "soldiers" });
  await replaceText(
    textbox(page, "Behavior"),
    ide.cases("mine.db", "soldiers").replace("soldiers", "troops"),
  );
  await page.keyboard.press("Control+S");
  await expect(panel(page, "Editor").getByRole("heading").first()).toHaveText("troops");
  expect(names(ide)).toEqual(["plan 1", "workers 1", "troops 2"]);
  await expect(panel(page, "Versions")).toContainText(/Version 2.*of 1 game.*Version 1/);

  await replaceText(
    textbox(page, "Behavior"),
    "behavior  troops\nfor army(30) { train melee up to 33 }",
  );
  await button(page, "Rename").click();
  await enter(page, "New name", "two words");
  await expect(page.getByRole("dialog")).toContainText("cannot be a behavior's name");
  await enter(page, "New name", "host");
  await expect(textbox(page, "Behavior")).toContainText(/behavior +host.*up to 33/);
  await save(page);
  expect(names(ide)).toEqual(["plan 1", "workers 1", "host 3"]);
});

test("of several behaviors in a text, the one for the same goal gets the history", async ({
  page,
  ide,
}) => {
  ide.addCases("mine.db", strategy(20));
  await ide.open(page, "behaviors", { behavior: "soldiers" });
  const editor = textbox(page, "Behavior");
  const farms = "behavior farms for have(2, farm) { build farm up to 2 }\n";
  await replaceText(editor, `${farms}behavior troops for army(9) { train melee up to 9 }`);
  await page.keyboard.press("Control+S");
  await expect(notice(page, "not clear which of these behaviors was soldiers")).toBeVisible();
  await replaceText(editor, `${farms}behavior troops for army(30) { train melee up to 9 }`);
  await page.keyboard.press("Control+S");
  await expect(notice(page, "under its new name, troops")).toBeVisible();
  await expect(notice(page, "Added farms")).toBeVisible();
  expect(names(ide)).toEqual(["plan 1", "workers 1", "troops 2", "farms 1"]);
});

test("an earlier game's fixes and tree follow a behavior to its new name", async ({
  page,
  ide,
}) => {
  const trace = await lose(ide, "mine.db");
  await ide.open(page, "failures", { trace });
  const fix = await applyFix(page, "Add what its goal lacks");
  await ide.open(page, "timeline", { trace, cycle: 7000 });
  await step(page, "soldiers running").click();
  await button(page, "Edit").click();
  await field(page, "New step").fill("build fa");
  await ide.open(page, "behaviors", { trace, behavior: "soldiers" });
  await button(page, "Rename").click();
  await enter(page, "New name", "troops");
  await expect(panel(page, "Editor").getByRole("heading").first()).toHaveText("troops");

  await visit(page, "Timeline");
  await expect(step(page, /^troops/)).toBeVisible();
  await expect(field(page, "New step")).toHaveValue("build fa");
  await visit(page, "Failures");
  await button(fix, "Undo").click();
  await expect.poll(() => ide.cases("mine.db", "troops")).toContain("melee up to 2\n");
  await button(fix, "Apply").click();
  await expect.poll(() => ide.cases("mine.db", "troops")).toContain("melee up to 30\n");
});

test("a deleted behavior's draft does not replace another that takes its name", async ({
  page,
  ide,
}) => {
  ide.addCases("mine.db", strategy(20));
  const text = (size: number) => `behavior soldiers for army(30) { train melee up to ${size} }`;
  const editor = textbox(page, "Behavior");
  await ide.open(page, "behaviors", { behavior: "soldiers" });
  await replaceText(editor, text(21));
  await button(page, "Delete the behavior").click();
  await expect(page.getByText("has been removed or renamed")).toBeVisible();
  await button(page, "New").click();
  await expect(editor).toContainText("my-army");
  await replaceText(editor, text(22));
  await page.keyboard.press("Control+S");
  await expect(panel(page, "Editor").getByRole("heading").first()).toHaveText("soldiers");
  await expect(editor).toContainText("up to 22");

  await button(notice(page, "the earlier soldiers"), "Bring it back").click();
  await expect(editor).toContainText("up to 21");
  await page.keyboard.press("Control+S");
  await expect(button(page, "Save mine anyway")).toBeVisible();
  expect(ide.cases("mine.db", "soldiers")).toContain("up to 22");
});
