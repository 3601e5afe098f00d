// Pictures of every view, empty, full and in error, to look at. They go to results/screenshots.

import type { Page } from "@playwright/test";
import {
  boxSelect,
  button,
  clickMap,
  enter,
  goToCycle,
  openTab,
  panel,
  replaceText,
  visit,
} from "../tests/gestures";
import { expect, strategy, test } from "../tests/ide";
import { writeMap } from "../tests/meadow";

const views = ["Home", "Demonstrate", "Annotate", "Timeline", "Failures", "Behaviors", "Reflexes"];

for (const [width, height, colorScheme] of [
  [1280, 800, "light"],
  [1366, 650, "dark"],
] as const) {
  test.describe(`${width} pixels`, () => {
    test.use({ viewport: { width, height }, colorScheme });

    const shoot = async (page: Page, name: string) => {
      await page.waitForTimeout(500);
      await expect(page.locator(".loading, .checking")).toHaveCount(0);
      await page.waitForTimeout(500);
      await page.screenshot({ path: `results/screenshots/${width}-${name.toLowerCase()}.png` });
    };

    test("empty", async ({ page, ide }) => {
      await page.goto(ide.url);
      await shoot(page, "empty-tour");
      await button(page, "Skip").click();
      for (const view of views) {
        await visit(page, view);
        await shoot(page, `empty-${view}`);
      }
    });

    test("full", async ({ page, ide }) => {
      await ide.call("workspace/example");
      ide.addCases("timid.db", strategy(2));
      const lost = await ide.play("timid.db", { opponent: "knight-rush" });
      const trace = await ide.play("example.db", { map: "two-fords", opponent: "knight-rush" });
      await ide.call("tournaments/start", {
        casebase: "example.db",
        maps: ["homestead"],
        opponents: ["soldier-rush", "knight-rush"],
        games: 2,
      });
      await ide.idle();
      await ide.open(page, "home", { trace });
      await shoot(page, "full-home");
      await page.getByRole("tab", { name: "Tournament" }).click();
      await page.keyboard.press("?");
      await shoot(page, "full-help");
      await page.keyboard.press("Escape");

      await visit(page, "Timeline");
      await goToCycle(page, 14_000);
      await page
        .getByRole("treeitem", { name: /train melee/ })
        .first()
        .click();
      await shoot(page, "full-timeline");
      await page
        .getByRole("treeitem", { name: /maintain army/ })
        .first()
        .click();
      await page.keyboard.press("e");
      await shoot(page, "full-tree-editor");
      await button(page, "Back to the game’s tree").click();
      await visit(page, "Behaviors");
      await page.getByRole("button", { name: /^soldier-rush\/win/ }).click();
      await shoot(page, "full-behaviors");

      await ide.open(page, "annotate", { trace: "examples/ranged-siege.jsonl.zst" });
      await page
        .getByRole("option", { name: /Build barracks/ })
        .first()
        .click();
      await shoot(page, "full-annotate");
      await page.keyboard.press("t");
      await shoot(page, "full-annotate-tree");

      await ide.open(page, "failures", { trace: lost, casebase: "timid.db" });
      await button(page, "What if").click();
      await expect(page.getByText("With it, it wins").first()).toBeVisible();
      await button(page, "Apply").first().click();
      await goToCycle(page, 9000);
      await shoot(page, "full-failures");
      await page.getByRole("tab", { name: "Patterns" }).click();
      await button(page, "Add an example").click();
      await shoot(page, "full-patterns");
      await visit(page, "Timeline");
      await goToCycle(page, 6000);
      await button(page, "Resume from here").click();
      await expect(page.getByLabel("Compare with")).toHaveValue(lost);
      await goToCycle(page, 12_000);
      await shoot(page, "full-compare");
      await visit(page, "Reflexes");
      await page.getByRole("treeitem", { name: /^flee/ }).click();
      await shoot(page, "full-reflexes");

      await visit(page, "Demonstrate");
      await button(page, "Play").click();
      const map = page.getByRole("img", { name: "Battlefield" });
      await boxSelect(map, [8, 8], [13, 13]);
      await enter(page, "Goal", "economy");
      await page.keyboard.type("bh");
      await map.hover({ position: { x: 330, y: 290 } });
      await shoot(page, "full-demonstrate");
      await clickMap(map, 5, 9);
      await shoot(page, "error-demonstrate");
    });

    test("sea, fog, teams, places and rehearsal", async ({ page, ide }) => {
      await ide.call("workspace/example");
      const sea = await ide.play("example.db", { map: "twin-isles", opponent: "navy" });
      await ide.open(page, "timeline", { trace: sea, cycle: 26_000 });
      await shoot(page, "sea");

      const seats = ["0=jalad", "1=soldier-rush", "2=knight-rush", "3=idle"];
      const teams = { map: "meadow", opponent: undefined, seats, teams: "0,1/2,3", fog: true };
      writeMap(ide, 4);
      const trace = await ide.play("example.db", { ...teams, max_cycles: 15_000 });
      await ide.open(page, "timeline", { trace, cycle: 12_000 });
      await page.getByLabel("Sight").selectOption({ index: 1 });
      await shoot(page, "fog-and-teams");
      await ide.open(page, "home", { map: "meadow.smp" });
      await button(page, "Add a seat").click();
      await shoot(page, "seats");
      await ide.open(page, "home", { map: "two-fords", panel: "Terrain" });
      await shoot(page, "terrain");

      ide.addCases(
        "example.db",
        `behavior raid for win { build farm across choke
         group raiders with 3 melee { move via way(50) to left_flank attack worker at enemy_mine } }`,
      );
      await ide.open(page, "behaviors", { behavior: "raid", panel: "Places", map: "two-fords" });
      await shoot(page, "places");

      const game = ["--map", "ridge-gap", "--opponent", "idle", "--max-cycles", "3000"];
      ide.unhurried("play", ...game, "--casebase", "example.db", "--trace", "rehearsed.jsonl");
      await ide.open(page, "timeline", { trace: "rehearsed.jsonl", cycle: 2000 });
      await page.getByRole("treeitem", { name: /achieve win/ }).click();
      await shoot(page, "rehearsal");
    });

    test("runs, drafts and the tour", async ({ page, ide }) => {
      await page.goto(ide.url);
      for (const stop of ["Take the tour", "See the cases", "Let the agent play"])
        await button(page, stop).click();
      await page.waitForTimeout(3000);
      ide.addCases("tour.db", "goal village means count(farm) >= 3 behavior extra for village {}");
      await page.reload();
      await shoot(page, "tour-game");
      await button(page, "See how it ends").click();
      await page.getByText(/^Not offered/).click();
      await shoot(page, "tour-loss");
      await button(page, "Apply the first fix, and play again").click();
      await expect(page.getByText("Likeness:")).toBeVisible();
      await shoot(page, "tour-win");
      await button(page, "End the tour").click();

      ide.addCases("timid.db", strategy(2));
      const schedule = { maps: ["homestead", "two-fords"], games: 1, max_cycles: 30_000 };
      const opponents = ["idle", "knight-rush"];
      for (const casebase of ["timid.db", "tour.db"])
        await ide.call("tournaments/start", { ...schedule, casebase, opponents });
      await ide.call("leagues/start", { ...schedule, players: ["casebase:tour.db", ...opponents] });
      await ide.idle();
      ide.write("yesterday.log", "");
      await ide.open(page, "home", { tab: "Runs" });
      await shoot(page, "runs");
      await page.getByRole("link", { name: "tour-1" }).click();
      await page.getByLabel("Compare with the run").selectOption("timid-1");
      await shoot(page, "runs-compared");
      await openTab(page, "Replays");
      await openTab(page, "Training");
      await shoot(page, "replays");

      await ide.open(page, "behaviors", { casebase: "tour.db", goal: "village" });
      await replaceText(panel(page, "Editor").getByRole("textbox"), "goal village means frams");
      await shoot(page, "goal");
      await ide.open(page, "reflexes", { tab: "Lua" });
      await shoot(page, "lua");
      await replaceText(page.getByRole("textbox", { name: "Lua" }), "function acts.a()\n  return");
      await button(page, "Discard").click();
      await button(page, "Drafts").click();
      await shoot(page, "drafts");
    });

    test("error", async ({ page, ide }) => {
      await ide.call("workspace/example");
      ide.write("torn.jsonl", "{ this is no trace\n");
      ide.write("wrong.db", "This is no case base, and has enough text in it to show that.");
      ide.write("bad.smp", "os.exit(");
      ide.write("patterns.jalad", 'pattern hoard "Gold piled up" {\n  when stok(gold) > 2000\n}\n');
      await ide.call("casebases/create", { casebase: "blank.db" });
      await ide.open(page, "home", { casebase: "blank.db" });
      await button(page, "Start game").click();
      await shoot(page, "error-home");
      await ide.open(page, "timeline", { trace: "torn.jsonl" });
      await shoot(page, "error-timeline");
      await ide.open(page, "annotate", {
        trace: "examples/soldier-rush.jsonl.zst",
        casebase: "example.db",
      });
      await page.getByRole("option").filter({ hasText: "Build" }).first().click();
      await enter(page, "Label", "hav(2, farm)");
      await shoot(page, "error-annotate");
      await visit(page, "Failures");
      await shoot(page, "error-failures");
      await button(page, "Open the patterns").click();
      await shoot(page, "error-patterns");
      await visit(page, "Reflexes");
      await page.getByRole("tab", { name: "Text" }).click();
      await replaceText(
        page.getByRole("textbox", { name: "Plan" }),
        "((SDC mine (drives ((run (trigger ((idle-wroker 0 >))) work)))))",
      );
      await shoot(page, "error-reflexes");
      await visit(page, "Behaviors");
      await replaceText(
        panel(page, "Editor").getByRole("textbox"),
        "behavior rush for army(8) {\n  train melle up to 8\n  achieve ",
      );
      await page.keyboard.press("Control+Space");
      await shoot(page, "error-behaviors");
      await ide.stop();
      await expect(page.getByText("The server does not answer. Start")).toBeVisible();
      await shoot(page, "error-outage");
    });
  });
}
