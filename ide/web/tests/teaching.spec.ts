// Correcting what a game taught.

import type { Page } from "@playwright/test";
import { fileURLToPath } from "node:url";
import { button, panel } from "./gestures";
import { expect, test, type Ide } from "./ide";

const example = (name: string) =>
  fileURLToPath(new URL(`../../../examples/worked/${name}`, import.meta.url));

/** The first orders of docs/worked-example.md, in a game that ends as a draw. */
function record(ide: Ide) {
  ide.jalad("cases", "import", example("script.jalad"), "--casebase", "script.db");
  ide.jalad(
    ..."record --map ridge-gap --player casebase:script.db --opponent idle --seed 4".split(" "),
    ..."--no-reflexes --no-tactics --max-cycles 3000 -o game.jsonl".split(" "),
  );
}

function label(ide: Ide, labels: string) {
  ide.write("labels.txt", labels);
  ide.jalad("annotate", "game.jsonl", "--labels", "labels.txt", "-o", "game.jsonl");
}

async function learn(page: Page) {
  await button(page, "Learn").click();
  await button(page.getByRole("dialog"), "Learn").click();
}

const cases = (ide: Ide): string => ide.jalad("cases", "show", "--casebase", "game.db").text;

test("overruled labels and a drawn game are pointed out", async ({ page, ide }) => {
  record(ide);
  label(ide, "3: economy(1)\n4: economy(4)");
  await ide.open(page, "annotate", { trace: "game.jsonl" });
  await expect(panel(page, "Cases")).toContainText(
    /Order 3 \(train .*\) loses economy\(1\): the goal already held/,
  );
  await learn(page);
  await expect(page.getByText(/Added \d+ behaviors to game.db; the game was drawn/)).toBeVisible();
});

test("learning again replaces a corrected goal, and shows the edit that is lost", async ({
  page,
  ide,
}) => {
  record(ide);
  label(ide, "goal crew means count(worker) >= 9\n3-4: crew");
  ide.jalad("learn", "game.jsonl", "--casebase", "game.db");
  ide.addCases("game.db", "behavior game/win for win { hold }");
  label(ide, "goal crew means count(worker) >= 4");
  await ide.open(page, "annotate", { trace: "game.jsonl", casebase: "game.db" });
  await learn(page);
  const report = page.getByRole("dialog", { name: "Replaced what game had taught" });
  await expect(report).toContainText("Goals redefined: crew");
  await expect(report).toContainText(/This edit of game\/win is lost.*\+ +hold/);
  expect(cases(ide)).toContain("goal crew means count(worker) >= 4");
});

test("a game is forgotten", async ({ page, ide }) => {
  record(ide);
  ide.jalad("learn", "game.jsonl", "--casebase", "game.db");
  await ide.open(page, "behaviors", { casebase: "game.db", behavior: "game/win" });
  await button(page, "Forget a game").click();
  await page.getByLabel("Demonstration").selectOption("game");
  await button(page, "Forget").click();
  await expect(page.getByRole("dialog", { name: "Forgot game" })).toContainText("game/win");
  await expect(page.getByText("No behaviors yet")).toBeVisible();
  expect(cases(ide)).toBe("");
});
