// A behavior as a tree of lines, read from the text that the server prints: one step to a line.

export interface Step {
  text: string;
  /** Only a block has them. */
  steps?: Step[];
}

export interface Outline {
  /** The first line, and those such as `require`. */
  head: string[];
  steps: Step[];
}

/** A step's place: its index in the body, then in that block, and so on. */
export type Place = number[];

export function readOutline(text: string): Outline {
  const [first = "", ...lines] = text.split("\n").map((line) => line.trim());
  const outline: Outline = { head: [first], steps: [] };
  const open = [outline.steps];
  for (const line of lines.filter(Boolean)) {
    if (/^(from|require|alive|constraint|importance) /.test(line)) outline.head.push(`  ${line}`);
    else if (line === "}") open.pop();
    else {
      const step = stepFrom(line);
      open.at(-1)?.push(step);
      if (step.steps) open.push(step.steps);
    }
  }
  return outline;
}

export function stepFrom(line: string): Step {
  const text = line.replace(/\s*\{\s*\}?$/, "").trim();
  return /^(sequence|parallel|repeat|queue)\b/i.test(text) ? { text, steps: [] } : { text };
}

export function printOutline({ head, steps }: Outline): string {
  const lines = (some: Step[], margin: string): string[] =>
    some.flatMap((step) =>
      step.steps
        ? [`${margin}${step.text} {`, ...lines(step.steps, `${margin}  `), `${margin}}`]
        : [margin + step.text],
    );
  return [...head, ...lines(steps, "  "), "}", ""].join("\n");
}

/** Each step, a block before those in it. */
export function walk(steps: Step[], above: Place = []): { step: Step; place: Place }[] {
  return steps.flatMap((step, index) => [
    { step, place: [...above, index] },
    ...walk(step.steps ?? [], [...above, index]),
  ]);
}

/** The list that a place is in. */
function listAt(outline: Outline, place: Place): Step[] {
  return place.slice(0, -1).reduce((steps, index) => steps[index]?.steps ?? [], outline.steps);
}

export function stepAt(outline: Outline, place: Place): Step | undefined {
  return listAt(outline, place)[place.at(-1) ?? -1];
}

const afterClause = / after ([^\s,]+(?:, [^\s,]+)*)/;

function nameOf(step: Step): string | undefined {
  return / as (\S+)/.exec(step.text)?.[1];
}
function predecessors(step: Step): string[] {
  return afterClause.exec(step.text)?.[1]?.split(", ") ?? [];
}

function setPredecessors(step: Step, names: string[]): void {
  step.text = step.text.replace(afterClause, () =>
    names.length ? ` after ${[...new Set(names)].join(", ")}` : "",
  );
}

/** A step can wait only for earlier steps of its own parallel block. */
function dropLooseEnds(steps: Step[], parallel: boolean): void {
  steps.forEach((step, index) => {
    const earlier = parallel ? steps.slice(0, index).map(nameOf) : [];
    setPredecessors(
      step,
      predecessors(step).filter((name) => earlier.includes(name)),
    );
    dropLooseEnds(step.steps ?? [], step.text.startsWith("parallel"));
  });
}

export function inserted(outline: Outline, place: Place, step: Step): Outline {
  const copy = structuredClone(outline);
  listAt(copy, place).splice(place.at(-1) ?? 0, 0, step);
  return copy;
}

export function reworded(outline: Outline, place: Place, line: string): Outline {
  const copy = structuredClone(outline);
  const old = stepAt(copy, place);
  const step = stepFrom(line);
  if (old?.steps?.length && !step.steps)
    throw new Error("a block with steps in it must stay a sequence, a parallel or a repeat");
  const [before, after] = [old && nameOf(old), nameOf(step)];
  listAt(copy, place).splice(
    place.at(-1) ?? 0,
    1,
    step.steps ? { ...step, steps: old?.steps ?? [] } : step,
  );
  for (const { step: other } of before && after ? walk(copy.steps) : []) {
    setPredecessors(
      other,
      predecessors(other).map((name) => (name === before ? (after ?? name) : name)),
    );
    other.text = other.text.replace(/ by (\S+)/, (clause, name) =>
      name === before ? ` by ${after}` : clause,
    );
  }
  const block = stepAt(copy, place);
  if (block?.steps) dropLooseEnds(block.steps, block.text.startsWith("parallel"));
  return copy;
}

/** The steps that waited for it now wait for what it waited for. */
export function removed(outline: Outline, place: Place): Outline {
  const copy = structuredClone(outline);
  const siblings = listAt(copy, place);
  for (const gone of siblings.splice(place.at(-1) ?? 0, 1)) {
    for (const step of siblings)
      setPredecessors(
        step,
        predecessors(step).flatMap((name) => (name === nameOf(gone) ? predecessors(gone) : [name])),
      );
  }
  return copy;
}

/** Puts a step before the one that is now at `to`. Gives its new place too. */
export function moved(outline: Outline, from: Place, to: Place): [Outline, Place] {
  const copy = structuredClone(outline);
  const step = stepAt(copy, from);
  const intoItself = to.length > from.length && from.every((index, depth) => to[depth] === index);
  if (!step || intoItself) return [outline, from];
  const [source, target] = [listAt(copy, from), listAt(copy, to)];
  const placed = { ...step };
  target.splice(to.at(-1) ?? 0, 0, placed);
  source.splice(source.indexOf(step), 1);
  dropLooseEnds(copy.steps, false);
  return [copy, walk(copy.steps).find((one) => one.step === placed)?.place ?? from];
}
