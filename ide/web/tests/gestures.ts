// What a user does with the mouse and keys.

import type { Locator, Page } from "@playwright/test";
import { expect } from "./ide";

export const button = (within: Page | Locator, name: string | RegExp) =>
  within.getByRole("button", { name, exact: true });
export const panel = (page: Page, name: string) => page.getByRole("region", { name, exact: true });

export function visit(page: Page, view: string) {
  return page.getByRole("navigation").getByRole("link", { name: view }).click();
}

/** Where on the screen a place of a map is. Tile 3 reaches from 3 to 4. */
export async function pixel(map: Locator, x: number, y: number): Promise<[number, number]> {
  await expect(map).toHaveAttribute("data-view");
  const [left, top, scale] = (await map.getAttribute("data-view"))!.split(" ").map(Number);
  const box = (await map.boundingBox())!;
  return [box.x + (x - left) * scale, box.y + (y - top) * scale];
}

/** As red, green and blue. */
export async function colorAt(map: Locator, x: number, y: number) {
  return map.evaluate(
    (canvas: HTMLCanvasElement, [left, top]) => {
      const box = canvas.getBoundingClientRect();
      const { data } = canvas.getContext("2d")!.getImageData(left - box.x, top - box.y, 1, 1);
      return [...data.slice(0, 3)];
    },
    await pixel(map, x, y),
  );
}

export async function clickMap(
  map: Locator,
  x: number,
  y: number,
  button: "left" | "right" = "left",
) {
  await map.page().mouse.click(...(await pixel(map, x, y)), { button });
}

export async function boxSelect(map: Locator, from: [number, number], to: [number, number]) {
  const { mouse } = map.page();
  await mouse.move(...(await pixel(map, ...from)));
  await mouse.down();
  await mouse.move(...(await pixel(map, ...to)), { steps: 3 });
  await mouse.up();
}

export async function enter(page: Page, label: string, text: string) {
  const input = page.getByRole("combobox", { name: label, exact: true });
  await input.fill(text);
  await input.press("Enter");
}

export async function goToCycle(page: Page, cycle: number) {
  await page.getByLabel("Cycle", { exact: true }).fill(String(cycle));
  await page.keyboard.press("Enter");
}

export async function replaceText(editor: Locator, text: string) {
  await editor.click();
  await editor.press("Control+A");
  await editor.page().keyboard.insertText(text);
}

export const textbox = (page: Page, name: string) =>
  page.getByRole("textbox", { name, exact: true });
export const field = (page: Page, name: string) =>
  page.getByRole("combobox", { name, exact: true });
export const step = (page: Page, name: string | RegExp) => page.getByRole("treeitem", { name });
export const notice = (page: Page, text: string | RegExp) =>
  page.locator(".notice", { hasText: text });

export function openTab(page: Page, name: string) {
  return page.getByRole("tab", { name, exact: true }).click();
}

/** Two clicks as a slow hand makes them, with time for the page to change in between. */
export async function slowDoubleClick(target: Locator) {
  const { mouse } = target.page();
  await target.hover();
  for (const clickCount of [1, 2]) {
    await mouse.down({ clickCount });
    await mouse.up({ clickCount });
    await target.page().waitForTimeout(350);
  }
}

export async function save(page: Page) {
  await page.keyboard.press("Control+S");
  await expect(button(page, "Save")).toBeDisabled();
}

/** From Home's form for a game. Each breakpoint is a kind and a text. */
export async function startWithBreakpoints(page: Page, ...points: [string, string][]) {
  await button(page, "Start paused").click();
  await button(page, "Breakpoints").click();
  for (const [kind, text] of points) {
    await page.getByLabel("Kind of breakpoint").selectOption(kind);
    await enter(page, "Break on", text);
  }
  await expect(page.getByRole("dialog").getByRole("listitem")).toHaveCount(points.length);
  await button(page, "Close").click();
}

/** One of the open finding's. Gives its card. */
export async function applyFix(page: Page, name: string) {
  const fix = page.getByRole("article", { name });
  await button(fix, "Apply").click();
  await expect(fix).toContainText("applied");
  return fix;
}
