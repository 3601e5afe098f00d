import { button, enter, goToCycle, panel, replaceText } from "./gestures";
import { expect, Ide, strategy, test } from "./ide";
import type { Page } from "@playwright/test";

const editor = (page: Page) => page.getByRole("textbox", { name: "Behavior" });
const soldiers = (count: number) =>
  `behavior soldiers for army(30) {\n  train melee up to ${count}\n}`;
const stored = (ide: Ide, name: string) =>
  ide.jalad("cases", "show", name, "--casebase", "mine.db").text;

test("an unsaved edit outlasts a reload, shows in a second tab, and is there in the next run", async ({
  page,
  context,
  ide,
}) => {
  ide.addCases("mine.db", strategy(30));
  await ide.open(page, "behaviors", { behavior: "soldiers" });
  await replaceText(editor(page), soldiers(31));
  await page.reload();
  await expect(editor(page)).toContainText("up to 31");

  const second = await context.newPage();
  await second.goto(page.url());
  await expect(editor(second)).toContainText("up to 31");
  await replaceText(editor(second), soldiers(32));
  await expect(editor(page)).toContainText("up to 32");
  await expect.poll(() => ide.read(".jalad/drafts.json")).toContain("up to 32");
  await second.close();

  await ide.stop();
  await ide.start();
  await ide.open(page, "behaviors", { behavior: "soldiers" });
  await expect(editor(page)).toContainText("up to 32");
  expect(stored(ide, "soldiers")).toContain("up to 30");
  await button(page, "Discard").click();
  await expect(editor(page)).toContainText("up to 30");
  await button(page, "Bring it back").click();
  await expect(editor(page)).toContainText("up to 32");
});

test("a save over a change from elsewhere asks first, and keeps both", async ({ page, ide }) => {
  ide.addCases("mine.db", strategy(30));
  await ide.open(page, "behaviors", { behavior: "soldiers" });
  await replaceText(editor(page), soldiers(31));
  ide.addCases("mine.db", soldiers(40));
  await button(page, "Save").click();
  await expect(page.getByRole("alert")).toContainText("has become version 2");
  expect(stored(ide, "soldiers")).toContain("up to 40");
  await button(page, "Save mine anyway").click();
  await expect(panel(page, "Versions").locator("ins")).toHaveText([/up to 31/, /up to 40/]);
});

test("users' text stays text", async ({ page, ide }) => {
  const markup = "<img src=x onerror=document.title=1><b id=made>";
  ide.addCases(
    `${markup}.db`,
    strategy(30).replace("for win {", `for win { from "${markup}" at 1`),
  );
  const trace = await ide.play(`${markup}.db`, { opponent: "idle", max_cycles: 3000 });
  ide.write("patterns.jalad", `pattern odd "${markup}" { when cycle > 1 weight 9 }`);
  ide.write(`${markup}.jsonl`, markup);
  for (const view of ["home", "failures", "behaviors", "timeline"]) {
    await ide.open(page, view, { trace });
    if (view === "timeline") await page.getByRole("treeitem").nth(1).click();
    await expect(page.getByRole("main")).toContainText(markup);
    await expect(page.locator("#made, img[src=x]")).toHaveCount(0);
  }
});

test("annotating by dragging orders into a goal tree and drawing its edges", async ({
  page,
  ide,
}) => {
  await ide.call("workspace/example");
  await ide.open(page, "annotate", { trace: "examples/soldier-rush.jsonl.zst" });
  const order = (text: string) =>
    page.getByRole("listbox").getByRole("option").filter({ hasText: text }).first();
  const node = (goal: string) => page.getByRole("group", { name: goal, exact: true });
  await order("Build town hall").click();
  await page.keyboard.press("Control+A");
  await page.keyboard.press("Delete");
  await expect(panel(page, "Cases")).toContainText("No cases yet");

  await page.getByRole("tab", { name: "Goal tree" }).click();
  await enter(page, "New goal node", "have(1,hall)");
  await enter(page, "New goal node", "economy(4)");
  await order("Train peasant").click();
  await page.keyboard.press("s");
  await order("Train peasant").dragTo(node("economy(4)"));
  await order("Build town hall").dragTo(node("have(1, hall)"));
  await expect(panel(page, "Cases")).toContainText(
    /for win \{.*achieve have\(1, hall\).*maintain economy\(4\)/,
  );

  await node("economy(4)")
    .getByTitle(/Drag to a subgoal/)
    .dragTo(node("have(1, hall)"));
  await expect(order("Build town hall")).toContainText("economy(4)have(1, hall)");
  await expect(panel(page, "Cases")).toContainText(
    /for economy\(4\) \{[^}]*achieve have\(1, hall\)/,
  );
  await node("have(1, hall)")
    .getByTitle(/Drag to a subgoal/)
    .dragTo(node("economy(4)"));
  await expect(page.getByRole("alert")).toContainText("cannot be a subgoal");

  await page.reload();
  await expect(order("Build town hall")).toContainText("economy(4)have(1, hall)");
});

test("a node is dragged to another place in the tree, and saved to the case base", async ({
  page,
  ide,
}) => {
  ide.addCases("mine.db", strategy(30));
  await ide.open(page, "timeline", {
    trace: await ide.play("mine.db", { opponent: "idle", max_cycles: 600 }),
  });
  await goToCycle(page, 300);
  await page.keyboard.press("e");
  const step = (name: string) => page.getByRole("treeitem", { name });
  await step("maintain gather(gold, 10)").dragTo(step("parallel"), {
    targetPosition: { x: 30, y: 2 },
  });
  await expect(button(page, "Save")).toBeEnabled();
  await page.reload();
  await button(page, "Save").click();
  await expect(page.getByRole("status")).toContainText("version 2");
  expect(stored(ide, "plan")).toContain(
    "(8)\n  maintain gather(gold, 10)\n  parallel {\n    maintain economy(14)\n",
  );
});

test("saving leaves undo and redo as they were", async ({ page, ide }) => {
  await ide.call("workspace/example");
  await ide.open(page, "annotate", { trace: "examples/soldier-rush.jsonl.zst" });
  const first = page.getByRole("listbox").getByRole("option").first();
  await first.getByText("Build").click();
  await enter(page, "Label", "expand 1");
  const save = async () => {
    await button(page, "Save").click();
    await expect(button(page, "Save")).toBeDisabled();
  };
  await save();
  await button(page, "Undo").click();
  await expect(first).not.toContainText("expand(1)");
  await expect(button(page, "Undo")).toBeDisabled();
  await save();
  await button(page, "Redo").click();
  await expect(first).toContainText("expand(1)");
});

test("the tree refuses a step that is no step, undoes, and warns before resuming without an edit", async ({
  page,
  ide,
}) => {
  ide.addCases("mine.db", strategy(30));
  await ide.open(page, "timeline", { trace: await ide.play("mine.db", { max_cycles: 600 }) });
  await button(page, "Edit").click();
  await enter(page, "New step", "}");
  await expect(page.getByRole("alert")).toContainText("Expected");
  await page.getByRole("treeitem", { name: "achieve economy(8)" }).click();
  await button(page, "Remove the step").click();
  await button(page, "Resume from here").click();
  await expect(page.getByRole("status")).toContainText("Your edit to plan is not saved");
  await page.keyboard.press("Control+Z");
  await expect(page.getByRole("treeitem", { name: "achieve economy(8)" })).toBeVisible();
});
