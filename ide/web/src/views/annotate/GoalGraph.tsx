import { hierarchy, tree } from "d3-hierarchy";
import { linkHorizontal } from "d3-shape";
import { TriangleAlert, X } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Heading } from "../../api/learning";
import { linked, ordersOf, parentsOf, placed, rootGoal, withoutGoal } from "../../model/annotation";
import { notify } from "../../state/notices";
import { Entry } from "../../ui/Entry";
import { Zoomable } from "../../ui/Zoomable";
import { orderDrag, type Labeling } from "./OrderList";

type Point = [number, number];

const edgeDrag = "application/x-jalad-edge";
const rootWidth = 64;
const nodeWidth = 172;
const gap = 30;
const rowHeight = 32;
const curve = linkHorizontal();

/** Why the learner will not put a goal where the author has, if that is so. */
function objection(goal: string, parent: string, outline: Heading[]): string | undefined {
  const index = outline.findIndex((heading) => heading.goal === goal);
  if (index < 0) return "None of its orders does anything for it, so it gives no case.";
  const above = outline.findLast(
    (heading, at) => at < index && heading.depth < (outline[index]?.depth ?? 0),
  )?.goal;
  return above === parent
    ? undefined
    : `By when they ran and what their orders did, the learner puts it under ${above}.`;
}

/** Annotation by dragging: orders onto goals, and edges from a goal to its subgoals. */
export function GoalGraph({
  labeling,
  outline,
}: {
  labeling: Labeling;
  outline?: Heading[];
}): JSX.Element {
  const { edit } = labeling;
  const [over, setOver] = useState<string>();
  const [drawing, setDrawing] = useState<{ from: string; to?: Point }>();
  const parents = parentsOf(edit.value);
  const root = tree<string>()
    .nodeSize([rowHeight, 1])
    .separation(() => 1)(
    hierarchy(rootGoal, (goal) =>
      [...parents].filter(([, parent]) => parent === goal).map(([child]) => child),
    ),
  );
  const nodes = root.descendants();
  const top = Math.min(...nodes.map((node) => node.x));
  const entrance = ({ x, depth }: typeof root): Point => [
    depth ? rootWidth + gap + (depth - 1) * (nodeWidth + gap) : 0,
    x - top + rowHeight / 2,
  ];
  const exit = (node: typeof root): Point => [
    entrance(node)[0] + (node.depth ? nodeWidth : rootWidth),
    entrance(node)[1],
  ];
  const source = nodes.find((node) => node.data === drawing?.from);

  const connect = (parent: string, goal: string): void => {
    const changed = linked(edit.latest(), parent, goal);
    if (changed) edit.set(changed);
    else notify(`The goal ${goal} cannot be a subgoal of itself, or of one below it`, "error");
  };
  const drop = (event: DragEvent, goal: string): void => {
    event.preventDefault();
    setOver(undefined);
    const orders = event.dataTransfer?.getData(orderDrag);
    if (orders) edit.set(placed(edit.value, JSON.parse(orders) as number[], goal));
    else if (drawing) connect(drawing.from, goal);
  };

  return (
    <>
      <Zoomable
        width={Math.max(...nodes.map((node) => exit(node)[0])) + 8}
        height={Math.max(...nodes.map((node) => exit(node)[1])) + rowHeight}
      >
        <div
          class="graph"
          onDragOver={(event) => {
            const box = event.currentTarget.getBoundingClientRect();
            const scale = box.width / event.currentTarget.offsetWidth;
            if (drawing)
              setDrawing({
                ...drawing,
                to: [(event.clientX - box.left) / scale, (event.clientY - box.top) / scale],
              });
          }}
        >
          <svg class="edges" aria-hidden="true">
            {root.links().map((edge) => (
              <path
                key={edge.target.data}
                d={curve({ source: exit(edge.source), target: entrance(edge.target) }) ?? ""}
              />
            ))}
            {source && drawing?.to && (
              <path class="drawn" d={curve({ source: exit(source), target: drawing.to }) ?? ""} />
            )}
          </svg>
          {nodes.map((node) => {
            const goal = node.data;
            const orders = ordersOf(edit.value, goal);
            const doubt =
              outline && node.parent && orders.length > 0
                ? objection(goal, node.parent.data, outline)
                : undefined;
            return (
              <div
                key={goal}
                class={`goal-node ${over === goal ? "over" : ""}`}
                role="group"
                aria-label={goal}
                style={{
                  left: entrance(node)[0],
                  top: entrance(node)[1],
                  width: node.depth ? nodeWidth : rootWidth,
                }}
                onDragOver={(event) => {
                  event.preventDefault();
                  setOver(goal);
                }}
                onDragLeave={() => setOver(undefined)}
                onDrop={(event) => drop(event, goal)}
              >
                <button
                  class="grow clip"
                  title={`Select the orders of ${goal}`}
                  onClick={() => labeling.select(orders)}
                >
                  {goal}
                </button>
                {doubt && (
                  <span class="warn" role="img" title={doubt} aria-label={doubt}>
                    <TriangleAlert size={13} />
                  </span>
                )}
                {node.parent && (
                  <span class="muted figures" title="Its orders">
                    {orders.length}
                  </span>
                )}
                {node.parent && (
                  <button
                    class="remove"
                    aria-label={`Remove ${goal}`}
                    onClick={() => edit.set(withoutGoal(edit.value, goal))}
                  >
                    <X size={12} />
                  </button>
                )}
                <span
                  class="port"
                  draggable
                  title={`Drag to a subgoal of ${goal}`}
                  onDragEnd={() => setDrawing(undefined)}
                  onDragStart={(event) => {
                    event.dataTransfer?.setData(edgeDrag, goal);
                    setDrawing({ from: goal });
                  }}
                />
              </div>
            );
          })}
        </div>
      </Zoomable>
      <footer class="stack tight">
        <p class="muted">
          Drag orders onto a goal. Drag from a goal’s dot to make another its subgoal.
        </p>
        <Entry
          label="New goal node"
          placeholder="A goal, such as economy(10)"
          action="Add goal"
          into={edit}
          suggestions={labeling.goals}
          onSubmit={(text) =>
            edit.inTurn(async () => {
              const goal = await labeling.check(text);
              if (!parentsOf(edit.latest()).has(goal) && goal !== rootGoal) connect(rootGoal, goal);
            })
          }
        />
      </footer>
    </>
  );
}
