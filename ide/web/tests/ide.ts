// A real server in a workspace of its own, for each test.

import { test as base, expect, type Page } from "@playwright/test";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

const built = (name: string) => fileURLToPath(new URL(`../../../build/${name}`, import.meta.url));
const program = process.env.JALAD_PROGRAM ?? built("tests/jalad");

export class Ide {
  folder = mkdtempSync(join(tmpdir(), "jalad-ide-"));
  url = "";
  token = "";
  /** The address of a file that the test opens. Otherwise pages ask only the server. */
  file = "";
  stop = async () => {};

  async start() {
    const server = spawn(program, ["ide", "--workspace", this.folder, "--port", "0", "--json"], {
      stdio: ["ignore", "pipe", "inherit"],
      // So that the engine's logs are the test's own.
      env: { ...process.env, HOME: join(this.folder, ".home") },
    });
    const ended = once(server, "exit");
    const [line] = await once(createInterface({ input: server.stdout }), "line");
    const started = JSON.parse(line);
    if (started.error) throw new Error(started.error);
    ({ url: this.url, token: this.token } = started);
    this.stop = async () => {
      server.kill("SIGINT");
      expect(await ended).toEqual([0, null]);
    };
  }

  /** It comes back on another port. */
  async restart() {
    await this.stop();
    await this.start();
  }

  /** The text of a case base, or of some of its behaviors. */
  cases(casebase: string, ...names: string[]): string {
    return this.jalad("cases", "show", ...names, "--casebase", casebase).text;
  }

  async call(name: string, given = {}) {
    const response = await fetch(new URL(`/api/${name}`, this.url), {
      method: "POST",
      headers: { Authorization: `Bearer ${this.token}` },
      body: JSON.stringify(given),
    });
    const answer = await response.json();
    if (!response.ok) throw new Error(answer.error);
    return answer;
  }

  /** Runs the command line in the workspace, without rehearsals and trials. */
  jalad(...words: string[]) {
    return this.run(program, words);
  }
  unhurried(...words: string[]) {
    return this.run(process.env.JALAD_PROGRAM ?? built("jalad"), words);
  }
  private run(file: string, words: string[]) {
    return JSON.parse(
      execFileSync(file, [...words, "--json"], {
        cwd: this.folder,
        encoding: "utf8",
        stdio: "pipe",
        env: { ...process.env, JALAD_CACHE: "off" },
      }),
    );
  }

  write(name: string, text: string) {
    writeFileSync(join(this.folder, name), text);
  }
  read(name: string) {
    return readFileSync(join(this.folder, name), "utf8");
  }

  copyDemonstration(name: string) {
    copyFileSync(built(`../data/demonstrations/${name}`), join(this.folder, name));
  }

  /** The first 3,000 cycles of a scripted game. */
  opening(command: string, ...options: string[]) {
    const game = "--player soldier-rush --opponent idle --map homestead --max-cycles 3000";
    return this.jalad(command, ...game.split(" "), ...options);
  }

  addCases(casebase: string, text: string) {
    this.write("import.jalad", text);
    this.jalad("cases", "import", "import.jalad", "--casebase", casebase);
  }

  /** Has the agent play a game to its end, and gives its trace. */
  async play(casebase: string, more = {}) {
    const { trace } = await this.call("games/start", {
      casebase,
      map: "homestead",
      opponent: "soldier-rush",
      ...more,
    });
    await this.idle();
    return trace as string;
  }

  async idle() {
    await expect
      .poll(async () => JSON.stringify(await this.call("jobs")), { timeout: 120_000 })
      .not.toContain('"running"');
  }

  async open(page: Page, view = "home", params = {}) {
    await this.call("drafts/keep", { key: "tour", time: 1, value: 99 });
    await page.goto(`${this.url}#/${view}?${new URLSearchParams(params)}`);
  }
}

export const test = base.extend<{ ide: Ide }>({
  ide: async ({ context }, use) => {
    const ide = new Ide();
    const faults: string[] = [];
    context.on("weberror", (error) => faults.push(String(error.error().stack)));
    context.on("request", (request) => {
      if (new URL(request.url()).hostname !== "127.0.0.1" && request.url() !== ide.file)
        faults.push(`asked for ${request.url()}`);
    });
    await ide.start();
    await use(ide);
    await ide.stop();
    rmSync(ide.folder, { recursive: true });
    expect(faults).toEqual([]);
  },
});

/** It has an economy, and soldiers as far as `soldiers` says. */
export function strategy(soldiers: number) {
  return `
behavior plan for win {
  achieve economy(8)
  parallel {
    maintain economy(14)
    maintain gather(wood, 4)
    maintain gather(gold, 10)
    maintain army(30)
    repeat until enemies(all) == 0 {
      attack all with 12 army reinforce 4
    }
  }
}
behavior workers for economy($size) {
  build hall up to 1
  train worker up to $size
}
behavior soldiers for army(30) {
  build barracks up to 2
  train melee up to ${soldiers}
}`;
}

/** A workspace whose one game `strategy(2)` has lost. Gives its trace. */
export function lose(ide: Ide, casebase = "timid.db") {
  ide.addCases(casebase, strategy(2));
  return ide.play(casebase, { opponent: "knight-rush" });
}

export { expect };
