import { expect, test } from "@playwright/test";
import { linked, parentsOf, withoutGoal, type Annotation } from "../src/model/annotation";
import { readFrame } from "../src/model/frame";
import { walk, without } from "../src/model/outline";
import { takeOut } from "../src/model/posh";

test("a dragged step's target is counted without that step, and an else is level with its if", () => {
  expect(without([0, 1], [0, 3])).toEqual([0, 2]);
  expect(without([0], [2, 1])).toEqual([1, 1]);
  expect(without([1, 0], [0])).toEqual([0]);
  expect(without([0], [0, 1])).toBeUndefined();
  const step = (kind, steps?) => ({ kind, text: kind, head: kind, comments: [], steps });
  const choice = step("if", [step("order"), step("else", [step("order")])]);
  expect(walk([choice]).map(({ depth }) => depth)).toEqual([1, 2, 1, 2]);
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
