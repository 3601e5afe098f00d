import { button, panel } from "./gestures";
import { expect, test } from "./ide";

test("planning and interrupts show on the timeline, and a plan can be kept", async ({
  page,
  ide,
}) => {
  ide.addCases(
    "bare.db",
    `goal calm importance 1 when cycle > 2000 means cycle > 2500
     behavior waiting for calm { hold cue cycle < 0 }
     behavior bare for win { achieve have(3, melee) }`,
  );
  const trace = await ide.play("bare.db", { opponent: "idle", max_cycles: 9000, think: 30 });
  await ide.open(page, "timeline", { trace, casebase: "bare.db", cycle: 2200 });
  await expect(page.getByRole("img", { name: "Planning" })).toBeVisible();
  await expect(page.getByRole("img", { name: "Interrupts" })).toBeVisible();

  const goal = page.getByRole("treeitem", { name: /achieve have\(3, melee\)/ });
  await expect(goal).toHaveAttribute("data-status", "suspended");
  await goal.click();
  await expect(panel(page, "Why")).toContainText("that is finished");
  await expect(panel(page, "Why")).toContainText("Suspended: calm is more important.");

  await page.getByRole("treeitem", { name: /planned\/have-3-melee/ }).click();
  await button(page, "Keep as a case").click();
  await expect(page.getByText("Added kept/have-3-melee to bare.db")).toBeVisible();
  expect(ide.jalad("cases", "show", "--casebase", "bare.db").text).toContain("queue {");
});
