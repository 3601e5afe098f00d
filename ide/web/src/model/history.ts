import type {
  BehaviorUsed,
  Interrupt,
  NodeKind,
  Retrieval,
  Status,
  Thought,
  TraceEvent,
} from "../api/trace";

export interface Change {
  cycle: number;
  status: Status;
  reason?: string;
  failure?: string;
}

export interface PlanNode {
  id: number;
  kind: NodeKind;
  text: string;
  /** Its text without its name, predecessors, cue and end. */
  head: string;
  parent?: PlanNode;
  children: PlanNode[];
  /** The first is its being added. */
  changes: Change[];
  removed?: number;
  adaptations: { cycle: number; changes: string[]; astray?: number }[];
  /** Of a goal, each search for a behavior. */
  retrievals: (Retrieval & { cycle: number })[];
  thoughts: (Thought & { cycle: number })[];
  interrupts: (Interrupt & { cycle: number })[];
  /** Of a behavior, what it is and how it was chosen. */
  used?: BehaviorUsed;
  chosenBy?: Retrieval;
}

export interface Failure {
  cycle: number;
  node: PlanNode;
  reason: string;
}

/** Deeper trees come only from damaged traces. */
const deepest = 200;

/** Every node that the goal tree ever had. */
export class History {
  readonly nodes = new Map<number, PlanNode>();
  readonly failures: Failure[] = [];
  /** Those that were ever planned for, suspended or halted. */
  readonly interrupted = new Set<PlanNode>();
  root?: PlanNode;
  private readonly behaviors = new Map<string, BehaviorUsed>();

  apply(event: TraceEvent): void {
    const { cycle } = event;
    if (event.t === "behavior") this.behaviors.set(event.name, event);
    if (event.t === "node") this.add(event);
    const node = "node" in event ? this.nodes.get(event.node ?? 0) : undefined;
    if (!node) return;
    if (event.t === "removed") node.removed = cycle;
    if (event.t === "retrieval") node.retrievals.push(event);
    if (event.t === "thought") node.thoughts.push(event);
    if (event.t === "interrupt") {
      node.interrupts.push(event);
      this.interrupted.add(node);
    }
    if (event.t === "adaptation")
      node.adaptations.push({ cycle, changes: event.changes ?? [], astray: event.astray });
    if (event.t === "constraint")
      this.failures.push({ cycle, node, reason: `it broke ${event.condition}` });
    if (event.t === "status") node.changes.push(event);
    if (event.t === "status" && event.status === "failed")
      this.failures.push({ cycle, node, reason: event.reason ?? "" });
  }

  private add(event: Extract<TraceEvent, { t: "node" }>): void {
    const parent = this.nodes.get(event.parent);
    if (this.nodes.has(event.node) || (this.root && !parent) || ancestry(parent).length > deepest)
      return;
    const node: PlanNode = {
      id: event.node,
      kind: event.kind,
      text: event.text,
      head: event.head,
      parent,
      children: [],
      changes: [event],
      adaptations: [],
      retrievals: [],
      thoughts: [],
      interrupts: [],
    };
    if (node.kind === "behavior") {
      node.used = this.behaviors.get(node.text);
      node.chosenBy = parent?.retrievals.at(-1);
    }
    parent?.children.push(node);
    this.nodes.set(node.id, node);
    this.root ??= node;
  }
}

function addedAt(node: PlanNode): number {
  return node.changes[0]?.cycle ?? 0;
}

export function childrenAt(node: PlanNode, cycle: number): PlanNode[] {
  return node.children.filter(
    (child) => addedAt(child) <= cycle && cycle < (child.removed ?? Infinity),
  );
}

export function changeAt(node: PlanNode, cycle: number): Change {
  return node.changes.findLast((change) => change.cycle <= cycle) ?? { cycle, status: "waiting" };
}

/** A node and all above it, from the node up. */
export function ancestry(node: PlanNode | undefined): PlanNode[] {
  const all = [];
  for (let above = node; above; above = above.parent) all.push(above);
  return all;
}

/** The nearest behavior from a case at or above a node, or else the one that the root has. */
export function ownerOf(node: PlanNode, cycle: number): PlanNode | undefined {
  const candidates = [
    ...ancestry(node),
    ...(ancestry(node)
      .at(-1)
      ?.children.filter((child) => addedAt(child) <= cycle)
      .reverse() ?? []),
  ];
  return candidates.find((one) => one.used && !one.used.derived);
}
