// An author's text is theirs.

import {
  applyFix,
  button,
  enter,
  field,
  notice,
  openTab,
  panel,
  replaceText,
  save,
  step,
  textbox,
  visit,
} from "./gestures";
import { expect, strategy, test } from "./ide";

test("a behavior's comments outlast an import, a save, an edit of the tree and a fix", async ({
  page,
  ide,
}) => {
  const comments = ["# Trained from old with seed 1", "# imported", "# typed"];
  ide.addCases(
    "mine.db",
    strategy(2)
      .replace("behavior soldiers", `${comments[0]}\nbehavior soldiers`)
      .replace("melee up to 2", "melee up to 2 # imported"),
  );
  const trace = await ide.play("mine.db", { opponent: "knight-rush" });
  await ide.open(page, "behaviors", { behavior: "soldiers", trace });
  await textbox(page, "Behavior").getByText("barracks").click();
  await page.keyboard.press("End");
  await page.keyboard.type(" # typed");
  await expect(panel(page, "Editor").getByRole("note")).toHaveText([/only 2 of 30/]);
  await save(page);
  await expect(page.getByRole("tab", { name: "Descent" })).toBeVisible();

  await ide.open(page, "timeline", { trace, cycle: 7000 });
  await step(page, "soldiers running").click();
  await button(page, "Edit").click();
  await step(page, /build barracks up to 2.*# typed/).click();
  await button(page, "Remove the step").click();
  await enter(page, "New step", "build barracks up to 1");
  await save(page);
  await visit(page, "Failures");
  await button(page.getByRole("article", { name: "Add what its goal lacks" }), "Apply").click();
  await expect(notice(page, "version 4")).toBeVisible();
  expect(ide.cases("mine.db", "soldiers")).toContain("train melee up to 30  # imported");
  expect(ide.cases("mine.db", "soldiers").match(/#.*/g)?.sort()).toEqual(comments.sort());
});

test("a plan's remarks outlast edits of its tree, and a fix that is applied and undone", async ({
  page,
  ide,
}) => {
  ide.write(
    "reflexes.lap",
    `; head
(
  ; on the competence
  (C tend nil (goal nil) ; beside it
    (elements ((go (trigger nil) work)))) ; beside go
  (SDC mine (goal nil) (drives
    ; above first
    ((first (trigger ((idle-worker 0 >))) tend))
    ((second (trigger nil) repair)) # beside second
  )))
; tail
`,
  );
  const remarks = () =>
    ide
      .read("reflexes.lap")
      .match(/[;#].*/g)
      ?.sort();
  const before = remarks();
  ide.addCases("timid.db", strategy(2));
  await ide.open(page, "reflexes");
  await step(page, /^first/).click();
  await button(page, "Lower its priority").click();
  await expect(page.getByRole("treeitem").nth(2)).toContainText("first");
  await step(page, /^second/).click();
  await button(page, "Remove").click();
  await expect(step(page, /^second/)).toHaveCount(0);
  await save(page);
  expect(ide.read("reflexes.lap")).toMatch(/; above first\n *\(\(first/);
  expect(remarks()).toEqual(before);

  await ide.open(page, "failures", { trace: await ide.play("timid.db") });
  await page
    .getByRole("button", { name: /Workers were killed/ })
    .first()
    .click();
  const fix = await applyFix(page, "Let workers flee");
  expect(ide.read("reflexes.lap")).toContain("flee");
  expect(remarks()).toEqual(before);
  await button(fix, "Undo").click();
  await expect(button(fix, "Apply")).toBeEnabled();
  expect(ide.read("reflexes.lap")).not.toContain("flee");
  expect(remarks()).toEqual(before);
});

test("a goal is listed, corrected and deleted, and its old games are still diagnosed", async ({
  page,
  ide,
}) => {
  ide.addCases(
    "mine.db",
    `goal village(size) means count(worker) >= $size # why\ngoal spare means cycle > 1\n` +
      strategy(2).replace("achieve economy(8)", "achieve village(8)") +
      "\nbehavior grow for village($size) { build hall up to 1 train worker up to $size }",
  );
  const trace = await ide.play("mine.db", { max_cycles: 9000 });
  await ide.open(page, "behaviors");
  await page.getByRole("button", { name: /^village\(size\)/ }).click();
  await expect(textbox(page, "Goal")).toContainText("# why");
  await expect(panel(page, "Used by").getByRole("link")).toHaveText(["plan", "grow"]);
  await expect(button(page, "Delete the goal")).toBeDisabled();
  await replaceText(textbox(page, "Goal"), "goal village means count(worker) >= 3");
  await expect(panel(page, "Editor").getByRole("alert")).toContainText("would no longer fit");
  await replaceText(textbox(page, "Goal"), "goal village(size) means count(all) >= $size # mended");
  await save(page);
  expect(ide.cases("mine.db")).toContain("count(all) >= $size  # mended");

  await page.getByRole("button", { name: /^spare/ }).click();
  await button(page, "Delete the goal").click();
  await expect.poll(() => ide.cases("mine.db")).not.toContain("spare");
  await button(page, "Bring it back").click();
  await expect(textbox(page, "Goal")).toContainText("goal spare");
  await save(page);
  expect(ide.cases("mine.db")).toContain("goal spare");

  await ide.open(page, "failures", { trace });
  await button(page, "Apply").first().click();
  await expect(notice(page, "as version 2")).toBeVisible();
});

test("what is deleted comes back by Undo, or from the trash after a restart", async ({
  page,
  ide,
}) => {
  ide.addCases("mine.db", strategy(20));
  ide.addCases(
    "mine.db",
    strategy(30).replace(/\}$/, "episode army(30) outcome 0.123456789 in (workers 3) }"),
  );
  const trace = await ide.play("mine.db", { max_cycles: 300 });
  const whole = () => [
    ide.cases("mine.db"),
    ide.jalad("cases", "history", "soldiers", "--casebase", "mine.db"),
  ];
  const before = whole();
  await ide.open(page, "behaviors", { behavior: "soldiers" });
  await button(page, "Delete the behavior").click();
  await expect(page.getByRole("switch", { name: "soldiers is on" })).toHaveCount(0);
  await button(notice(page, "to the trash"), "Undo").click();
  await expect(textbox(page, "Behavior")).toContainText("soldiers");
  expect(whole()).toEqual(before);

  await visit(page, "Home");
  await button(page, "Move to the trash").click();
  await expect(panel(page, "Traces")).toContainText("No traces yet");
  await button(notice(page, "to the trash"), "Undo").click();
  await expect(panel(page, "Traces")).toContainText("mine.db");
  expect(await ide.call("traces/origin", { trace })).toEqual({ casebase: "mine.db" });

  await button(page, "Delete mine.db").click();
  await expect(panel(page, "Case bases")).toContainText("No case bases yet");
  await ide.restart();
  await ide.open(page);
  await button(page, "Trash").click();
  await button(page, "Restore").click();
  await expect(page.getByRole("dialog")).toContainText("Nothing has been removed");
  expect(whole()).toEqual(before);
});

test("the reflexes' Lua is edited with its errors at their lines, and saved with the plan", async ({
  page,
  ide,
}) => {
  await ide.open(page, "reflexes");
  await step(page, /^flee/).click();
  await field(page, "Action").fill("wave");
  await openTab(page, "Lua");
  const reflexes = panel(page, "Reflexes");
  await expect(reflexes.getByRole("alert")).toContainText(
    /In the plan, line \d+: unknown act 'wave'/,
  );
  await replaceText(textbox(page, "Lua"), "-- mine\nfunction acts.wave()\n  return + 1\nend");
  await expect(reflexes.getByRole("alert")).toContainText("Line 3:");
  await expect(textbox(page, "Lua").locator(".cm-line:has(.cm-lintRange-error)")).toContainText(
    "return + 1",
  );
  await replaceText(textbox(page, "Lua"), "function acts.wave() return true end");
  await expect(reflexes).toContainText("No errors");
  await save(page);
  expect(ide.read("reflexes.lua")).toBe("function acts.wave() return true end");
  expect(ide.jalad("reflexes", "check", "reflexes.lap").drives).toBe(5);
});

test("the tree comes from the server, whatever the layout of the draft", async ({ page, ide }) => {
  ide.addCases("mine.db", strategy(30));
  const trace = await ide.play("mine.db", { max_cycles: 300 });
  await ide.open(page, "behaviors", { behavior: "plan", trace });
  await replaceText(
    textbox(page, "Behavior"),
    "Behaviour plan for win { achieve\neconomy(9) Attack all }",
  );
  await visit(page, "Timeline");
  await button(page, "Edit").click();
  await expect(page.getByRole("treeitem")).toHaveText([
    /^plan/,
    "achieve economy(9)",
    "attack all",
  ]);
});

test("the Lua and the plan are both saved, or neither", async ({ page, ide }) => {
  const lua = (act: string) => `function acts.${act}() return true end`;
  const plan = (act: string) => `((SDC mine (goal nil) (drives ((first (trigger nil) ${act})))))`;
  const stored = () => [ide.read("reflexes.lua"), ide.read("reflexes.lap")];
  ide.write("reflexes.lua", lua("wave"));
  ide.write("reflexes.lap", plan("wave"));
  await ide.open(page, "reflexes", { tab: "Lua" });
  await replaceText(textbox(page, "Lua"), lua("greet"));
  await openTab(page, "Text");
  await replaceText(textbox(page, "Plan"), plan("greet"));
  ide.write("reflexes.lap", `; theirs\n${plan("wave")}`);
  await page.keyboard.press("Control+S");
  await expect(page.getByText("reflexes.lap has changed since you began")).toBeVisible();
  expect(stored()).toEqual([lua("wave"), `; theirs\n${plan("wave")}`]);
  await button(page, "Save mine anyway").click();
  await expect(button(page, "Save")).toBeDisabled();
  expect(stored()).toEqual([lua("greet"), plan("greet")]);
});

test("a half-typed step keeps its place over a reload", async ({ page, ide }) => {
  ide.addCases("mine.db", strategy(30));
  await ide.open(page, "timeline", { trace: await ide.play("mine.db", { max_cycles: 300 }) });
  await button(page, "Edit").click();
  await step(page, "maintain army(30)").click();
  await field(page, "New step").fill("build farm");
  await page.reload();
  await expect(step(page, "maintain army(30)")).toHaveAttribute("aria-selected", "true");
  await save(page);
  expect(ide.cases("mine.db", "plan")).toMatch(/maintain army\(30\)\n +build farm/);
});
