// The five use cases of Virmani, Kanetkar, Mehta, Ontañón and Ram, "An Intelligent IDE for Behavior
// Authoring in Real-Time Strategy Games".

import {
  button,
  clickMap,
  enter,
  goToCycle,
  panel,
  replaceText,
  visit,
  startWithBreakpoints,
} from "./gestures";
import { expect, strategy, test } from "./ide";
import { Player } from "./player";

test("1. demonstrate: play a strategy, annotate it, and save the behaviors", async ({
  page,
  ide,
}) => {
  await ide.open(page, "demonstrate");
  const player = new Player(page);
  await player.begin("opening");
  await player.opening();
  await page.getByLabel("Note").fill("now the gold");
  await button(page, "Drop marker").click();
  await player.mine();
  await player.finish();

  const cases = panel(page, "Cases");
  const order = (text: string) =>
    page.getByRole("listbox").getByRole("option").filter({ hasText: text });
  await expect(cases).toContainText("No cases yet");
  await expect(order("Build town hall")).toContainText("economy(3)");
  await expect(page.getByRole("img", { name: "Goals and markers" })).toBeVisible();

  await button(page, "Define a goal").click();
  await replaceText(
    page.getByLabel("Goal definitions"),
    "goal village means count(farm) >= 1 and count(worker) >= 3",
  );
  await button(page, "Use these goals").click();
  await order("Build farm").click();
  await order("Train peasant")
    .last()
    .click({ modifiers: ["Shift"] });
  await enter(page, "Label", "village");
  await expect(cases).toContainText(/for village \{.*build farm.*train worker up to 3/);
  await page.keyboard.press("Control+Z");
  await expect(cases).toContainText("No cases yet");
  await button(page, "Redo").click();
  await page.keyboard.press("Escape");
  await button(page, /^Accept \d+ suggestions/).click();
  await expect(cases).toContainText(/for gather\(gold, 3\)/);

  await button(page, "Learn").click();
  await button(page.getByRole("dialog"), "Learn").click();
  await expect(page.getByText(/Added \d+ behaviors to opening.db/)).toBeVisible();
  const { text } = ide.jalad("cases", "show", "--casebase", "opening.db");
  expect(text).toContain("goal village means");
  expect(text).toMatch(/achieve village[^]*for village \{[^}]*build farm/);
  expect(ide.jalad("annotate", "traces/opening.jsonl.zst", "--list").text).toMatch(
    /village +# .*build unit-farm/,
  );
});

test("2. run the behaviors, and browse the trace", async ({ page, ide }) => {
  await ide.call("workspace/example");
  await ide.open(page);
  await page.getByLabel("Opponent").selectOption("idle");
  await button(page, "Start game").click();
  await expect(panel(page, "Map").getByText("win", { exact: true })).toBeVisible();
  const tree = page.getByRole("tree", { name: "Goal tree" });
  const map = page.getByRole("img", { name: "Map", exact: true });
  await expect(tree.getByRole("treeitem").first()).toHaveText("achieve win done");

  await page.keyboard.press("Home");
  await expect(map).toHaveAttribute("data-cycle", "1");
  await expect(tree.getByRole("treeitem").first()).toHaveText("achieve win running");
  await clickMap(map, 10.5, 10.5);
  const why = panel(page, "Why");
  await expect(why).toContainText(/Peasant.*Its last order.*Build .*given by the plan/);
  await expect(why).toContainText("What adaptation changed");
  await expect(
    why.getByRole("list", { name: "Candidates for win" }).getByRole("listitem"),
  ).toHaveText(Array(12).fill(/\/win.*0\.\d\d/));

  await page.keyboard.press("Space");
  await expect.poll(async () => Number(await map.getAttribute("data-cycle"))).toBeGreaterThan(100);
  await page.keyboard.press("Space");

  const slider = page.getByRole("slider", { name: "Playhead" });
  const length = Number(await slider.getAttribute("aria-valuemax"));
  await slider.click();
  const middle = Number(await slider.getAttribute("aria-valuenow"));
  expect(Math.abs(middle / length - 0.5)).toBeLessThan(0.01);
  await expect(map).toHaveAttribute("data-cycle", String(middle));
  const trace = await page.getByLabel("Trace", { exact: true }).inputValue();
  await button(page, "Unfold all").click();
  await expect(tree.getByRole("treeitem")).toHaveCount(
    ide.jalad("trace", trace, "--cycle", String(middle)).tree.length,
  );

  const height = async () => (await tree.boundingBox())!.height;
  const before = await height();
  await button(page, "Zoom in").click();
  expect(await height()).toBeCloseTo(before * 1.25, 0);
});

test("3. replicate a problem: break on it, go back to it, change the behavior, and resume", async ({
  page,
  ide,
}) => {
  ide.addCases("timid.db", strategy(2));
  await ide.open(page);
  await page.getByLabel("Opponent").selectOption("knight-rush");
  await startWithBreakpoints(page, ["goal", "army"], ["failure", "goal unmet"]);
  await button(page, "Continue").click();
  await expect(page.getByRole("note")).toContainText("the goal army(30) begins");
  const begun = Number(await page.getByLabel("Cycle", { exact: true }).inputValue());
  await page.keyboard.press("b");
  await button(page, "Remove the breakpoint").first().click();
  await expect(page.getByRole("dialog").getByRole("listitem")).toHaveCount(1);
  await page.keyboard.press("Escape");
  await button(page, "Continue").click();
  await expect(page.getByRole("note")).toContainText(/soldiers failed: .*goal unmet/);
  await expect(page.getByRole("treeitem", { selected: true })).toHaveText("soldiers failed");
  const failed = Number(await page.getByLabel("Cycle", { exact: true }).inputValue());
  expect(failed).toBeGreaterThan(begun);
  await page.keyboard.press("b");
  await button(page, "Remove the breakpoint").click();
  await expect(page.getByRole("dialog").getByRole("listitem")).toHaveCount(0);
  await page.keyboard.press("Escape");
  await button(page, "Continue").click();
  await expect(panel(page, "Map").getByText("loss", { exact: true })).toBeVisible();

  await goToCycle(page, begun + 300);
  await page.getByRole("treeitem", { name: "soldiers running" }).click();
  await button(page, "Edit").click();
  await page.getByRole("treeitem", { name: "train melee up to 2" }).click();
  await button(page, "Remove the step").click();
  await enter(page, "New step", "train melee up to 30");
  await button(page, "Save").click();
  await expect(page.getByRole("status")).toContainText("Saved soldiers as version 2");
  await button(page, "Resume from here").click();

  const comparison = panel(page, "Comparison");
  await expect(comparison).toContainText("with changes to soldiers");
  await expect(comparison).toContainText(
    /This game: win .*largest army \d\d.*The other: loss .*largest army 2/,
  );
  await button(comparison, /The orders first differ/).click();
  expect(
    Number(await page.getByLabel("Cycle", { exact: true }).inputValue()),
  ).toBeGreaterThanOrEqual(begun + 300);
  await expect(page.getByRole("img", { name: "The other game’s map" })).toHaveAttribute(
    "data-cycle",
  );
});

test("4. edit behaviors by hand", async ({ page, ide }) => {
  ide.addCases("mine.db", strategy(30));
  await ide.play("mine.db", { opponent: "idle" });
  await ide.open(page, "behaviors", { behavior: "soldiers" });
  const editor = panel(page, "Editor");
  const text = editor.getByRole("textbox");
  await expect(panel(page, "Versions")).toContainText("Won 1 of 1 game");
  await expect(text.locator(".code-verb")).toHaveText(["build", "train"]);

  await text.getByText("melee").click();
  await page.keyboard.press("Home");
  await page.keyboard.press("Control+ArrowRight");
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("Control+Delete");
  await page.keyboard.type("archr");
  await expect(editor.getByRole("alert")).toContainText("Line 3: unknown role 'archr'");
  await expect(text.locator(".cm-lintRange-error")).toHaveText("archr");
  await page.keyboard.press("Control+S");
  expect(ide.jalad("cases", "history", "soldiers", "--casebase", "mine.db").versions).toHaveLength(
    1,
  );

  await page.keyboard.press("Control+Backspace");
  await page.keyboard.type("rang");
  await page.getByRole("option", { name: "ranged", exact: true }).click();
  await expect(editor).toContainText("No errors");
  await page.keyboard.press("Control+S");
  await expect(panel(page, "Versions").locator("ins")).toHaveText("+   train ranged up to 30");
  expect(ide.jalad("cases", "show", "soldiers", "--casebase", "mine.db").text).toContain(
    "train ranged up to 30",
  );

  await page.getByRole("switch", { name: "soldiers is on" }).click();
  await expect(panel(page, "Behaviors")).toContainText("No behavior for army(30)");
  await button(page, "New").click();
  await replaceText(text, "behavior riders for army($size) {\n  train cavalry up to $size\n}");
  await button(page, "Save").click();
  await expect(editor.getByRole("heading")).toHaveText("riders");
  await expect(panel(page, "Behaviors")).not.toContainText("No behavior for");
  expect(ide.jalad("cases", "list", "--casebase", "mine.db").behaviors).toMatchObject([
    { name: "plan" },
    { name: "workers" },
    { name: "soldiers", version: 2, enabled: false },
    { name: "riders", enabled: true },
  ]);
});

test("5. edit through failure patterns", async ({ page, ide }) => {
  ide.addCases("timid.db", strategy(2));
  const trace = await ide.play("timid.db", { opponent: "knight-rush" });
  const stored = () => ide.jalad("cases", "show", "soldiers", "--casebase", "timid.db").text;
  await ide.open(page, "failures", { trace });

  await page
    .getByRole("button", { name: /steps cannot meet its goal/ })
    .first()
    .click();
  await expect(page.getByRole("img", { name: /inadequate_steps/ }).first()).toBeVisible();
  await expect(page.getByRole("list", { name: "Blame" }).getByRole("link").first()).toHaveText(
    "soldiers",
  );
  const fix = page.getByRole("article", { name: "Add what its goal lacks" });
  await expect(fix.locator("ins")).toHaveText("+   train melee up to 30");
  await button(page, "What if").click();
  await expect(fix).toContainText(/With it, it wins [5-8] of 8/, { timeout: 120_000 });
  await expect(panel(page, "Finding")).toContainText("Without a fix it wins 0 of 8");

  await button(fix, "Apply").click();
  await expect(fix).toContainText("applied");
  expect(stored()).toContain("train melee up to 30");
  await button(fix, "Undo").click();
  await expect(button(fix, "Apply")).toBeEnabled();
  expect(stored()).toContain("train melee up to 2\n");

  await page.getByRole("tab", { name: "Patterns" }).click();
  const editor = page.getByRole("textbox", { name: "Patterns" });
  await replaceText(
    editor,
    'pattern pair "Barracks were built" { when made(barracks) and cycle < 15000 }',
  );
  await expect(page.getByRole("article", { name: "pair" })).toContainText("2 times");
  await replaceText(
    editor,
    'pattern pair "Barracks were built" { when 2 times made(barracks) within 120s }',
  );
  await expect(page.getByRole("article", { name: "pair" })).toContainText("1 time");
  await button(page, "Save").click();
  await expect(button(page, "Save")).toBeDisabled();
  await page.getByRole("tab", { name: "Findings" }).click();
  await expect(panel(page, "Findings")).toContainText("Barracks were built");
  await visit(page, "Behaviors");
  await expect(panel(page, "Behaviors")).toContainText("army(30) · v3");
});
