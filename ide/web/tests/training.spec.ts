import { button } from "./gestures";
import { expect, test } from "./ide";

// It is slow, with too few workers for the soldiers that it waits for.
const timid = `
behavior timid/win for win {
  from "timid" at 1
  parallel {
    maintain economy(3)
    maintain have(12, melee)
    repeat until enemies(all) == 0 { attack all with 12 melee }
  }
}`;

test("training shows its progress, and after a restart still leads to the descent of what it kept", async ({
  page,
  ide,
}) => {
  ide.addCases("mine.db", timid);
  await ide.open(page);
  await page.getByRole("tab", { name: "Training" }).click();
  await page.getByRole("checkbox", { name: "ridge-gap" }).check();
  await page.getByRole("checkbox", { name: "idle" }).check();
  await page.getByLabel("Character").selectOption("0");
  await page.getByRole("spinbutton", { name: "Games" }).fill("400");
  await button(page, "Start training").click();
  await expect(page.getByRole("img", { name: "Score of each line" })).toBeVisible({
    timeout: 30_000,
  });
  await expect(ide.call("training/start", { casebase: "mine.db" })).rejects.toThrow(
    "mine.db is being trained already",
  );
  await expect(page.getByText("Wins in unseen games")).toBeVisible({ timeout: 90_000 });
  await button(page, "Dismiss").click();
  await ide.restart();
  await ide.open(page, "home", { tab: "Runs" });
  await page.getByRole("link", { name: "timid-trained-1/win" }).click();
  const descent = page.getByRole("region", { name: "Descent" });
  await expect(descent).toContainText(
    /Trained from timid\/win on poor and near starts with seed 1/,
  );
  await expect(descent).toContainText("economy(3)");
  await descent.getByRole("link", { name: "timid/win" }).click();
  await expect(page.getByRole("tab", { name: "Descent" })).toBeHidden();
});

test("a model plays only from the bundle or the workspace", async ({ ide }) => {
  ide.addCases("mine.db", timid);
  const game = { casebase: "mine.db", map: "ridge-gap", max_cycles: 300 };
  await ide.call("games/start", { ...game, opponent: "model:wc2-land-attack" });
  await expect(
    ide.call("games/start", { ...game, opponent: "model:../other.json" }),
  ).rejects.toThrow(/workspace/);
});
