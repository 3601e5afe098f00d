import { defineConfig } from "@playwright/test";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

const folders = process.env.PATH?.split(delimiter) ?? [];
// The shell is Chromium without its own windows, which makes the tests a quarter quicker.
const chromium =
  process.env.JALAD_CHROMIUM ??
  ["chromium-headless-shell", "chromium", "chromium-browser"]
    .flatMap((name) => folders.map((folder) => join(folder, name)))
    .find(existsSync);
if (!chromium) throw new Error("Chromium is not on the PATH; install it, or set JALAD_CHROMIUM");

export default defineConfig({
  outputDir: "results",
  workers: 2,
  timeout: 180_000,
  expect: { timeout: 30_000 },
  reporter: "list",
  use: {
    viewport: { width: 1280, height: 720 },
    actionTimeout: 30_000,
    screenshot: "only-on-failure",
    launchOptions: { executablePath: chromium, args: ["--disable-gpu", "--disable-quic"] },
  },
  projects: [
    { name: "test", testDir: "tests" },
    { name: "bench", testDir: "tools", testMatch: "seek.ts" },
    { name: "screenshots", testDir: "tools", testMatch: "screenshots.ts" },
  ],
});
