import { button, panel } from "./gestures";
import { expect, test } from "./ide";

const plans = `behavior footmen for win { train melee up to 2 attack all with 2 melee }
               behavior archers for win { train ranged up to 2 attack all with 2 ranged }
               behavior farmer for win { build farm up to 9 }`;

test("the Why panel shows the plans that were rehearsed, and their games", async ({
  page,
  ide,
}) => {
  ide.addCases("two.db", plans);
  const trace = "game.jsonl";
  const game = ["--map", "ridge-gap", "--opponent", "idle", "--max-cycles", "300"];
  ide.unhurried("play", ...game, "--casebase", "two.db", "--trace", trace);
  await ide.open(page, "timeline", { trace, casebase: "two.db", cycle: 100 });
  await page.getByRole("treeitem", { name: /achieve win/ }).click();

  await expect(panel(page, "Why")).toContainText("as the game begins");
  const tried = page.getByRole("list", { name: /Plans rehearsed/ }).getByRole("listitem");
  await expect(tried).toHaveCount(2);
  await tried
    .first()
    .getByText(/won \d of \d/)
    .click();
  await expect(tried.first().getByText(/against footmen at/)).toBeVisible();
  await expect(panel(page, "Why")).toContainText("Left out: it is not sound");
});

test("each plan is judged, and gains its trials when asked", async ({ page, ide }) => {
  ide.addCases("two.db", plans);
  await ide.open(page, "behaviors", { casebase: "two.db", behavior: "footmen" });
  const rows = panel(page, "Behaviors").getByRole("listitem");
  await expect(rows.nth(2)).toContainText("not sound");
  await expect(rows.first()).toContainText("not yet tried");
  await button(page, "Try this plan").click();
  await expect(rows.first()).toContainText("of 8 trials", { timeout: 60_000 });
});
