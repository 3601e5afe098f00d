// The terrain, a behavior's places, and what a game taught and is like.

import { button, panel, replaceText, visit } from "./gestures";
import { expect, test } from "./ide";

const behavior = (steps: string) => `behavior plan for win { ${steps} }`;

test("terrain, places, likeness and a lesson's account are shown", async ({ page, ide }) => {
  ide.addCases("mine.db", behavior("build farm across choke"));
  for (const player of ["soldier-rush", "balanced"])
    ide.jalad(
      ...`record --map ridge-gap --player ${player} --opponent idle --max-cycles 3000 -o ${player}.jsonl`.split(
        " ",
      ),
    );

  await test.step("the anchors are those of the chosen slot", async () => {
    await ide.open(page, "home", { map: "ridge-gap" });
    await page.getByRole("switch", { name: "Terrain analysis" }).check();
    const terrain = page.getByRole("list", { name: "Terrain" });
    await expect(terrain).toContainText(/Way to the enemy.*enemy_base.*Choke, \d+ wide/);
    const theirs = await terrain
      .getByRole("listitem")
      .filter({ hasText: "enemy_base" })
      .textContent();
    await page.getByLabel("Seen from").selectOption("1");
    await expect(terrain.getByRole("listitem").nth(1)).toHaveText(theirs!.replace("enemy_", ""));
  });

  await test.step("the places follow the text, through errors and late answers", async () => {
    await visit(page, "Behaviors");
    await page.getByRole("tab", { name: "Places" }).click();
    await page.getByLabel("Shown map").selectOption("ridge-gap");
    const places = page.getByRole("list", { name: "Places of the steps" });
    await expect(places).toContainText(/build farm across choke\d+ tiles to close/);

    const editor = page.getByRole("textbox", { name: "Behavior" });
    const late = new Promise<() => Promise<void>>((resolve) => {
      void page.route("**/api/map/places", (route) => resolve(() => route.continue()), {
        times: 1,
      });
    });
    await replaceText(editor, behavior("hold at mine"));
    const release = await late;
    await replaceText(editor, behavior("move via choke to left_flank cue enemies(flyer) >= 1"));
    await expect(places).toContainText("move via choke to left_flank");
    await expect(page.getByRole("note").filter({ hasText: "a cue times out" })).toBeVisible();
    await Promise.all([page.waitForResponse("**/api/map/places"), release()]);

    await replaceText(editor, behavior("move via"));
    await expect(page.getByRole("alert")).toContainText("expected a place");
    await expect(places).toContainText("move via choke to left_flank");
    await page.getByLabel("Shown map").selectOption("two-fords");
    await expect(places).toContainText("move via choke to left_flank");
  });

  await test.step("a game is compared with a demonstration", async () => {
    await visit(page, "Home");
    await button(
      page.getByRole("row", { name: "balanced" }),
      "Compare with a demonstration",
    ).click();
    await page.getByLabel("With the demonstration").selectOption("soldier-rush.jsonl");
    const parts = /Likeness: \d+%What was made\d+%When\d+%Where\d+%How it fought\d+%/;
    await expect(page.getByRole("dialog")).toContainText(parts);
    await button(page, "Show them side by side").click();
    await expect(panel(page, "Comparison")).toContainText(parts);
  });

  await test.step("learning tells what it kept, and which answers it saw", async () => {
    // A game that provokes an answer would take too long to play.
    await page.route("**/api/annotation/learn", async (route) => {
      const learned = await (await route.fetch()).json();
      expect(learned).toMatchObject({ answers: [], confirms: [] });
      await route.fulfill({
        json: { ...learned, answers: [{ remark: "took this" }], confirms: ["other/answer"] },
      });
    });
    await visit(page, "Annotate");
    const kept = /The lesson holds \d+% of the game’s [1-9]\d* orders/;
    await expect(panel(page, "Cases")).toContainText(kept);
    await button(page, "Learn").click();
    await button(page.getByRole("dialog"), "Learn").click();
    const report = page.getByRole("dialog", { name: "Learned balanced" });
    await expect(report).toContainText(kept);
    await expect(report).toContainText(/The learner took this.*confirms other\/answer/);
  });
});
