import { useSignal } from "@preact/signals";
import { ArrowDown, ArrowLeft, ArrowUp, Trash2 } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Behavior } from "../../api/calls";
import { call } from "../../api/client";
import { useCall } from "../../api/useCall";
import { Warnings } from "../../editor/Editor";
import { splitClauses } from "../../model/history";
import {
  commentsOf,
  depthAt,
  inserted,
  isElse,
  moved,
  printOutline,
  readOutline,
  removed,
  reworded,
  stepAt,
  stepFrom,
  walk,
  type Outline,
  type Place,
  type Step,
} from "../../model/outline";
import { rules } from "../../model/rules";
import { useShortcuts } from "../../state/shortcuts";
import { useUndo } from "../../state/useUndo";
import { caseBase } from "../../state/workspace";
import { Button } from "../../ui/controls";
import { Entry } from "../../ui/Entry";
import { IndentedTree } from "../../ui/IndentedTree";
import { Banner, Failed, Loading, Panel } from "../../ui/layout";
import { ConflictBanner, SaveButtons } from "../../ui/saving";
import { useBehaviorEdit } from "../behaviors/useBehaviorEdit";
import { kindIcons } from "./icons";
import { formsOf } from "../../model/format";

interface Props {
  behavior: string;
  step: string;
  onClose: () => void;
}
type Side = "before" | "into" | "after";

/** One behavior's part of the goal tree as the case base holds it, with nodes to add, remove and move. */
export function TreeEditor({ behavior, step, onClose }: Props): JSX.Element {
  const { data, error, reload } = useCall("behaviors/open", {
    casebase: caseBase.value,
    name: behavior,
  });
  const back = <Button label="Back to the game’s tree" icon={ArrowLeft} bare onClick={onClose} />;
  if (data && !error) return <Steps stored={data} reload={reload} first={step} back={back} />;
  return (
    <Panel name="Goal tree" heading={back}>
      {error ? (
        <Failed title="It cannot be edited" error={error} />
      ) : (
        <Loading what={`Opening ${behavior}`} />
      )}
    </Panel>
  );
}

function iconOf({ text, steps }: Step): (typeof kindIcons)["goal"] {
  const word = /^\w*/.exec(text)?.[0].toLowerCase();
  if (word === "achieve" || word === "maintain") return kindIcons.goal;
  if (!steps) return kindIcons.order;
  return Object.entries(kindIcons).find(([kind]) => kind === word)?.[1] ?? kindIcons.if;
}

function beside(place: Place, side: Side): Place {
  return side === "into"
    ? [...place, 0]
    : [...place.slice(0, -1), (place.at(-1) ?? 0) + (side === "after" ? 1 : 0)];
}

interface StepsProps {
  stored: Behavior;
  reload: () => Promise<Behavior>;
  first: string;
  back: JSX.Element;
}

function Steps({ stored, reload, first, back }: StepsProps): JSX.Element {
  const edit = useUndo(useBehaviorEdit("tree", stored, reload));
  const outline = readOutline(edit.value);
  const steps = walk(outline.steps);
  // Adaptation may have changed the numbers of the step that ran.
  const shape = (text: string): string => splitClauses(text)[0].replace(/\d+/g, "");
  const selection = useSignal(
    (
      steps.find(({ step }) => step.text === first) ??
      steps.find(({ step }) => shape(step.text) === shape(first))
    )?.place,
  );
  const place = selection.value;
  const setPlace = (at?: Place): void => void (selection.value = at);
  const [dragged, setDragged] = useState<Place>();
  const [target, setTarget] = useState("");
  const chosen = place && stepAt(outline, place);
  const words = useCall("words", { casebase: caseBase.value }).data;
  const { problem, warnings = [] } =
    useCall("behaviors/check", { casebase: caseBase.value, text: edit.value }).data ?? {};

  const update = (changed: Outline, at?: Place): void => {
    edit.set(printOutline(changed));
    setPlace(at);
  };
  /** A typed line that makes an error is refused, since the text might no longer be a tree. */
  const updateIfSound = async (old: string, changed: Outline, at: Place): Promise<void> => {
    const [text, selected] = [printOutline(changed), selection.value];
    const found = await call("behaviors/check", { casebase: caseBase.value, text });
    if (found.problem && found.problem.message !== problem?.message)
      throw new Error(found.problem.message);
    edit.replace(old, text);
    if (selection.value === selected) setPlace(at);
  };
  const index = steps.findIndex(({ step }) => step === chosen);
  const add = (line: string): Promise<void> => {
    // The line may have waited for the one before it, which it is to follow.
    const [old, last] = [edit.latest(), selection.value];
    const tree = readOutline(old);
    const step = last && stepAt(tree, last);
    const at = last && step ? beside(last, step.steps ? "into" : "after") : [tree.steps.length];
    return updateIfSound(old, ...inserted(tree, at, stepFrom(line)));
  };
  const remove = (): void => place && update(removed(outline, place));
  const shift = (by: -1 | 2) => (): void =>
    place &&
    update(
      ...moved(outline, place, [...place.slice(0, -1), Math.max(0, (place.at(-1) ?? 0) + by)]),
    );
  useShortcuts([
    { keys: "Ctrl+S", does: "Save the behavior", run: () => void edit.save() },
    {
      keys: "ArrowDown",
      does: "The next step",
      run: () => setPlace(steps[index + 1]?.place ?? place),
    },
    { keys: "ArrowUp", does: "The step before", run: () => setPlace(steps[index - 1]?.place) },
    { keys: "Delete", does: "Remove the step", run: remove },
    { keys: "Alt+ArrowUp", does: "Move the step up", run: shift(-1) },
    { keys: "Alt+ArrowDown", does: "Move the step down", run: shift(2) },
  ]);

  const content = ({ step, place: at }: (typeof steps)[number]): JSX.Element => {
    const Icon = iconOf(step);
    const [head, clauses] = splitClauses(step.text);
    const sideOf = (event: DragEvent): Side => {
      const { top, height } = (event.currentTarget as Element).getBoundingClientRect();
      return event.clientY - top < height * (step.steps ? 0.3 : 0.5)
        ? "before"
        : step.steps
          ? "into"
          : "after";
    };
    return (
      <div
        class="node editable"
        role="treeitem"
        aria-level={depthAt(outline, at) + 1}
        aria-selected={step === chosen}
        title={[step.text, ...commentsOf(step)].join("\n")}
        draggable={!isElse(step)}
        data-drop={target.startsWith(`${at.join()} `) ? target.split(" ")[1] : undefined}
        onClick={() => setPlace(at)}
        onDragStart={(event) => {
          event.dataTransfer?.setData("application/x-jalad-step", step.text);
          setDragged(at);
        }}
        onDragEnd={() => {
          setDragged(undefined);
          setTarget("");
        }}
        onDragOver={(event) => {
          event.preventDefault();
          setTarget(`${at.join()} ${sideOf(event)}`);
        }}
        onDrop={(event) => {
          event.preventDefault();
          setTarget("");
          if (dragged) update(...moved(outline, dragged, beside(at, sideOf(event))));
        }}
      >
        <Icon size={13} aria-hidden="true" />
        <span class="clip">
          {head}
          <span class="muted">{[clauses, ...commentsOf(step)].join(" ")}</span>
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
      aria-selected={!chosen}
      onClick={() => setPlace(undefined)}
    >
      <Root size={13} />
      <b class="clip">{stored.name}</b>
      <span class="muted">v{stored.version}</span>
    </div>
  );
  const suggestions = [
    ...(words?.goals.flatMap((goal) =>
      formsOf(goal).flatMap((form) => [`achieve ${form}`, `maintain ${form}`]),
    ) ?? []),
    "build farm",
    "train worker up to 10",
    "harvest gold up to 5",
    "attack all with 10 army",
    "attack all with 12 army ferry 2 escort 2",
    "attack all with 4 warship",
    "breach",
    ...rules.spellNames().flatMap((spell) => [`cast ${spell}`, `autocast ${spell}`]),
    "build farm across choke",
    "hold with 6 army at choke",
    "move via way(50) to left_flank",
    "withdraw",
    "wait until odds > 150",
    "wait for raiders",
    "group raiders with 3 melee",
    "if enemies(flyer) >= 1",
    "else if enemies(defense) >= 1",
    "else",
    "repeat 3 times",
    "repeat until enemies(all) == 0",
    "sequence",
    "parallel",
    "queue",
  ];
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
      <IndentedTree
        label="Steps"
        focus={index + 1}
        rows={[
          { key: "", depth: 0, content: root },
          ...steps.map((one) => ({
            key: one.place.join(),
            depth: depthAt(outline, one.place),
            content: content(one),
          })),
        ]}
      />
      {problem && (
        <Banner kind="bad">
          {edit.value.split("\n")[problem.line - 1]?.trim()}: {problem.message}
        </Banner>
      )}
      <Warnings warnings={warnings} />
      <footer class="stack tight">
        {place && chosen && (
          <div class="row tight">
            <Entry
              key={chosen.text}
              label="The step"
              action="Change"
              initial={chosen.text}
              onSubmit={(line) =>
                edit.inTurn(() => updateIfSound(edit.value, reworded(outline, place, line), place))
              }
            />
            <Button label="Move up" icon={ArrowUp} bare keys="Alt+↑" onClick={shift(-1)} />
            <Button label="Move down" icon={ArrowDown} bare keys="Alt+↓" onClick={shift(2)} />
            <Button label="Remove the step" icon={Trash2} bare keys="Delete" onClick={remove} />
          </div>
        )}
        <Entry
          label="New step"
          placeholder={`A new step ${chosen ? (chosen.steps ? "in this block" : "after this one") : "at the end"}`}
          action="Add step"
          suggestions={suggestions}
          onSubmit={(line) => edit.inTurn(() => add(line))}
        />
      </footer>
    </Panel>
  );
}
