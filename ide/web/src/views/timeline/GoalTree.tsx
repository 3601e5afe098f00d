import {
  ChevronDown,
  ChevronRight,
  ChevronsUpDown,
  LocateFixed,
  Network,
  Pencil,
} from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Game } from "../../model/game";
import { ancestry, changeAt, childrenAt, ownerOf, type PlanNode } from "../../model/history";
import { traceKey } from "../../state/draftKeys";
import { readDraft, writeDraft } from "../../state/drafts";
import { go } from "../../state/route";
import { useShortcuts } from "../../state/shortcuts";
import { caseBase } from "../../state/workspace";
import { Button } from "../../ui/controls";
import { IndentedTree } from "../../ui/IndentedTree";
import { Empty, Panel } from "../../ui/layout";
import { kindIcons } from "./icons";
import { resolve, type Subject } from "./subject";
import { TreeEditor } from "./TreeEditor";

interface Props {
  game: Game;
  subject: Subject;
  ask: (subject: Subject) => void;
}
interface Row {
  node: PlanNode;
  depth: number;
  foldable: boolean;
  open: boolean;
}
/** The behavior that is being edited in the tree, and the head of the step to begin at. */
export interface Editing {
  behavior: string;
  step: string;
}

function isActive(node: PlanNode, cycle: number): boolean {
  return ["running", "issued", "open", "planning"].includes(changeAt(node, cycle).status);
}

export function GoalTree(props: Props): JSX.Element {
  // A draft, so that a reload comes back to the edit.
  const key = traceKey("editing", props.game.name);
  const editing = readDraft<Editing>(key);
  if (editing)
    return <TreeEditor key={editing.behavior} {...editing} onClose={() => writeDraft(key, null)} />;
  if (props.game.history.root)
    return (
      <RunningTree
        {...props}
        root={props.game.history.root}
        onEdit={(wanted) => writeDraft(key, wanted)}
      />
    );
  return (
    <Panel name="Goal tree">
      <Empty
        icon={Network}
        title="No plan played this game"
        actions={<Button label="Annotate it" onClick={() => go("annotate")} />}
      >
        Only the agent has a goal tree. A demonstration gets its goals from labels.
      </Empty>
    </Panel>
  );
}

function RunningTree({
  game,
  subject,
  ask,
  root,
  onEdit,
}: Props & { root: PlanNode; onEdit: (editing: Editing) => void }): JSX.Element {
  const [following, setFollowing] = useState(true);
  const [unfolded, setUnfolded] = useState(false);
  const [toggled, setToggled] = useState<ReadonlyMap<number, boolean>>(new Map());
  const cycle = game.cycle.value;
  const chosen = resolve(subject, game, cycle).node;
  const above = new Set(ancestry(chosen?.parent));

  const rows: Row[] = [];
  const list = (node: PlanNode, depth: number): void => {
    const children = childrenAt(node, cycle);
    const open =
      toggled.get(node.id) ?? (unfolded || depth < 3 || above.has(node) || isActive(node, cycle));
    rows.push({ node, depth, foldable: children.length > 0, open });
    if (open) for (const child of children) list(child, depth + 1);
  };
  list(root, 0);

  const selected = rows.findIndex((row) => row.node === chosen);
  const since = ({ node }: Row): number =>
    isActive(node, cycle) ? changeAt(node, cycle).cycle : -1;
  const newest = Math.max(...rows.map(since));
  const focus =
    selected >= 0 ? selected : following ? rows.findLastIndex((row) => since(row) === newest) : -1;

  const owner = ownerOf(chosen ?? root, cycle);
  const edit = (): void => {
    const step = ancestry(chosen).find(
      (node) => node.kind !== "behavior" && ownerOf(node, cycle) === owner,
    );
    if (owner && caseBase.value) onEdit({ behavior: owner.text, step: step?.head ?? "" });
  };
  const follow = (): void => {
    setFollowing(!following);
    if (following) return;
    setToggled(new Map());
    ask({});
  };
  const step = (by: number) => (): void => ask({ node: rows[selected + by]?.node ?? chosen });
  useShortcuts([
    { keys: "F", does: "Follow the running goals", run: follow },
    { keys: "E", does: "Edit the selected behavior", run: edit },
    {
      keys: "Enter",
      does: "Fold or unfold the node",
      run: () => chosen && setToggled(new Map(toggled).set(chosen.id, !rows[selected]?.open)),
    },
    { keys: "ArrowDown", does: "The next node", run: step(1) },
    { keys: "ArrowUp", does: "The node before", run: step(-1) },
  ]);

  const content = ({ node, depth, foldable, open }: Row): JSX.Element => {
    const { status, reason } = changeAt(node, cycle);
    const [Icon, Fold] = [kindIcons[node.kind], open ? ChevronDown : ChevronRight];
    return (
      <div
        class="node"
        role="treeitem"
        aria-level={depth + 1}
        aria-selected={node === chosen}
        aria-expanded={foldable ? open : undefined}
        data-status={status}
        title={reason ? `${node.text}: ${reason}` : node.text}
        onClick={() => ask({ node })}
      >
        <Icon size={13} aria-label={node.kind} />
        <span class="clip">{node.head}</span> <span class="status">{status}</span>
        {foldable && (
          <button
            aria-label={open ? "Fold" : "Unfold"}
            tabIndex={-1}
            onClick={(event) => {
              event.stopPropagation();
              setToggled(new Map(toggled).set(node.id, !open));
            }}
          >
            <Fold size={13} />
          </button>
        )}
      </div>
    );
  };
  return (
    <Panel
      name="Goal tree"
      tools={
        <>
          <Button
            label="Follow the running goals"
            icon={LocateFixed}
            bare
            keys="F"
            pressed={following}
            onClick={follow}
          />
          <Button
            label="Unfold all"
            icon={ChevronsUpDown}
            bare
            pressed={unfolded}
            onClick={() => {
              setUnfolded(!unfolded);
              setToggled(new Map());
            }}
          />
          <Button
            label="Edit"
            icon={Pencil}
            keys="E"
            hint={`Add, remove and move the steps of ${owner?.text ?? "a behavior"}`}
            disabled={!owner || !caseBase.value}
            onClick={edit}
          />
        </>
      }
    >
      <IndentedTree
        label="Goal tree"
        focus={focus}
        onMove={() => setFollowing(false)}
        rows={rows.map((row) => ({ key: row.node.id, depth: row.depth, content: content(row) }))}
      />
    </Panel>
  );
}
