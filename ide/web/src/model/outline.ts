// A behavior as a tree of lines, read from the text that the server prints: one step to a line.

/** The comments of one line. */
interface Comments {
  above: string[];
  beside: string;
}

export interface Step {
  text: string;
  /** Only a block has them. The last of an `if` or `else if` can be its `else` or `else if`. */
  steps?: Step[];
  comments?: Comments;
  /** Those of a block's closing brace. */
  closing?: Comments;
}

export interface Outline {
  /** The first line and those such as `require`, with their comments. */
  head: string[];
  steps: Step[];
  /** The last brace, with its comments. */
  tail: string[];
}

/** A step's place: its index in the body, then in that block, and so on. */
export type Place = number[];

export function isElse(step?: Step): boolean {
  return /^else\b/i.test(step?.text ?? "");
}

function takesElse(step?: Step): boolean {
  return /^(else\s+)?if\b/i.test(step?.text ?? "");
}

/** A block's own steps, and its `else`. */
function branches(steps: Step[] = []): [Step[], Step | undefined] {
  return isElse(steps.at(-1)) ? [steps.slice(0, -1), steps.at(-1)] : [steps, undefined];
}

/** A line's code, and its comment. */
function splitComment(line: string): [string, string] {
  const at = /^(?:[^"#]|"[^"]*")*(?=#)/.exec(line)?.[0].length ?? line.length;
  return [line.slice(0, at).trim(), line.slice(at).trim()];
}

export function commentsOf({ comments }: Step): string[] {
  return [...(comments?.above ?? []), comments?.beside ?? ""].filter(Boolean);
}

/** It ends at a brace that it did not open. A block's own opening brace can be left out. */
function readSteps(text: string): Step[] {
  const body: Step[] = [];
  const open: Step[] = [{ text: "", steps: body }];
  let closed: Step | undefined;
  let above: string[] = [];
  for (const [code, beside] of text.split("\n").map(splitComment)) {
    if (!code) {
      if (beside) above.push(beside);
      continue;
    }
    let first: Step | undefined;
    for (const line of code.split(/\{|(\})/).flatMap((piece) => piece?.trim() || [])) {
      if (line === "}") {
        closed = open.pop();
        continue;
      }
      const block = /^(sequence|parallel|repeat|queue|group|if|else)\b/i.test(line);
      const step: Step = block ? { text: line, steps: [] } : { text: line };
      ((isElse(step) && closed) || open.at(-1))?.steps?.push(step);
      if (step.steps) open.push(step);
      closed = undefined;
      first ??= step;
    }
    if (above.length === 0 && !beside) continue;
    if (first) first.comments = { above, beside };
    else if (closed) closed.closing = { above, beside };
    above = [];
  }
  return body;
}

export function readOutline(text: string): Outline {
  const lines = text.trimEnd().split("\n");
  const codes = lines.map((line) => splitComment(line)[0]);
  const inHead = /^(behavior|from|require|alive|constraint|importance) /;
  const start = codes.findLastIndex((code) => inHead.test(code)) + 1;
  const brace = codes.lastIndexOf("}");
  const end = codes.slice(0, brace).findLastIndex(Boolean) + 1;
  return {
    head: lines.slice(0, start),
    steps: readSteps(lines.slice(start, end).join("\n")),
    tail: lines.slice(end),
  };
}

/** A typed step. A block can have its steps on the same line. */
export function stepFrom(line: string): Step {
  const typed = line.replace(/^\s*\}\s*(?=else\b)/i, "");
  const [step, ...more] = readSteps(typed);
  const [code] = splitComment(typed);
  if (!step || more.length > 0 || code.split("}").length > code.split("{").length)
    throw new Error("expected exactly one step");
  return step;
}

function printLine(margin: string, code: string, comments?: Comments): string[] {
  const inner = code.startsWith("}") ? `${margin}  ` : margin;
  return [
    ...(comments?.above.map((comment) => inner + comment) ?? []),
    margin + code + (comments?.beside ? `  ${comments.beside}` : ""),
  ];
}

export function printOutline({ head, steps, tail }: Outline): string {
  const lines = (step: Step, margin: string): string[] => {
    if (!step.steps) return printLine(margin, step.text, step.comments);
    const [own, otherwise] = branches(step.steps);
    const { above = [], beside = "" } = (otherwise && step.closing) ?? {};
    return [
      ...printLine(margin, `${isElse(step) ? "} " : ""}${step.text} {`, step.comments),
      ...own.flatMap((inner) => lines(inner, `${margin}  `)),
      // An `else` that was added has taken the place of the brace.
      ...[...above, beside].filter(Boolean).map((comment) => `${margin}  ${comment}`),
      ...(otherwise ? lines(otherwise, margin) : printLine(margin, "}", step.closing)),
    ];
  };
  return [...head, ...steps.flatMap((step) => lines(step, "  ")), ...tail, ""].join("\n");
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

/** The step at a place and the blocks around it, from the inside out. */
function around(outline: Outline, place: Place): (Step | undefined)[] {
  return place.map((_, up) => stepAt(outline, place.slice(0, place.length - up)));
}

/** How far a step is indented. An `else` stands level with its `if`. */
export function depthAt(outline: Outline, place: Place): number {
  return around(outline, place).filter((step) => !isElse(step)).length;
}

function placeOf(outline: Outline, step: Step): Place | undefined {
  return walk(outline.steps).find((one) => one.step === step)?.place;
}

/** Nothing comes after an `else`. */
function put(outline: Outline, place: Place, step: Step): void {
  const list = listAt(outline, place);
  list.splice(Math.min(place.at(-1) ?? 0, branches(list)[0].length), 0, step);
}

/** Gives an `else` or `else if` to the nearest `if` around a place. */
function putElse(outline: Outline, place: Place, step: Step): void {
  let owner = around(outline, place.slice(0, -1)).find(takesElse);
  if (!owner) throw new Error("select the 'if' that this 'else' belongs to");
  const open = takesElse(step) && !branches(step.steps)[1];
  while (!open && takesElse(branches(owner?.steps)[1])) owner = branches(owner?.steps)[1];
  const [own, otherwise] = branches(owner?.steps);
  if (otherwise && !open) throw new Error("this 'if' has an 'else' already");
  if (otherwise) step.steps?.push(otherwise);
  owner?.steps?.splice(own.length, 1, step);
}

const partnersClause = /(?<=^wait for )[^\s,]+(?:, *[^\s,]+)*/;
const afterClause = / after ([^\s,]+(?:, [^\s,]+)*)/;

function nameOf(step: Step): string | undefined {
  return (/^group (?!with )(\S+)/.exec(step.text) ?? / as (\S+)/.exec(step.text))?.[1];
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

/** Gives the place that the step got too. */
export function inserted(outline: Outline, place: Place, step: Step): [Outline, Place] {
  const [copy, placed] = structuredClone<[Outline, Step]>([outline, step]);
  (isElse(step) ? putElse : put)(copy, place, placed);
  return [copy, placeOf(copy, placed) ?? place];
}

/** A block keeps its steps, so it cannot become something that has no room for them. */
function checkRewording(old: Step | undefined, step: Step): void {
  if (isElse(old) !== isElse(step))
    throw new Error("an 'else' can be added or removed, but no other step can take its place");
  if (!old?.steps?.length) return;
  if (!step.steps) throw new Error("a block with steps in it must stay a block");
  if (step.steps.length > 0) throw new Error("this block has its steps already");
  if (branches(old.steps)[1] && !takesElse(step))
    throw new Error("a block with an 'else' must stay an 'if'");
}

export function reworded(outline: Outline, place: Place, line: string): Outline {
  const copy = structuredClone(outline);
  const old = stepAt(copy, place);
  const step = stepFrom(line);
  checkRewording(old, step);
  const [before, after] = [old && nameOf(old), nameOf(step)];
  const renamed = (name: string): string => (name === before ? (after ?? name) : name);
  if (old?.steps?.length) step.steps = old.steps;
  if (old?.closing) step.closing = old.closing;
  if (old?.comments)
    step.comments = { ...old.comments, beside: step.comments?.beside ?? old.comments.beside };
  listAt(copy, place).splice(place.at(-1) ?? 0, 1, step);
  for (const { step: other } of before && after ? walk(copy.steps) : []) {
    setPredecessors(other, predecessors(other).map(renamed));
    other.text = other.text
      .replace(/(?<= by )\S+/, renamed)
      .replace(partnersClause, (names) => names.split(/, */).map(renamed).join(", "));
  }
  const block = stepAt(copy, place);
  if (block?.steps) dropLooseEnds(block.steps, block.text.startsWith("parallel"));
  return copy;
}

/** The steps that waited for it now wait for what it waited for. An `else if` leaves its `else`. */
export function removed(outline: Outline, place: Place): Outline {
  const copy = structuredClone(outline);
  const siblings = listAt(copy, place);
  for (const gone of siblings.splice(place.at(-1) ?? 0, 1)) {
    const [, otherwise] = branches(gone.steps);
    if (otherwise && isElse(gone)) siblings.push(otherwise);
    for (const step of siblings)
      setPredecessors(
        step,
        predecessors(step).flatMap((name) => (name === nameOf(gone) ? predecessors(gone) : [name])),
      );
  }
  return copy;
}

/** Puts a step before the one that is now at `to`. Gives its new place too. An `else` stays. */
export function moved(outline: Outline, from: Place, to: Place): [Outline, Place] {
  const copy = structuredClone(outline);
  const step = stepAt(copy, from);
  const intoItself = to.length > from.length && from.every((index, depth) => to[depth] === index);
  if (!step || intoItself || isElse(step)) return [outline, from];
  const source = listAt(copy, from);
  const placed = { ...step };
  put(copy, to, placed);
  source.splice(source.indexOf(step), 1);
  dropLooseEnds(copy.steps, false);
  return [copy, placeOf(copy, placed) ?? from];
}
