// A script's hands on the Demonstrate view. It plays homestead from slot 0, and knows the game only
// from what the page shows.

import type { Page } from "@playwright/test";
import { boxSelect, button, clickMap, enter, panel, pixel } from "./gestures";
import { expect } from "./ide";

export class Player {
  constructor(readonly page: Page) {}

  get map() {
    return this.page.getByRole("img", { name: "Battlefield" });
  }
  get selection() {
    return panel(this.page, "Selection");
  }

  async begin(name: string, opponent = "idle") {
    await this.page.getByLabel("Opponent").selectOption(opponent);
    await this.page.getByRole("textbox", { name: "Name" }).fill(name);
    await button(this.page, "Play").click();
    await this.page.getByLabel("Game speed").selectOption("16×");
  }

  setGoal(goal: string) {
    return enter(this.page, "Goal", goal);
  }

  /** Lets the game run until something shows, and pauses it again. */
  async until(shown: () => Promise<unknown>) {
    await button(this.page, "Go on").click();
    await expect(button(this.page, "Pause")).toBeVisible();
    await shown();
    await this.page.keyboard.press("Space");
    await expect(button(this.page, "Go on")).toBeVisible();
  }

  /** Waits for the building there to be finished, with nothing to do, and leaves it selected. */
  untilIdle(name: string, x: number, y: number) {
    return this.until(() =>
      expect(async () => {
        await clickMap(this.map, x, y);
        await expect(this.selection).toContainText(new RegExp(`${name}.*idle`), { timeout: 100 });
      }).toPass({ intervals: [50] }),
    );
  }

  untilGold(amount: number) {
    const gold = async () =>
      Number((await this.page.locator(".holdings b").first().innerText()).replace(",", ""));
    return this.until(() => expect.poll(gold, { intervals: [50] }).toBeGreaterThanOrEqual(amount));
  }

  async pickIdleWorker() {
    await this.page.getByRole("button", { name: /^\d+ idle$/ }).click();
    await expect(this.selection).toContainText("Peasant");
  }

  /** With the selected worker, through the build menu. The place is the building's middle. */
  async build(name: string, x: number, y: number) {
    await button(this.page, "Build").click();
    await button(this.page, name).click();
    await this.page.mouse.move(...(await pixel(this.map, x, y)));
    await clickMap(this.map, x, y);
  }

  /** A hall, a farm, two more workers, and all three of them to the gold mine. */
  async opening() {
    await boxSelect(this.map, [8.5, 8.5], [12.5, 12.5]);
    await expect(this.selection).toContainText("Peasant");
    await this.setGoal("economy");
    await this.build("Town hall", 10, 10);
    await this.untilIdle("Town hall", 10, 10);
    await this.pickIdleWorker();
    await this.build("Farm", 11, 16);
    await this.untilIdle("Farm", 11, 16);
    await clickMap(this.map, 10, 10);
    await this.page.keyboard.type("pp");
    await this.until(() => expect(button(this.page, "3 idle")).toBeVisible());
    await boxSelect(this.map, [5.5, 5.5], [16, 19]);
    await expect(this.selection).toContainText("3 units");
  }

  async mine() {
    await clickMap(this.map, 3.5, 9.5, "right");
    await this.until(() => expect(button(this.page, "0 idle")).toBeVisible());
  }

  async finish() {
    await button(this.page, "Finish").click();
    await button(this.page, "Annotate this game").click();
  }
}
