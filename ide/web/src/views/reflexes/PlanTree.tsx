import {
  ArrowDown,
  ArrowUp,
  Columns3,
  ListOrdered,
  Plus,
  Target,
  Trash2,
  Zap,
} from "lucide-preact";
import type { JSX } from "preact";
import type { PlanElement, PlanOutline, PlanPart } from "../../api/reflexes";
import { handOn, takeOut } from "../../model/posh";
import { useShortcuts } from "../../state/shortcuts";
import type { Edit } from "../../state/useEdit";
import { Button, Field, submitting } from "../../ui/controls";
import { IndentedTree, type TreeRow } from "../../ui/IndentedTree";
import { usePlan, type Choice, type PlanEditing } from "./usePlan";

interface Props {
  outline: PlanOutline;
  acts: string[];
  /** Whether the outline is that of the present text. */
  fresh: boolean;
  /** The drives that are firing at the playhead. */
  active: string[];
  edit: Edit<string>;
}

type Fields = [key: string, label: string, hint: string][];

/** In the order of an outline, after the drive collection. */
const kinds = ["C", "AP", "AD"];

const blankElement: PlanElement = {
  name: "new",
  trigger: "",
  action: "succeed",
  limit: "",
  comment: "",
  tied: false,
};

function isRoot(part: PlanPart): boolean {
  return part.kind.endsWith("DC");
}

function fieldsOf(part: PlanPart, element?: PlanElement): Fields {
  const name: Fields[0] = ["name", "Name", ""];
  if (element)
    return [
      name,
      ["trigger", "Trigger", "(idle-worker 0 >)"],
      ["action", "Action", ""],
      isRoot(part) ? ["limit", "Frequency", "(seconds 2)"] : ["limit", "Tries", "3"],
    ];
  const senses: Fields[0] =
    part.kind === "AP"
      ? ["senses", "Steps", "flee (idle-army) answer"]
      : ["senses", "Goal", "(enemies-threat 0 ==)"];
  if (isRoot(part)) return [name, senses];
  const last: Fields[0] =
    part.kind === "AD" ? ["action", "Action", ""] : ["time", "Time limit", "(seconds 10)"];
  return [name, ["variables", "Variables", '$size=3, $who="all"'], senses, last];
}

function summaryOf({ kind, variables, senses, action }: PlanPart): string {
  return [kind, variables && `vars(${variables})`, senses, action && `→ ${action}`]
    .filter(Boolean)
    .join(" ");
}

/** A POSH plan's parts with their elements, in order of priority. */
export function PlanTree({ outline, acts, fresh, active, edit }: Props): JSX.Element {
  const { choice, checking, fields, choose, update: change } = usePlan(edit);
  const ready = fresh && !checking;
  const part = outline.parts[choice.part];
  const element = part?.elements[choice.element ?? -1];

  const update = (how: Parameters<PlanEditing["update"]>[0]) => (): void => {
    if (ready) change(how);
  };
  const at = choice.element ?? -1;
  const addPart = (kind: string): (() => void) =>
    update(({ parts }) => {
      const index =
        parts.findLastIndex((one) => kinds.indexOf(one.kind) <= kinds.indexOf(kind)) + 1;
      parts.splice(index, 0, {
        kind,
        name: `new-${parts.length}`,
        variables: "",
        time: "",
        action: kind === "AD" ? "succeed" : "",
        senses: kind === "AP" ? "succeed" : "",
        comment: "",
        elements: [],
      });
      return { part: index };
    });
  const addElement = update((_, elements) => {
    elements.splice(at + 1, 0, {
      ...blankElement,
      limit: part && isRoot(part) ? "(seconds 1)" : "",
    });
    return { ...choice, element: at + 1 };
  });
  const remove = update(({ parts, end }, elements) => {
    const after = (index: number): Pick<PlanPart, "remarks"> => parts[index] ?? { remarks: end };
    if (element) handOn(takeOut(elements, at), elements[at] ?? after(choice.part + 1));
    else if (part && !isRoot(part))
      handOn([...parts.splice(choice.part, 1), ...elements], after(choice.part));
    return { part: element ? choice.part : 0 };
  });
  const shift = (by: number): (() => void) =>
    update((_, elements) => {
      if (!element || !elements[at + by]) return choice;
      elements.splice(at + by, 0, ...takeOut(elements, at).map((one) => ({ ...one, tied: false })));
      return { ...choice, element: at + by };
    });
  const toggleTie = update(
    (_, elements) => void Object.assign(elements[at] ?? {}, { tied: !element?.tied }),
  );

  const places = outline.parts.flatMap((one, index): Choice[] => [
    { part: index },
    ...one.elements.map((_, inner) => ({ part: index, element: inner })),
  ]);
  const focus = places.findIndex(
    (place) => place.part === choice.part && place.element === choice.element,
  );
  useShortcuts([
    { keys: "ArrowDown", does: "The next node", run: () => choose(places[focus + 1] ?? choice) },
    { keys: "ArrowUp", does: "The node before", run: () => choose(places[focus - 1] ?? choice) },
    { keys: "Alt+ArrowUp", does: "Raise its priority", run: shift(-1) },
    { keys: "Alt+ArrowDown", does: "Lower its priority", run: shift(1) },
    { keys: "Delete", does: "Remove it", run: remove },
  ]);

  const rows = places.flatMap((place, index): TreeRow[] => {
    const owner = outline.parts[place.part];
    if (!owner) return [];
    const inner = owner.elements[place.element ?? -1];
    const Icon = inner ? (inner.tied ? Columns3 : Zap) : owner.kind === "AP" ? ListOrdered : Target;
    const content = (
      <div
        class="node"
        role="treeitem"
        aria-level={inner ? 2 : 1}
        aria-selected={index === focus}
        title={(inner ?? owner).comment}
        onClick={() => choose(place)}
        data-status={inner && isRoot(owner) && active.includes(inner.name) ? "running" : "idle"}
      >
        <Icon size={13} aria-hidden="true" />
        <b class="nowrap">{(inner ?? owner).name}</b>{" "}
        <span class="clip muted">
          {inner ? `${inner.trigger} → ${inner.action} ${inner.limit}` : summaryOf(owner)}
        </span>
      </div>
    );
    return [{ key: index, depth: inner ? 1 : 0, content }];
  });

  const node = element ?? part;
  const values: Record<string, unknown> = { ...node };
  const type = (key: string, value: string): void => {
    const typed = { ...fields.typed?.values, [key]: value };
    const changed = Object.entries(typed).some(([one, text]) => text !== values[one]);
    const name = fields.typed?.name ?? node?.name ?? "";
    fields.type(changed ? { at: choice, name, values: typed } : null);
  };
  return (
    <>
      <IndentedTree label="Plan" rows={rows} focus={focus} />
      <footer class="stack tight">
        {part && (
          <form
            class="row fields"
            onSubmit={submitting(() => void fields.take())}
            onKeyDown={(event) => event.key === "Escape" && fields.cancel()}
          >
            {fieldsOf(part, element).map(([key, label, hint]) => (
              <Field key={key} label={label}>
                <input
                  name={key}
                  value={fields.typed?.values[key] ?? String(values[key])}
                  onInput={(event) => type(key, event.currentTarget.value)}
                  readOnly={!ready}
                  placeholder={hint}
                  list={key === "action" ? "actions" : undefined}
                  autocomplete="off"
                  spellcheck={false}
                />
              </Field>
            ))}
            <datalist id="actions">
              {[...acts, ...outline.parts.filter((one) => !isRoot(one)).map((one) => one.name)].map(
                (name) => (
                  <option key={name} value={name} />
                ),
              )}
            </datalist>
            <Button label="Change" disabled={!ready} />
          </form>
        )}
        {fields.error && (
          <p class="bad" role="alert">
            {fields.error}
          </p>
        )}
        <div class="row tight">
          <Button
            label={part && isRoot(part) ? "Drive" : "Element"}
            icon={Plus}
            disabled={!ready || !part || !(isRoot(part) || part.kind === "C")}
            onClick={addElement}
          />
          <Button label="Competence" icon={Plus} disabled={!ready} onClick={addPart("C")} />
          <Button label="Action pattern" icon={Plus} disabled={!ready} onClick={addPart("AP")} />
          <Button label="Adoption" icon={Plus} disabled={!ready} onClick={addPart("AD")} />
          <span class="grow" />
          <Button
            label="The same priority as the one above"
            icon={Columns3}
            bare
            pressed={element?.tied}
            disabled={!ready || at < 1}
            onClick={toggleTie}
          />
          <Button
            label="Raise its priority"
            repeats
            icon={ArrowUp}
            bare
            keys="Alt+↑"
            disabled={!ready || !element}
            onClick={shift(-1)}
          />
          <Button
            label="Lower its priority"
            repeats
            icon={ArrowDown}
            bare
            keys="Alt+↓"
            disabled={!ready || !element}
            onClick={shift(1)}
          />
          <Button
            label="Remove"
            icon={Trash2}
            bare
            keys="Delete"
            disabled={!ready || !part || (isRoot(part) && !element)}
            onClick={remove}
          />
        </div>
      </footer>
    </>
  );
}
