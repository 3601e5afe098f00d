// A demonstration's labels. An order's labels run from the broadest goal to the narrowest, so they
// are also a path down the goal tree.

export const rootGoal = "win";

export interface Annotation {
  /** The author's own goals, as text. */
  goals: string;
  /** For each order. */
  labels: string[][];
  /** The parents that were drawn, as [goal, parent]. They also hold goals that have no order yet. */
  edges: [string, string][];
}

/** Changes the labels of some orders, which are numbered from 1. */
export function relabeled(
  annotation: Annotation,
  orders: Iterable<number>,
  how: (labels: string[], order: number) => string[],
): Annotation {
  const chosen = new Set(orders);
  return {
    ...annotation,
    labels: annotation.labels.map((labels, index) =>
      chosen.has(index + 1) ? [...new Set(how(labels, index + 1))] : labels,
    ),
  };
}

function everyOrder(annotation: Annotation): number[] {
  return annotation.labels.map((_, index) => index + 1);
}

export function ordersOf(annotation: Annotation, goal: string): number[] {
  return everyOrder(annotation).filter((order) => annotation.labels[order - 1]?.includes(goal));
}

/** From a child of the root down to `goal`. */
function pathTo(parents: Map<string, string>, goal: string): string[] {
  const path: string[] = [];
  for (let at: string | undefined = goal; at !== undefined && at !== rootGoal; at = parents.get(at))
    path.unshift(at);
  return path;
}

/** Each goal's parent: the one that was drawn, or else the label that most often comes before it. */
export function parentsOf({ labels, edges }: Annotation): Map<string, string> {
  const votes = new Map<string, Map<string, number>>();
  const vote = (goal: string, parent: string, weight: number): void => {
    const tally = votes.get(goal) ?? new Map<string, number>();
    votes.set(goal, tally.set(parent, (tally.get(parent) ?? 0) + weight));
  };
  for (const path of labels)
    path.forEach((goal, index) => vote(goal, path[index - 1] ?? rootGoal, 1));
  for (const [goal, parent] of edges) vote(goal, parent, Number.MAX_SAFE_INTEGER);
  votes.delete(rootGoal);

  const parents = new Map<string, string>();
  for (const [goal, tally] of votes) {
    const [parent = rootGoal] = [...tally].sort((a, b) => b[1] - a[1])[0] ?? [];
    const fits = votes.has(parent) && !pathTo(parents, parent).includes(goal);
    parents.set(goal, fits ? parent : rootGoal);
  }
  return parents;
}

/** Gives orders a goal, with those above it. */
export function placed(annotation: Annotation, orders: Iterable<number>, goal: string): Annotation {
  const path = pathTo(parentsOf(annotation), goal);
  return relabeled(annotation, orders, () => (path.length ? path : [rootGoal]));
}

/** Makes `goal` a subgoal of `parent`. Nothing if it would be above itself. */
export function linked(
  annotation: Annotation,
  parent: string,
  goal: string,
): Annotation | undefined {
  const above = pathTo(parentsOf(annotation), parent);
  if (goal === rootGoal || above.includes(goal)) return undefined;
  return {
    ...relabeled(annotation, ordersOf(annotation, goal), (labels) => [
      ...above,
      ...labels.slice(labels.indexOf(goal)),
    ]),
    edges: [
      ...annotation.edges.filter(([child]) => child !== goal),
      ...[...above, goal].map((one, index): [string, string] => [
        one,
        above[index - 1] ?? rootGoal,
      ]),
    ].filter(([child], index, all) => all.findLastIndex(([other]) => other === child) === index),
  };
}

/** Its orders and subgoals go to its parent. */
export function withoutGoal(annotation: Annotation, goal: string): Annotation {
  const parent = parentsOf(annotation).get(goal) ?? rootGoal;
  return {
    ...relabeled(annotation, everyOrder(annotation), (labels) =>
      labels.filter((label) => label !== goal),
    ),
    edges: annotation.edges
      .filter(([child]) => child !== goal)
      .map(([child, above]) => [child, above === goal ? parent : above]),
  };
}
