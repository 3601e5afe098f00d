import { expect, test } from "@playwright/test";
import { linked, parentsOf, withoutGoal, type Annotation } from "../src/model/annotation";
import { readFrame } from "../src/model/frame";
import { moved, printOutline, readOutline, removed, reworded } from "../src/model/outline";
import { takeOut } from "../src/model/posh";

const text = `behavior plan for win {
  require count(hall) >= 1
  parallel {
    achieve have(1, farm) as a
    achieve have(1, mill) as b after a
    maintain army(9) after b cue count(worker) >= 5
  }
  hold
}
`;
const outline = readOutline(text);

test("an outline prints as it was read", () => {
  expect(outline.steps.map((step) => step.steps?.length)).toEqual([3, undefined]);
  expect(printOutline(outline)).toBe(text);
});

test("what waited for a removed step waits for its predecessors", () => {
  expect(printOutline(removed(outline, [0, 1]))).toContain(
    "maintain army(9) after a cue count(worker) >= 5",
  );
});

test("a step that is moved above its predecessor no longer waits for it", () => {
  const [changed, place] = moved(outline, [0, 2], [0, 0]);
  expect(place).toEqual([0, 0]);
  expect(changed.steps[0].steps!.map((step) => step.text)).toEqual([
    "maintain army(9) cue count(worker) >= 5",
    "achieve have(1, farm) as a",
    "achieve have(1, mill) as b after a",
  ]);
});

test("a block is neither moved into itself, nor loses its steps by being reworded", () => {
  expect(moved(outline, [0], [0, 1])[0]).toEqual(outline);
  expect(reworded(outline, [0], "sequence").steps[0].steps).toHaveLength(3);
  expect(() => reworded(outline, [0], "paralel")).toThrow("must stay");
  expect(printOutline(reworded(outline, [0, 0], "achieve have(1, farm) as z"))).toContain(
    "as b after z",
  );
});

test("labels that contradict each other still make a tree", () => {
  const parents = parentsOf({
    goals: "",
    labels: [
      ["a", "b"],
      ["b", "a"],
      ["c", "b", "a"],
      ["c", "a", "b"],
    ],
    edges: [],
  });
  expect([...parents].sort()).toEqual([
    ["a", "b"],
    ["b", "win"],
    ["c", "win"],
  ]);
});

test("an edge moves a goal with its subgoals, and a removed goal leaves them to its parent", () => {
  const annotation: Annotation = { goals: "", labels: [["a"], ["b", "c"], ["b"]], edges: [] };
  const joined = linked(annotation, "a", "b")!;
  expect(joined.labels).toEqual([["a"], ["a", "b", "c"], ["a", "b"]]);
  expect(linked(joined, "c", "a")).toBeUndefined();
  expect(withoutGoal(joined, "b").labels).toEqual([["a"], ["a", "c"], ["a"]]);
});

test("a frame's changes leave the frame before it as it was", () => {
  const first = readFrame({ cycle: 1, rows: ["TT"], units: [{ id: 1, x: 1, hp: 9 }, { id: 2 }] });
  const second = readFrame(
    { cycle: 16, ground: [[1, 0, "."]], units: [{ id: 1, x: 0 }], gone: [2] },
    first,
  );
  expect([second.rows, [...second.units.values()]]).toMatchObject([
    ["T."],
    [{ id: 1, x: 0, hp: 9 }],
  ]);
  expect([first.rows, first.units.get(1)!.x, first.units.size]).toEqual([["TT"], 1, 2]);
});

test("a goal's importance is no step", () => {
  expect(readOutline("behavior b for win {\n  importance defend 2\n  hold\n}").steps).toHaveLength(
    1,
  );
});

test("taking a drive out of a level leaves the others below the level above", () => {
  const drives = [false, false, true].map((tied) => ({
    name: "d",
    trigger: "",
    action: "work",
    limit: "",
    comment: "",
    tied,
  }));
  takeOut(drives, 1);
  expect(drives.map(({ tied }) => tied)).toEqual([false, false]);
});
