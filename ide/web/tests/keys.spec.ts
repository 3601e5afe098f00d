import {
  boxSelect,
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
} from "./gestures";
import { expect, strategy, test } from "./ide";
import { Player } from "./player";

test("after a click on a command, Enter sets a goal, which can be one's own", async ({
  page,
  ide,
}) => {
  ide.addCases("mine.db", "goal village(size) means count(worker) >= $size");
  await ide.open(page, "demonstrate");
  const player = new Player(page);
  await player.begin("mine");
  await boxSelect(player.map, [8, 8], [13, 13]);
  await button(page, "Stop").click();
  await page.keyboard.press("Enter");
  await expect(field(page, "Goal")).toBeFocused();
  await expect(page.getByText("1 order will go out")).toBeVisible();
  await page.keyboard.type("village 3\n");
  await expect(page.getByLabel("Current goal")).toHaveText("village 3");
  await player.until(() => expect(page.getByRole("timer")).not.toHaveText("0:00"));
  await button(page, "Finish").click();
  await expect(button(page, "Annotate this game")).toBeVisible();
  expect((await ide.call("annotation/open", { trace: "traces/mine.jsonl.zst" })).goals).toContain(
    "goal village(size)",
  );
});

test("Enter after a whole word makes a line, and completion knows the text's own words", async ({
  page,
  ide,
}) => {
  ide.addCases("mine.db", strategy(30));
  await ide.open(page, "behaviors");
  const editor = textbox(page, "Behavior");
  const offers = page.locator(".cm-completionLabel");
  const typeAndEnter = async (text: string, offer: string) => {
    await page.keyboard.type(text);
    await expect(offers.first()).toHaveText(offer);
    await page.waitForTimeout(150); // For this long, the editor takes no key as a choice.
    await page.keyboard.press("Enter");
  };
  await replaceText(editor, "goal village means cycle > 1\nbehavior b for army($troops) {\n");
  await typeAndEnter("build farm", "farm");
  await typeAndEnter("achieve vill", "village");
  await typeAndEnter(" train melee up to $tr", "$troops");
  await expect(editor.locator(".cm-line").nth(2)).toHaveText("build farm");
  await expect(editor.locator(".cm-line").nth(3)).toHaveText(
    "achieve village train melee up to $troops",
  );
});

test("a competence's callers follow it to its new name", async ({ page, ide }) => {
  ide.write(
    "reflexes.lap",
    "((C tend nil (goal nil) (elements ((go work)))) (AP both nil (tend flee)) (SDC r (drives ((a Tend)) ((b both)))))",
  );
  await ide.open(page, "reflexes");
  await step(page, /^tend/).click();
  await textbox(page, "Name").fill("mind");
  await save(page);
  expect(ide.read("reflexes.lap").match(/[tT]end|mind/g)).toEqual(["mind", "mind", "mind"]);
});

test("a step that is moved down and up leaves its neighbor waiting for it", async ({
  page,
  ide,
}) => {
  ide.addCases(
    "mine.db",
    strategy(30).replace("economy(14)", "economy(14) as a").replace("wood, 4)", "wood, 4) after a"),
  );
  await ide.open(page, "timeline", { trace: await ide.play("mine.db", { max_cycles: 300 }) });
  await button(page, "Edit").click();
  await step(page, "maintain economy(14)").click();
  await button(page, "Move down").click();
  await expect(notice(page, "no longer waits for a")).toBeVisible();
  await button(page, "Move up").click();
  await expect(step(page, "wood, 4) after a")).toBeVisible();
  await expect(button(page, "Save")).toBeDisabled();
  await enter(page, "New step", "if cycle > 5");
  await enter(page, "New step", "else");
  await expect(page.getByRole("treeitem", { selected: true })).toHaveText("else");
});

test("the maps' cards and a tournament's maps agree", async ({ page, ide }) => {
  await ide.open(page);
  await openTab(page, "Tournament");
  await panel(page, "Maps")
    .getByRole("button", { name: /^ridge-gap/ })
    .click();
  const ticked = page.getByRole("group", { name: "Maps" }).locator("label:has(:checked)");
  await expect(ticked).toHaveText(["ridge-gap"]);
  await page.getByRole("checkbox", { name: "two-fords" }).check();
  await expect(panel(page, "Maps").getByRole("button", { pressed: true })).toContainText([
    "ridge-gap",
    "two-fords",
  ]);
});
