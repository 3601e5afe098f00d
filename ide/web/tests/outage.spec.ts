// What is typed while no server answers follows the server to another port.

import type { BrowserContext, Page } from "@playwright/test";
import { createHash } from "node:crypto";
import { replaceText, textbox } from "./gestures";
import { expect, type Ide, strategy, test } from "./ide";

const editor = (page: Page) => textbox(page, "Behavior");
const remark = (page: Page, text: string) => replaceText(editor(page), `# ${text}`);
const kept = (page: Page) => expect(page.getByText("Your edits are kept")).toBeVisible();

async function openInTab(context: BrowserContext, ide: Ide, behavior: string) {
  const page = await context.newPage();
  await ide.open(page, "behaviors", { behavior });
  await expect(editor(page)).not.toBeEmpty();
  return page;
}

test.beforeEach(({ ide }) => ide.addCases("mine.db", strategy(30)));

test("the last key counts, though its tab ends at once", async ({ context, ide }) => {
  const page = await openInTab(context, ide, "soldiers");
  await ide.stop();
  await remark(page, "first");
  await kept(page);
  // A tab can end after any task, so the cookie has to change in the one that takes the key.
  const [before, after] = await page.evaluate(async () => {
    const before = document.cookie;
    document.execCommand("insertText", false, " and last");
    await Promise.resolve();
    return [before, document.cookie];
  });
  await page.close();
  await ide.start();
  expect(after).not.toBe(before);
  const later = await openInTab(context, ide, "soldiers");
  await expect(editor(later)).toContainText("first and last");
  await expect.poll(() => later.evaluate(() => document.cookie)).toBe("");
});

test("a server that hangs loses nothing either", async ({ context, ide }) => {
  const page = await openInTab(context, ide, "soldiers");
  await page.route("**/api/drafts/keep", () => {});
  await remark(page, "first");
  await remark(page, "unanswered");
  // Leaving it until the tab closes is too late in Firefox.
  expect(await page.evaluate(() => document.cookie)).toContain("jalad-unsent");
  await page.close();
  await ide.restart();
  await expect(editor(await openInTab(context, ide, "soldiers"))).toContainText("unanswered");
});

test("two tabs keep each other's edits", async ({ context, ide }) => {
  const names = ["soldiers", "workers"];
  const tabs = await Promise.all(names.map((name) => openInTab(context, ide, name)));
  await ide.stop();
  for (const [index, tab] of tabs.entries()) {
    await remark(tab, `about ${names[index]}`);
    await kept(tab);
    await tab.close();
  }
  await ide.start();
  for (const name of names)
    await expect(editor(await openInTab(context, ide, name))).toContainText(`about ${name}`);
});

test("a server that returns at its port gets what a closed tab left", async ({ context, ide }) => {
  const closing = await openInTab(context, ide, "soldiers");
  const staying = await openInTab(context, ide, "workers");
  await context.route("**/api/**", (route) => route.abort());
  for (const [tab, text] of [
    [closing, "closing"],
    [staying, "staying"],
  ] as const) {
    await remark(tab, text);
    await kept(tab);
  }
  await closing.close();
  await context.unrouteAll();
  for (const text of ["# closing", "# staying"])
    await expect.poll(() => ide.call("drafts").then(JSON.stringify)).toContain(text);
  await expect.poll(() => staying.evaluate(() => document.cookie)).toBe("");
});

test("an edit that is too large to follow names the port", async ({ context, ide }) => {
  const page = await openInTab(context, ide, "soldiers");
  await ide.stop();
  const noise = createHash("shake256", { outputLength: 4000 }).digest("base64");
  await remark(page, noise);
  await expect(page.getByText(`--port ${new URL(ide.url).port}`)).toBeVisible();
  await remark(page, "short");
  await kept(page);
});
