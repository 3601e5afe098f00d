import { expect, test } from "@playwright/test";
import { linked, parentsOf, withoutGoal, type Annotation } from "../src/model/annotation";
import { readFrame } from "../src/model/frame";
import { splitClauses } from "../src/model/history";
import {
  depthAt,
  inserted,
  moved,
  printOutline,
  readOutline,
  removed,
  reworded,
  stepFrom,
  walk,
} from "../src/model/outline";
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

test("a landing keeps its ferries and escort when its steps are moved and renamed", () => {
  const landing = body(`parallel {
    breach as gap
    attack all with 6 army ferry 2 escort 1 after gap
    autocast spell-healing
  }`);
  expect(
    printOutline(moved(reworded(landing, [0, 0], "breach as way"), [0, 2], [0, 0])[0]),
  ).toContain(
    "autocast spell-healing\n    breach as way\n    attack all with 6 army ferry 2 escort 1 after way\n",
  );
});

test("comments stay with their steps through an edit of the tree", () => {
  const commented = `# above {all}
behavior plan for win {  # head
  from "game #1" at 5  # origin
  # first
  hold  # as if after a
  if cycle > 5 {  # choice
    cut
    # inside
  }  # closed
  # last
}
# below
`;
  const read = readOutline(commented);
  expect(read.steps.map((step) => step.text)).toEqual(["hold", "if cycle > 5"]);
  expect(printOutline(read)).toBe(commented);
  expect(printOutline(moved(reworded(read, [0], "withdraw"), [0], [1, 0])[0])).toContain(
    "# choice\n    # first\n    withdraw  # as if after a\n    cut\n",
  );
  expect(printOutline(inserted(read, [1, 0], stepFrom("else # typed"))[0])).toContain(
    "# inside\n    # closed\n  } else {  # typed\n  }\n  # last",
  );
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

const manoeuvres = `behavior plan for win {
  parallel {
    if enemies(flyer) >= 1 as answer {
      train ranged up to 8 until count(flyer) >= 1
    } else if enemies(defense) >= 1 {
      if odds > 150 {
      } else {
        train siege up to 2
      }
    } else {
      build farm across choke
    }
    repeat 3 times {
      group left with 6 melee, 2 ranged {
        move via way(50) left 10, choke to left_flank
        withdraw
      }
    }
    group right with 6 melee after answer {
      wait for left
      wait until odds > 150
    }
    attack all keep 6 prefer hall after right until losses >= 1
  }
}
`;
const branched = readOutline(manoeuvres);
const choice = [0, 0];
const body = (steps: string) => readOutline(`behavior b for win {\n${steps}\n}`);

test("choices, groups and counted repeats print as they were read", () => {
  expect(printOutline(branched)).toBe(manoeuvres);
  expect(branched.steps[0].steps).toHaveLength(4);
  expect(
    walk(branched.steps)
      .slice(1, 9)
      .map(({ place }) => depthAt(branched, place)),
  ).toEqual([2, 3, 2, 3, 3, 4, 2, 3]);
});

test("an else goes along with its if, and stays its last part", () => {
  const plain = body("if odds > 1 { hold } else { withdraw }\ncut");
  expect(moved(plain, [0], [2])[0]).toEqual(body("cut\nif odds > 1 { hold } else { withdraw }"));
  expect(moved(plain, [0, 1], [2])[0]).toEqual(plain);
  expect(moved(plain, [1], [0, 2])).toEqual([
    body("if odds > 1 { hold\ncut } else { withdraw }"),
    [0, 1],
  ]);
  expect(removed(plain, [0])).toEqual(body("cut"));
  expect(() => reworded(plain, [0], "sequence")).toThrow("must stay an 'if'");
  expect(() => reworded(plain, [0, 1], "sequence")).toThrow("no other step");
  expect(() => reworded(plain, [1], "else")).toThrow("no other step");
  expect(printOutline(reworded(branched, choice, "if gap > 0 as answer"))).toBe(
    manoeuvres.replace("enemies(flyer) >= 1", "gap > 0"),
  );
});

test("an else is added to the nearest if, and an else if comes before it", () => {
  const [two, place] = inserted(body("if odds > 1 { hold }"), [0, 0], stepFrom("} else {"));
  expect([two, place]).toEqual([body("if odds > 1 { hold } else { }"), [0, 1]]);
  const [three] = inserted(two, [0, 0], stepFrom("else if gap > 0 { cut }"));
  expect(three).toEqual(body("if odds > 1 { hold } else if gap > 0 { cut } else { }"));
  expect(removed(three, [0, 1])).toEqual(two);
  expect(() => inserted(three, [0, 0], stepFrom("else"))).toThrow("already");
  expect(() => inserted(three, [1], stepFrom("else"))).toThrow("select the 'if'");
  expect(() => stepFrom("hold } cut")).toThrow("one step");
});

test("a group's name is followed by those that wait for it", () => {
  expect(printOutline(reworded(branched, [0, 1, 0], "group west with 6 melee, 2 ranged"))).toBe(
    manoeuvres.replace(/(group|for) left/g, "$1 west"),
  );
  expect(printOutline(reworded(branched, [0, 2], "group east with 6 melee"))).toContain(
    "after east until",
  );
  expect(printOutline(moved(branched, [0, 1], [0, 0])[0])).toContain("after right until");
  expect(printOutline(removed(branched, [0, 2]))).toContain("after answer until");
});

test("until is a clause, except where it is the point of the step", () => {
  const steps = ["hold until gap > 0", "wait until gap > 0", "repeat until gap > 0 as a"];
  expect(steps.map((step) => splitClauses(step)[1])).toEqual([" until gap > 0", "", " as a"]);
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
