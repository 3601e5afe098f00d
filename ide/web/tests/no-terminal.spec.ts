// Files come in, and runs are looked into, without the command line.

import { mkdirSync, readFileSync, statSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { button, notice, openTab, panel } from "./gestures";
import { expect, strategy, test } from "./ide";

const bundledMap = (name: string) =>
  readFileSync(new URL(`../../../data/maps/${name}`, import.meta.url), "utf8");

test("a map is dropped in or chosen, and one of the same name does not replace it", async ({
  page,
  ide,
}) => {
  await ide.open(page);
  await expect(panel(page, "Maps")).toBeVisible();
  const files = ["smp", "sms"].map((kind) => [
    `Mine ü.${kind}`,
    bundledMap(`homestead.${kind}`).replaceAll("homestead", "Mine ü"),
  ]);
  const dataTransfer = await page.evaluateHandle((all) => {
    const transfer = new DataTransfer();
    for (const [name, text] of all) transfer.items.add(new File([text], name));
    return transfer;
  }, files);
  await page.dispatchEvent("main", "drop", { dataTransfer });
  await expect(page.getByRole("button", { name: /^Mine ü \d+ ×/, pressed: true })).toBeVisible();

  const choose = (all: string[][]) =>
    page
      .getByLabel("Files to add")
      .setInputFiles(
        all.map(([name, text]) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) })),
      );
  await choose(files.map(([name, text]) => [name, `${text}\n-- another`]));
  await expect(notice(page, "Added added-2/Mine ü.smp")).toBeVisible();
  expect(ide.read("added/Mine ü.sms")).toBe(files[1][1]);
  await choose([["notes.txt", "none of these"]]);
  await expect(page.getByRole("alert")).toContainText("notes.txt is not a replay");
  await expect(ide.call("files/add", { files: [{ name: "../x.log", data: "" }] })).rejects.toThrow(
    "is not a replay",
  );
});

test("the workspace's logs and the engine's are listed", async ({ page, ide }) => {
  mkdirSync(join(ide.folder, ".home/.stratagus/wc2/logs"), { recursive: true });
  ide.write(".home/.stratagus/wc2/logs/yesterday.log", "");
  ide.write("copied.log", "This is no replay.");
  await ide.open(page);
  await page.getByRole("link", { name: "1 replay of Wargus" }).click();
  await expect(page.getByRole("list", { name: "Replays in the workspace" })).toContainText(
    "copied.log",
  );
  await expect(page.getByRole("list", { name: "Logged by Wargus" })).toContainText("yesterday.log");
  await expect(ide.call("replays/import", { log: "../../../../copied.log" })).rejects.toThrow(
    "no log called",
  );
});

test("runs outlast a restart, lead to their games, and are compared", async ({ page, ide }) => {
  ide.addCases("bold.db", strategy(30));
  ide.addCases("timid.db", strategy(2));
  const schedule = { maps: ["homestead"], games: 1 };
  for (const casebase of ["timid.db", "bold.db"])
    await ide.call("tournaments/start", {
      ...schedule,
      casebase,
      opponents: ["idle", "knight-rush"],
      max_cycles: 30_000,
    });
  await ide.call("leagues/start", {
    ...schedule,
    players: ["casebase:bold.db", "idle", "soldier-rush"],
    max_cycles: 300,
  });
  await ide.idle();
  await ide.restart();
  await ide.open(page);
  const jobs = panel(page, "Jobs");
  await expect(jobs.getByRole("table", { name: "League" })).toBeVisible();
  await jobs.getByRole("link", { name: /against knight-rush 0 of 2/ }).click();
  const games = page.getByRole("table", { name: "Games of the run" }).getByRole("link");
  await expect(games).toHaveText(Array(2).fill("homestead against knight-rush"));
  await games.first().click();
  await expect(page.locator(".toolbar")).toContainText("timid.db in timid-1");

  await page.getByRole("link", { name: "timid-1", exact: true }).click();
  await page.getByLabel("Compare with the run").selectOption("tournaments/bold-1");
  await expect(page.getByRole("group", { name: "Difference" })).toContainText(
    /−\d+ points.*4 games.*only this run won 0, and only the other [1-4]/,
  );
  await games.first().click();
  await expect(panel(page, "Comparison")).toContainText("The other: win");

  await ide.open(page, "home", { tab: "Runs" });
  for (const dismiss of (await button(jobs, "Dismiss").all()).reverse()) await dismiss.click();
  await page.getByRole("link", { name: "league-1" }).click();
  await page.getByRole("table", { name: "League" }).getByRole("link", { name: "idle" }).click();
  await expect(games).toHaveCount(4);
  await openTab(page, "Traces");
  await page.getByLabel("Filter the traces").fill("league bold.db");
  await expect(page.getByRole("row", { name: /bold.db v .* league-1/ })).toHaveCount(4);
});

test("messages name the IDE's controls, and a damaged case base is salvaged there", async ({
  page,
  ide,
}) => {
  ide.addCases("torn.db", strategy(30));
  const torn = join(ide.folder, "torn.db");
  truncateSync(torn, statSync(torn).size - 4096);
  await ide.call("casebases/create", { casebase: "blank.db" });
  ide.write("empty.db", "");
  ide.write("other.jsonl", '{"t":"what"}\n');
  await ide.open(page, "home", { casebase: "blank.db" });
  await button(page, "Start game").click();
  await expect(page.getByRole("alert")).toContainText("learn a game in Annotate");
  await expect(panel(page, "Case bases")).toContainText("press Salvage");
  await expect(page.locator("body")).not.toContainText(/jalad (learn|record|cases)/);
  await button(page.getByRole("listitem").filter({ hasText: "torn.db" }), "Salvage").click();
  await expect(notice(page, "Saved 3 behaviors in torn-salvaged.db")).toBeVisible();
});
