import { ArrowDown, ArrowLeft, ArrowUp, Trash2 } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Behavior } from "../../api/behaviors";
import { useCall } from "../../api/useCall";
import { Warnings } from "../../editor/Editor";
import { beside, seen, type Row, type Side } from "../../model/outline";
import { go, traceName } from "../../state/route";
import { useShortcuts } from "../../state/shortcuts";
import { useUndo } from "../../state/useUndo";
import { caseBase } from "../../state/workspace";
import { Button } from "../../ui/controls";
import { Entry, Line } from "../../ui/Entry";
import { IndentedTree } from "../../ui/IndentedTree";
import { Failed, Loading, Panel } from "../../ui/layout";
import { ConflictBanner, SaveButtons } from "../../ui/saving";
import { useBehaviorEdit } from "../behaviors/useBehaviorEdit";
import { kindIcons } from "./icons";
import { stepSuggestions } from "./stepSuggestions";
import { newStepField, useSteps, type Steps } from "./useSteps";

interface Props {
  behavior: string;
  step: string;
  onClose: () => void;
}

function AsText({ behavior, label }: { behavior: string; label: string }): JSX.Element {
  return <Button label={label} onClick={() => go("behaviors", { behavior })} />;
}

/** One behavior's part of the goal tree as the case base holds it, with nodes to add, remove and move. */
export function TreeEditor({ behavior, step, onClose }: Props): JSX.Element {
  const { data, error, reload } = useCall("behaviors/open", {
    casebase: caseBase.value,
    name: behavior,
    trace: traceName.value,
  });
  const back = <Button label="Back to the game’s tree" icon={ArrowLeft} bare onClick={onClose} />;
  if (data) return <Opened stored={data} reload={reload} first={step} back={back} />;
  return (
    <Panel name="Goal tree" heading={back}>
      {error ? (
        <Failed
          title="It cannot be edited"
          error={error}
          actions={<AsText behavior={behavior} label="Look in Behaviors" />}
        />
      ) : (
        <Loading what={`Opening ${behavior}`} />
      )}
    </Panel>
  );
}

interface OpenedProps {
  stored: Behavior;
  reload: () => Promise<Behavior>;
  first: string;
  back: JSX.Element;
}

function Opened({ stored, reload, first, back }: OpenedProps): JSX.Element {
  const edit = useUndo(useBehaviorEdit(stored, reload));
  const steps = useSteps(stored.name, edit, first);
  const { rows, problem, chosen, wording } = steps;
  const casebase = caseBase.value;
  const words = useCall("words", { casebase }).data;
  const warnings = useCall("behaviors/check", { casebase, text: edit.value }).data?.warnings;
  const index = chosen ? (rows?.indexOf(chosen) ?? -1) : -1;
  useShortcuts([
    { keys: "Ctrl+S", does: "Save the behavior", run: () => void edit.save() },
    {
      keys: "ArrowDown",
      does: "The next step",
      run: () => steps.choose(rows?.[index + 1] ?? chosen),
    },
    { keys: "ArrowUp", does: "The step before", run: () => steps.choose(rows?.[index - 1]) },
    { keys: "Delete", does: "Remove the step", run: steps.remove },
    { keys: "Alt+ArrowUp", does: "Move the step up", run: () => steps.shift(-1) },
    { keys: "Alt+ArrowDown", does: "Move the step down", run: () => steps.shift(1) },
  ]);
  const at = wording.typed?.at ?? (chosen && seen(chosen));
  return (
    <Panel
      name="Goal tree"
      heading={
        <>
          {back}
          <h2 class="clip">Editing</h2>
        </>
      }
      tools={<SaveButtons edit={edit} />}
    >
      <ConflictBanner edit={edit} kept="That version stays in its history." />
      {rows ? (
        <Tree stored={stored} rows={rows} steps={steps} focus={index + 1} />
      ) : problem ? (
        <Failed
          title={`Your draft has an error in line ${problem.line}`}
          error={problem.message}
          actions={<AsText behavior={stored.name} label="Mend it as text" />}
        />
      ) : (
        <Loading what={`Opening ${stored.name}`} />
      )}
      <Warnings warnings={warnings ?? []} />
      <footer class="stack tight">
        {at && (
          <div class="row tight top">
            <Line
              label="The step"
              action="Change"
              text={wording.typed?.text ?? at.text}
              error={wording.error}
              locked={wording.busy}
              onInput={(text) => wording.type(text === at.text ? null : { at, text })}
              onSubmit={() => void wording.take()}
              onEscape={wording.cancel}
            />
            <Button
              label="Move up"
              icon={ArrowUp}
              bare
              repeats
              keys="Alt+↑"
              onClick={() => steps.shift(-1)}
            />
            <Button
              label="Move down"
              icon={ArrowDown}
              bare
              repeats
              keys="Alt+↓"
              onClick={() => steps.shift(1)}
            />
            <Button
              label="Remove the step"
              icon={Trash2}
              bare
              keys="Delete"
              onClick={steps.remove}
            />
          </div>
        )}
        <Entry
          label={newStepField}
          placeholder={`A new step ${chosen ? (chosen.step.steps ? "in this block" : "after this one") : "at the end"}`}
          action="Add step"
          into={edit}
          suggestions={stepSuggestions(words?.goals)}
          onSubmit={steps.add}
        />
      </footer>
    </Panel>
  );
}

interface TreeProps {
  stored: Behavior;
  rows: Row[];
  steps: Steps;
  focus: number;
}

function Tree({ stored, rows, steps, focus }: TreeProps): JSX.Element {
  const [dragged, setDragged] = useState<Row>();
  const [target, setTarget] = useState<[path: string, side: Side]>();
  const content = (row: Row): JSX.Element => {
    const { step, path, depth } = row;
    const Icon = kindIcons[step.kind === "else" ? "if" : step.kind];
    const sideOf = (event: DragEvent): Side => {
      const { top, height } = (event.currentTarget as Element).getBoundingClientRect();
      if (event.clientY - top < height * (step.steps ? 0.3 : 0.5)) return "before";
      return step.steps ? "into" : "after";
    };
    return (
      <div
        class="node editable"
        role="treeitem"
        aria-level={depth + 1}
        aria-selected={row === steps.chosen}
        title={[step.text, ...step.comments].join("\n")}
        draggable={step.kind !== "else"}
        data-drop={target?.[0] === path.join() ? target[1] : undefined}
        onClick={() => steps.choose(row)}
        onDragStart={(event) => {
          event.dataTransfer?.setData("application/x-jalad-step", step.text);
          setDragged(row);
        }}
        onDragEnd={() => {
          setDragged(undefined);
          setTarget(undefined);
        }}
        onDragOver={(event) => {
          event.preventDefault();
          setTarget([path.join(), sideOf(event)]);
        }}
        onDrop={(event) => {
          event.preventDefault();
          setTarget(undefined);
          if (dragged) steps.drop(dragged, beside(path, sideOf(event)));
        }}
      >
        <Icon size={13} aria-hidden="true" />
        <span class="clip">
          {step.head}
          <span class="muted">
            {[step.text.slice(step.head.length), ...step.comments].join(" ")}
          </span>
        </span>
      </div>
    );
  };
  const Root = kindIcons.behavior;
  const root = (
    <div
      class="node editable"
      role="treeitem"
      aria-level={1}
      aria-selected={!steps.chosen}
      onClick={() => steps.choose()}
    >
      <Root size={13} />
      <b class="clip">{stored.name}</b>
      <span class="muted">v{stored.version}</span>
    </div>
  );
  return (
    <IndentedTree
      label="Steps"
      focus={focus}
      rows={[
        { key: "", depth: 0, content: root },
        ...rows.map((row) => ({ key: row.path.join(), depth: row.depth, content: content(row) })),
      ]}
    />
  );
}
