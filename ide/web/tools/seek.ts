// How long the Timeline takes from a click on its ruler until that moment is on the screen.
//
// The trace is made up, since no real game keeps 400 units for 100,000 cycles. It has the 128 by 128
// map and the goal tree of a real game, stretched to that length. Every unit moves at every beat, a
// tree falls at every tenth, and each beat has an order.

import { expect, test } from "../tests/ide";

const cycles = 100_000;
const units = 400;
const seeks = 200;
const target = 100;

function longTrace(game: string) {
  const [header, first, ...rest] = game
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  const events: object[][] = [[]];
  for (const line of rest.slice(0, -1)) {
    if (line.t === "frame") events.push([]);
    else events.at(-1)!.push(line);
  }
  const side = first.rows.length;
  const trees = first.rows.flatMap((row: string, y: number) =>
    [...row].flatMap((letter, x) => (letter === "T" ? [[x, y, "."]] : [])),
  );
  const types = ["unit-peasant", "unit-footman", "unit-archer", "unit-knight", "unit-ballista"];
  const beats = Math.ceil(cycles / 15) + 1;
  const lines = [header];
  for (let beat = 0; beat < beats; beat++) {
    const moved = Array.from({ length: units }, (_, index) => ({
      id: index + 1,
      x: (index * 7 + beat) % side,
      y: (index * 13 + (index >> 4) * 5) % side,
      hp: 10 + ((index + beat) % 20),
      ...(beat === 0 && { type: types[index % types.length], owner: index % 2, activity: "busy" }),
    }));
    const ground = beat % 10 === 0 ? [trees[(beat / 10) % trees.length]] : undefined;
    lines.push({
      ...(beat === 0 ? first : { t: "frame", ground }),
      cycle: 1 + 15 * beat,
      units: moved,
    });
    const share = (at: number) => Math.ceil((at * events.length) / beats);
    lines.push(...events.slice(share(beat), share(beat + 1)).flat());
    lines.push({
      t: "order",
      slot: 0,
      kind: "move",
      actors: [1],
      tile: { x: 1, y: 1 },
      layer: "plan",
    });
  }
  return lines.map((line) => `${JSON.stringify(line)}\n`).join("");
}

test.use({ viewport: { width: 1920, height: 1080 } });

test("seeking", async ({ page, ide }) => {
  ide.jalad("play", "--map", "long-march", "--opponent", "knight-rush", "--trace", "game.jsonl");
  ide.write("long.jsonl", longTrace(ide.read("game.jsonl")));
  const opening = Date.now();
  await ide.open(page, "timeline", { trace: "long.jsonl" });
  const map = page.getByRole("img", { name: "Map", exact: true });
  await expect(map).toHaveAttribute("data-cycle", "1");
  const opened = Date.now() - opening;
  const ruler = page.getByRole("slider", { name: "Playhead" });
  expect(Number(await ruler.getAttribute("aria-valuemax"))).toBeGreaterThanOrEqual(cycles);
  const box = (await ruler.boundingBox())!;

  const times: number[] = [];
  for (let seek = 1; seek <= seeks; seek++) {
    const watch = await map.evaluateHandle((canvas) => ({
      drawn: new Promise<number>((resolve) => {
        let start = 0;
        addEventListener("pointerdown", (event) => (start = event.timeStamp), {
          once: true,
          capture: true,
        });
        const observer = new MutationObserver(() => {
          if (canvas.dataset.cycle !== document.querySelector("[role=slider]")!.ariaValueNow)
            return;
          observer.disconnect();
          // A task that is queued from an animation frame runs once that frame is painted.
          requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)));
        });
        observer.observe(canvas, { attributeFilter: ["data-cycle"] });
      }),
    }));
    // Steps of the golden ratio spread evenly, and never land near the last place.
    await page.mouse.click(
      box.x + 1 + ((seek * 0.618034) % 1) * (box.width - 2),
      box.y + box.height / 2,
    );
    times.push(await watch.evaluate(({ drawn }) => drawn));
  }
  times.sort((a, b) => a - b);
  const at = (share: number) => `${times[Math.ceil(share * seeks) - 1].toFixed(0)} ms`;
  console.log(
    `Opening took ${opened} ms. Of ${seeks} seeks: median ${at(0.5)}, 99th percentile ${at(0.99)}, slowest ${at(1)}. The target is ${target} ms.`,
  );
});
