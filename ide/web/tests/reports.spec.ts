// The HTML reports, opened as files.

import type { Locator, Page } from "@playwright/test";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { button } from "./gestures";
import { expect, test, type Ide } from "./ide";

/** It changes its plan once, and then loses to a rush. */
const meek = `
behavior first for win { alive cycle < 900  hold cue cycle < 0 }
behavior second for win { alive cycle > 100  maintain economy(3) }
behavior few for economy(3) { train worker up to 3 }`;

const words = (line: string) => line.split(" ");
const part = (page: Page, name: string) => page.getByRole("region", { name, exact: true });
const row = (within: Page | Locator, name: RegExp) => within.getByRole("row", { name });

/** Opens a report that is in the workspace. The test fails if it asks for anything else. */
async function open(page: Page, ide: Ide, file: string) {
  await page.goto((ide.file = pathToFileURL(join(ide.folder, file)).href));
}

async function report(page: Page, ide: Ide, ...paths: string[]) {
  ide.jalad("export", ...paths, "--format", "html", "-o", "report.html");
  await open(page, ide, "report.html");
}

/** Waits until a canvas has one of the style sheet's colors. */
async function expectPainted(canvas: Locator, color: string) {
  const painted = (element: HTMLCanvasElement, name: string) => {
    const hex = getComputedStyle(element).getPropertyValue(`--${name}`);
    const wanted = [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16));
    const { data } = element.getContext("2d")!.getImageData(0, 0, element.width, element.height);
    return data.some(
      (_, at) => at % 4 === 0 && wanted.every((part, i) => Math.abs(data[at + i]! - part) < 3),
    );
  };
  await expect.poll(() => canvas.evaluate(painted, color)).toBe(true);
}

test("a game's report has its result, plots, map, story and findings, on any screen", async ({
  page,
  ide,
}) => {
  ide.addCases("meek.db", meek);
  const game = "play --casebase meek.db --map ridge-gap --opponent soldier-rush --trace g.jsonl";
  const seconds = Math.floor(ide.jalad(...words(game)).cycles / 30);
  const end = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  await report(page, ide, "g.jsonl");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(`Lost at ${end} on ridge-gap`);
  await expect(page.getByRole("main")).toContainText("case base meek.db");

  const plots = part(page, "Economy and army");
  await expectPainted(plots.getByRole("img", { name: "Army value" }), "theirs");
  await plots.getByRole("slider").click({ position: { x: 1, y: 5 } });
  await expect(plots).toContainText(
    /those at 0:00.*Workersthe agent: 2soldier-rush: 2.*gold: 2,000/,
  );
  await page.keyboard.press("ArrowRight");
  await expect(plots).toContainText("those at 0:10");

  const places = part(page, "Where things were built and died");
  await expectPainted(places.getByRole("img"), "theirs");
  await expect(row(places, /^Peasant/)).toHaveAccessibleName("Peasant 0:00 3 3");
  await places.getByRole("slider").fill("0");
  await expect(row(places, /^Peasant/)).toHaveAccessibleName("Peasant 0:00 2 0");

  await expect(page.getByLabel("What the agent did")).toContainText(
    /0:00Opened with the plan first.*0:30The plan failed: .*cycle < 900.*0:30Changed to the plan second.*Met maintain economy\(3\) with few/s,
  );
  const { findings } = ide.jalad("diagnose", "g.jsonl");
  await expect(page.getByRole("article").getByRole("heading", { level: 3 })).toHaveText(
    findings.map((one: { description: string }, at: number) => `${at + 1}. ${one.description}`),
  );

  await page.setViewportSize({ width: 360, height: 700 });
  await page.emulateMedia({ colorScheme: "dark" });
  await expect(page.locator("html")).toHaveAttribute("data-theme", "dark");
  await expectPainted(places.getByRole("img"), "map-land");
  await expect.poll(() => page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
  await expect(page.locator("html")).toHaveAttribute("data-theme", "light");
});

test("a run's report rates all its games, whichever traces it kept", async ({ page, ide }) => {
  const run = "tournament --player knight-rush --opponent idle soldier-rush --map ridge-gap";
  ide.jalad(...words(`${run} --games 1 --traces losses --out run`));
  await report(page, ide, "run");
  await expect(row(page, /^In all/)).toHaveAccessibleName(/^In all 50% 15% to 85% +2 2 0$/);
  await expect(row(page, /^ridge-gap against idle 100%/)).toContainText("34% to 100%");
  const compared = part(page, "Wins against losses");
  await expect(compared.getByRole("note")).toContainText("Only 2 of the 4 games have a trace");
  await expectPainted(compared.getByRole("img", { name: "Army value", exact: true }), "theirs");
  await expectPainted(page.getByRole("img", { name: /^Buildings on .* slot 1/ }), "ours");

  await ide.open(page, "home", { tab: "Runs", run: "run" });
  const saved = page.waitForEvent("download");
  await button(page, "Report").click();
  expect((await saved).suggestedFilename()).toBe("run.html");
  await (await saved).saveAs(join(ide.folder, "saved.html"));
  expect(ide.read("saved.html") === ide.read("report.html")).toBe(true);

  for (const { trace } of (await ide.call("runs/open", { folder: "run" })).games)
    if (trace) rmSync(join(ide.folder, trace));
  await report(page, ide, "run");
  await expect(page.getByText("Won 2 of 4")).toBeVisible();
  await expect(compared).toContainText("No finished game has a trace");
});

test("an experiment's report compares its configurations, and a league's its players", async ({
  page,
  ide,
}) => {
  const configurations = ["knight-rush", "idle"].map((player) => ({ name: player, player }));
  ide.write(
    "two.json",
    JSON.stringify({
      maps: ["ridge-gap"],
      opponents: ["idle"],
      max_cycles: 21_000,
      configurations,
    }),
  );
  ide.jalad(...words("experiment two.json --traces all --out runs/two"));
  ide.jalad(...words("league --player idle soldier-rush --map ridge-gap --games 1 --out runs/all"));
  await report(page, ide, "runs");
  await expect(part(page, "Win rates of two")).toContainText("idle less knight-rush: −100 points");
  await expect(row(part(page, "Win rates of all"), /^soldier-rush against idle/)).toContainText(
    "34% to 100%",
  );
  const compared = part(page, "Wins against losses");
  await expect(compared).toContainText("2 won, 0 lost and 2 drawn");
  await compared.getByRole("combobox").selectOption("two: idle");
  await expect(compared).toContainText("0 won, 0 lost and 2 drawn");
});

test("the IDE saves the report on a demonstration, and one that is cut off has one too", async ({
  page,
  ide,
}) => {
  ide.opening("record", "--fog", "--out", "shown.jsonl");
  await ide.open(page, "timeline", { trace: "shown.jsonl" });
  const saved = page.waitForEvent("download");
  await button(page, "Report").click();
  await (await saved).saveAs(join(ide.folder, "shown.html"));
  await open(page, ide, "shown.html");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Drawn at 1:40 on homestead");
  await expect(page.getByRole("main")).toContainText(/fog of war.*model-labelled.*has no plan/);

  const lines = ide.read("shown.jsonl").trimEnd().split("\n");
  for (const kept of [1, lines.length - 1]) {
    ide.write("cut.jsonl", lines.slice(0, kept).join("\n"));
    await report(page, ide, "cut.jsonl");
    await expect(page.getByRole("note")).toHaveText(/The trace has no end/);
  }
  await report(page, ide, "cut.jsonl", "shown.jsonl");
  await expect(row(page, /^homestead against idle 0%/)).toHaveAccessibleName(/ 0 0 1 1$/);
  await expect(row(page, /cut\.jsonl/)).toContainText("broke off");
});

test("a building that was upgraded is in a report as each of its types", async ({ page, ide }) => {
  ide.copyDemonstration("air.jsonl.zst");
  await report(page, ide, "air.jsonl.zst");
  const own = page.getByRole("table", { name: "What air had" });
  await expect(row(own, /^(Town|Great) hall 0:0/)).toBeVisible();
  await expect(row(own, /^(Castle|Fortress) [1-9]/)).toHaveAccessibleName(/ 1 0$/);
});

test("names in a report stay text", async ({ page, ide }) => {
  const name = `</script><!--<script><img src=x onerror=alert(1)>"'&amp;\\{}\u2028é`;
  const file = `${name.replace("/", "")}.jsonl`;
  ide.addCases("meek.db", meek);
  const game = "play --casebase meek.db --map ridge-gap --opponent idle --max-cycles 1200";
  ide.jalad(...words(game), "--trace", "plain.jsonl");
  // The texts of behaviors stay as they are, since they are parsed.
  const renamed = ide
    .read("plain.jsonl")
    .replace(/"(ridge-gap|idle|builtin|first)"(?=,"(rules|map|version|status)|}])/g, () =>
      JSON.stringify(name),
    );
  ide.write(file, renamed);

  await report(page, ide, file);
  await expect(page).toHaveTitle(`${file} – Jalad`);
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(`Drawn at 0:40 on ${name}`);
  await expect(page.getByLabel("Players")).toContainText(name);
  await expect(page.getByLabel("What the agent did")).toContainText(`with the plan ${name}`);
  await expect(page.locator("img, script")).toHaveCount(2);

  await report(page, ide, file, "plain.jsonl");
  await expect(page.getByRole("table", { name: "Games", exact: true })).toContainText(file);
  await expect(page.getByLabel("Opening plans")).toContainText(name);
  await expect(page.locator("img, script")).toHaveCount(2);
});

test("a game on Stratagus has a report", async ({ page, ide }) => {
  test.skip(!process.env.JALAD_STRATAGUS, "JALAD_STRATAGUS is not set");
  const game = "play --engine stratagus --map homestead --opponent wc2-land-attack";
  ide.jalad(...words(`${game} --max-cycles 3000 --trace real.jsonl`));
  await report(page, ide, "real.jsonl");
  await expect(page.getByRole("main")).toContainText(/Drawn at 1:40.*engine Stratagus/);
  await expect(row(page, /^Great hall/)).toHaveAccessibleName(/ 1 0$/);
});
