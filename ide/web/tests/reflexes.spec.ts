import { applyFix, button, panel, replaceText, visit } from "./gestures";
import { expect, strategy, test } from "./ide";

test("a plan is edited as a tree and as text, and its drives show on the tracks", async ({
  page,
  ide,
}) => {
  await ide.open(page, "reflexes");
  await button(page, "Drive").click();
  await expect(page.getByRole("treeitem", { selected: true })).toContainText("new");
  await page.getByRole("textbox", { name: "Name" }).fill("tick");
  await page.getByRole("textbox", { name: "Trigger" }).fill("(cycel 100 >)");
  await button(page, "Change").click();
  await expect(page.getByRole("alert")).toContainText(
    "unknown sense 'cycel'; did you mean 'cycle'?",
  );
  await page.getByRole("textbox", { name: "Trigger" }).fill("(cycle 100 >)");
  await button(page, "Change").click();
  await expect(panel(page, "Reflexes")).toContainText("No errors");
  await button(page, "Lower its priority").click();
  await expect(page.getByRole("treeitem").nth(2)).toContainText("tick");

  await page.getByRole("tab", { name: "Text" }).click();
  await expect(page.getByRole("textbox", { name: "Plan" })).toContainText(
    "((tick (trigger ((cycle 100 >))) succeed (seconds 1)))",
  );
  await button(page, "Save").click();
  await expect(button(page, "Save")).toBeDisabled();
  expect(ide.jalad("reflexes", "check", "reflexes.lap").drives).toBe(6);

  ide.addCases("mine.db", strategy(30));
  await ide.open(page, "reflexes", {
    trace: await ide.play("mine.db", { max_cycles: 900 }),
    cycle: 600,
  });
  await expect(page.getByRole("img", { name: "tick" })).toBeVisible();
  await expect(page.getByRole("treeitem", { name: /^tick/ })).toHaveAttribute(
    "data-status",
    "running",
  );
  await page.keyboard.press("Home");
  await expect(page.getByRole("treeitem", { name: /^tick/ })).toHaveAttribute(
    "data-status",
    "idle",
  );
});

test("an edit in the tree keeps Pogamut's variables, arguments and adoptions", async ({
  page,
  ide,
}) => {
  const parts = [
    `(C gather vars($n=2.0, $say="a \\"b\\"; c")`,
    `((go (trigger ((idle-worker $n >))) work($n, $how='fast)))`,
    "(AD keep vars($at=9) ((goal ((cycle $at >))) (gather(3))))",
  ];
  await ide.open(page, "reflexes");
  await page.getByRole("tab", { name: "Text" }).click();
  const plan = page.getByRole("textbox", { name: "Plan" });
  await replaceText(
    plan,
    `(${parts[0]} (elements ${parts[1]})) ${parts[2]} (DC main (drives ((a keep)))))`,
  );
  await page.getByRole("tab", { name: "Tree" }).click();
  await expect(panel(page, "Reflexes")).toContainText("work ignores its arguments");
  await page.getByRole("treeitem", { name: /^keep/ }).click();
  await page.getByRole("textbox", { name: "Variables" }).fill("$at=90");
  await button(page, "Change").click();
  await expect(page.getByRole("treeitem", { name: /^keep/ })).toContainText("$at=90");
  await page.getByRole("tab", { name: "Text" }).click();
  for (const part of parts) await expect(plan).toContainText(part.replace("=9", "=90"));
});

test("a drive that the reflexes lack is proposed as a fix, and goes into them", async ({
  page,
  ide,
}) => {
  ide.addCases("timid.db", strategy(2));
  await ide.open(page, "reflexes");
  await page.getByRole("tab", { name: "Text" }).click();
  await replaceText(page.getByRole("textbox", { name: "Plan" }), "((SDC none (drives)))");
  await page.keyboard.press("Control+S");
  await expect(button(page, "Save")).toBeDisabled();
  await ide.open(page, "failures", { trace: await ide.play("timid.db") });
  await page
    .getByRole("button", { name: /Workers were killed/ })
    .first()
    .click();
  await applyFix(page, "Let workers flee");
  await visit(page, "Reflexes");
  await expect(page.getByRole("treeitem")).toHaveText([/^none/, /^flee/]);
});
