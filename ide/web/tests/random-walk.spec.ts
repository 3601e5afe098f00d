// A seeded walk of edits, saves, reloads, tabs, browsers and restarts. Each edit adds a comment that
// no other has, and none may ever be lost. JALAD_WALKS gives the number of seeds.

import type { Page } from "@playwright/test";
import { button, field, step, textbox } from "./gestures";
import { expect, strategy, test } from "./ide";

const documents = [
  { view: "behaviors", params: { behavior: "soldiers" }, editor: "Behavior", sign: "#" },
  { view: "behaviors", params: { behavior: "plan" }, editor: "Behavior", sign: "#" },
  { view: "failures", params: { tab: "Patterns" }, editor: "Patterns", sign: "#" },
  { view: "reflexes", params: { tab: "Text" }, editor: "Plan", sign: ";" },
];

for (let seed = 1; seed <= Number(process.env.JALAD_WALKS ?? 1); seed++) {
  test(`a random walk loses no text, with seed ${seed}`, async ({
    page,
    context,
    browser,
    ide,
  }) => {
    let state = seed;
    const pick = <T>(choices: T[]): T => {
      state = (state * 48_271) % 2_147_483_647;
      return choices[(state >> 4) % choices.length];
    };
    ide.addCases("mine.db", strategy(20));
    ide.addCases("mine.db", strategy(30));
    const trace = await ide.play("mine.db", { max_cycles: 100 });
    const pages = [page, await context.newPage(), await browser.newPage()];
    const words: string[] = [];
    const newWord = () => words[words.push(`word${words.length}x`) - 1];
    const quiet = (one: Page) => one.waitForTimeout(120);
    const open = async (one: Page, { view, params, editor } = pick(documents)) => {
      await one.goto("about:blank");
      await ide.open(one, view, params);
      await expect(textbox(one, editor)).toBeVisible();
    };
    const type = async (one: Page, before = async () => {}) => {
      const document = pick(documents);
      await open(one, document);
      await before();
      await textbox(one, document.editor).press("Control+Home");
      await one.keyboard.insertText(`${document.sign} ${newWord()}\n`);
    };
    const pressIfThere = async (one: Page, name: string) => {
      await quiet(one);
      if (await button(one, name).first().isVisible()) await button(one, name).first().click();
      await quiet(one);
    };
    const moves = {
      type,
      async typeAndSave(one: Page) {
        await type(one);
        await one.keyboard.press("Control+S");
        await pressIfThere(one, "Save mine anyway");
      },
      async typeAndReplace(one: Page) {
        await type(one);
        await pressIfThere(one, pick(["Discard", "Restore", "Delete the behavior"]));
      },
      async typeInTree(one: Page) {
        await ide.open(one, "timeline", { trace });
        await expect(one.getByRole("region", { name: "Goal tree" })).toBeVisible();
        await pressIfThere(one, "Edit");
        if (!(await step(one, "achieve economy(8)").isVisible())) return;
        await step(one, "achieve economy(8)").click();
        await quiet(one);
        await field(one, "The step").press("End");
        await one.keyboard.insertText(` # ${newWord()}`);
        if (pick([true, false])) await step(one, "parallel").click();
      },
      async bringBack(one: Page) {
        await open(one, documents[2]);
        await button(one, "Drafts").click();
        await pressIfThere(one, "Bring it back");
        await one.keyboard.press("Escape");
      },
      async restart(one: Page) {
        await type(one, ide.stop);
        await expect(one.getByText("Your edits are kept")).toBeVisible();
        await quiet(one);
        await ide.start();
        await open(one, documents[2]);
      },
    };
    // Each kind of move comes once, and then they come by chance.
    const names = Object.keys(moves) as (keyof typeof moves)[];
    for (let turn = 0; turn < 24; turn++) {
      const name = names[turn] ?? pick(names);
      await test.step(name, () => moves[name](pick(pages)));
      // A behavior that was deleted comes back, so that the walk can go on with it.
      for (const { kept, behavior } of (await ide.call("trash")).items) {
        if (behavior) await ide.call("trash/restore", { kept });
      }
    }

    await quiet(page);
    await open(page, documents[2]);
    await button(page, "Drafts").click();
    const trashed = (await ide.call("trash")).items.map(({ kept }) => ide.read(kept));
    const saved = JSON.stringify([
      ide.jalad("cases", "history", "plan", "soldiers", "--casebase", "mine.db"),
      (await ide.call("patterns/open")).text,
      (await ide.call("reflexes/open")).text,
      trashed,
    ]);
    expect(words.length).toBeGreaterThan(12);
    for (const word of words.filter((one) => !saved.includes(one)))
      await expect(page.getByRole("list", { name: "Drafts" })).toContainText(word);
    await pages[2].close();
  });
}
