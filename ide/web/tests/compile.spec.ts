import { readFileSync } from "node:fs";
import { button } from "./gestures";
import { expect, strategy, test } from "./ide";

test("a case base is saved as the AI script that the command line writes", async ({
  page,
  ide,
}) => {
  ide.addCases("mine.db", strategy(20));
  await ide.open(page);
  await button(page, "Compile mine.db for plain Wargus").click();
  const dialog = page.getByRole("dialog");
  const name = dialog.getByLabel("Name in the game's menu");
  await name.fill('a "rush"');
  await name.press("Enter");
  await expect(dialog.getByRole("alert")).toContainText("name");

  await name.fill("Rush");
  await dialog.getByLabel("Plan").selectOption({ index: 1 });
  const saving = page.waitForEvent("download");
  await button(page, "Save").click();
  const saved = await saving;
  expect(saved.suggestedFilename()).toBe("Rush.lua");
  await expect(dialog.getByRole("listitem").first()).toBeVisible();
  ide.jalad("cases", "compile", "--casebase", "mine.db", "-o", "Rush.lua");
  expect(readFileSync(await saved.path(), "utf8")).toBe(
    readFileSync(`${ide.folder}/Rush.lua`, "utf8"),
  );
});
