// What the IDE says is true.

import {
  button,
  enter,
  goToCycle,
  openTab,
  panel,
  replaceText,
  save,
  step,
  textbox,
  visit,
  startWithBreakpoints,
} from "./gestures";
import { expect, lose, strategy, test } from "./ide";

test("a fix with a mistyped drive is an error at its line, and cannot be applied", async ({
  page,
  ide,
}) => {
  const trace = await lose(ide);
  const fix =
    '# mine\nfix run "Run away" for raid {\n  add drive "(run (trigger ((cycle 0 >))) flea)"\n}\n';
  await ide.open(page, "failures", { trace, tab: "Patterns" });
  await replaceText(textbox(page, "Patterns"), fix);
  await expect(page.getByRole("alert")).toContainText(
    "Line 3: unknown act 'flea'; did you mean 'flee'?",
  );

  ide.write("patterns.jalad", fix);
  await openTab(page, "Findings");
  await page.getByRole("button", { name: /Workers were killed/ }).click();
  const card = page.getByRole("article", { name: "Run away" });
  await expect(card).toContainText("Unknown act 'flea'");
  await expect(button(card, "Apply")).toBeDisabled();
  const { finding } = (await ide.call("diagnosis", { trace })).findings.find(
    ({ pattern }) => pattern === "raid",
  );
  await expect(
    ide.call("fixes/apply", { trace, finding, pattern: "raid", fix: 1 }),
  ).rejects.toThrow("flea");
  await ide.play("timid.db", { max_cycles: 100 });
});

test("a fix with one case base's goal is left out for the others, and each says why it is not offered", async ({
  page,
  ide,
}) => {
  const trace = await lose(ide);
  ide.addCases("other.db", "goal village means count(farm) >= 3");
  await ide.open(page, "failures", { trace, tab: "Patterns", casebase: "timid.db" });
  await replaceText(
    textbox(page, "Patterns"),
    `fix settle "Settle" for inadequate_steps { insert first { achieve village } }
fix plans_only "Only for plans" for inadequate_steps in win { insert first { build farm } }
fix never "Never" for no_way { insert first { build farm } }`,
  );
  const matches = panel(page, "Matches");
  await expect(matches).toContainText("settle is left out here");
  await expect(matches).toContainText(
    "plans_only is not offered: it is for behaviors of win, and soldiers is for army",
  );
  await expect(matches).toContainText(
    "never is not offered: no finding of this game has its pattern",
  );
  await save(page);

  await openTab(page, "Findings");
  await expect(page.getByRole("note")).toContainText(/settle is left out.*unknown goal village/);
  await page.getByRole("button", { name: /steps cannot meet its goal/ }).click();
  await expect(page.getByRole("list", { name: "Not offered" })).toContainText(
    "Only for plans. It is for behaviors of win",
  );
  await openTab(page, "Patterns");
  await replaceText(
    textbox(page, "Patterns"),
    'fix f "F" for raid { insert first { achieve vilage } }',
  );
  await expect(page.getByRole("alert")).toContainText("unknown goal 'vilage'");
});

test("a goal begins once, a time can be a breakpoint, and an edit at one can be played", async ({
  page,
  ide,
}) => {
  ide.addCases("timid.db", strategy(2));
  await ide.open(page);
  await page.getByLabel("Opponent").selectOption("knight-rush");
  await startWithBreakpoints(page, ["goal", "army"], ["cycle", "9:00"], ["cycle", "16,500"]);
  await button(page, "Continue").click();
  await expect(page.getByRole("note")).toContainText("the goal army(30) begins");
  // Its behavior fails and is retrieved again before this.
  await button(page, "Continue").click();
  await expect(page.getByRole("note")).toContainText("Stopped at cycle 16201 (9:00)");

  await visit(page, "Behaviors");
  await page.getByRole("button", { name: /^soldiers/ }).click();
  await replaceText(
    textbox(page, "Behavior"),
    "behavior soldiers for army(30) { train melee up to 30 }",
  );
  await save(page);
  await visit(page, "Timeline");
  await expect(page.getByText("This game does not have your changes to soldiers")).toBeVisible();
  await button(page, "Go on with the edit").click();
  await expect(page.getByLabel("Trace", { exact: true })).toHaveValue(/resumed/);
  await expect(button(page, "Breakpoints (3)")).toBeVisible();
  await expect(page.getByText("does not have your changes")).toHaveCount(0);
  await expect(async () => {
    await button(page, "Continue").click();
    await expect(page.getByRole("note")).toContainText("has reached cycle 16,500", {
      timeout: 1000,
    });
  }).toPass();
  const trace = await page.getByLabel("Trace", { exact: true }).inputValue();
  const { events } = await ide.call("traces/log", { trace });
  expect(events).toContainEqual(
    expect.objectContaining({ t: "behavior", name: "soldiers", version: 2 }),
  );
});

test("a failed node shows its reason, evidence is in minutes, and a comparison says what began anew", async ({
  page,
  ide,
}) => {
  const trace = await lose(ide);
  const { events, cycles } = await ide.call("traces/log", { trace });
  const soldiers = events.filter(({ text }) => text === "soldiers").map(({ node }) => node);
  const { cycle } = events.find(
    ({ node, status }) => soldiers.includes(node) && status === "failed",
  );
  await ide.open(page, "timeline", { trace });
  const lane = page.getByRole("img", { name: "Failed nodes" });
  await lane.scrollIntoViewIfNeeded();
  const { width } = (await lane.boundingBox())!;
  await lane.click({ position: { x: (width * cycle) / cycles.at(-1), y: 10 } });
  await expect(panel(page, "Why")).toContainText(/Failed at \d:\d\dsoldiers.*goal unmet/);

  await visit(page, "Failures");
  await expect(page.getByRole("list", { name: "Blame" })).toContainText(
    /It was chosen at \d:\d\d, but/,
  );
  const { findings } = await ide.call("diagnosis", { trace });
  expect(JSON.stringify(findings.map(({ blamed, account }) => [blamed, account]))).not.toMatch(
    /cycle/,
  );

  ide.addCases("timid.db", strategy(30));
  await visit(page, "Timeline");
  await goToCycle(page, 7000);
  await expect(step(page, "soldiers running")).toBeVisible();
  await button(page, "Resume from here").click();
  await expect(panel(page, "Comparison")).toContainText(
    "Resumed at 3:53, with changes to soldiers; soldiers started anew there",
  );
});

test("a trace without order lines shows the orders that learning infers", async ({ page, ide }) => {
  ide.opening("record", "-o", "whole.jsonl");
  ide.write("bare.jsonl", ide.read("whole.jsonl").replace(/^\{"t":"order".*\n/gm, ""));
  await ide.open(page, "annotate", { trace: "bare.jsonl" });
  await expect(panel(page, "Orders")).toContainText("Build town hall");
  await button(page, /^Accept \d+ suggestions/).click();
  await expect(panel(page, "Cases")).toContainText("for win");
});

test("a game that has only just begun goes on with an edit", async ({ page, ide }) => {
  ide.addCases("mine.db", strategy(2));
  await ide.open(page);
  await startWithBreakpoints(page, ["goal", "army"]);
  await button(page, "Breakpoints (1)").click();
  await enter(page, "Break on", "army");
  await enter(page, "Break on", "economy");
  await expect(page.getByRole("dialog").getByRole("listitem")).toHaveText([/army/, /economy/]);
  ide.addCases("mine.db", strategy(30));
  await page.reload();
  await button(page, "Go on with the edit").click();
  await expect(page.getByLabel("Trace", { exact: true })).toHaveValue(/resumed/);
  await expect(button(page, "Breakpoints (2)")).toBeVisible();
});
