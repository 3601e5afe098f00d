import { useState } from "preact/hooks";
import { call } from "../../api/client";
import type { PlanElement, PlanOutline, PlanPart } from "../../api/reflexes";
import { printPlan } from "../../model/posh";
import { attempt } from "../../state/notices";
import type { Edit } from "../../state/useEdit";
import { useField, type Field } from "../../state/useField";

/** A part, or one of its elements. */
export interface Choice {
  part: number;
  element?: number;
}

/** The fields that were changed, of the node that was called `name`. */
export interface Typed {
  at: Choice;
  name: string;
  values: Record<string, string>;
}

/** Changes a copy of the plan, and gives the node to choose next. */
type Change = (plan: PlanOutline, elements: PlanElement[]) => Choice | void;

export function nodeAt({ parts }: PlanOutline, at: Choice): PlanPart | PlanElement | undefined {
  return at.element === undefined ? parts[at.part] : parts[at.part]?.elements[at.element];
}

export interface PlanEditing {
  choice: Choice;
  checking: boolean;
  fields: Field<Typed>;
  choose: (choice: Choice) => void;
  update: (how: Change) => void;
}

/** The edits to a plan's tree. What is typed for the chosen node comes before any other. */
export function usePlan(edit: Edit<string>): PlanEditing {
  const [wanted, setWanted] = useState<Choice>({ part: 0 });
  const [checking, setChecking] = useState(false);

  const perform = async (at: Choice, how: Change): Promise<void> => {
    const text = edit.latest();
    const { outline, problem } = await call("reflexes/check", { text });
    if (!outline) throw new Error(problem?.message);
    const part = outline.parts[at.part];
    const name = part?.name ?? "";
    const next = how(outline, part?.elements ?? []);
    const renamed: [string, string] | undefined =
      part && part.name !== name && !part.kind.endsWith("DC") ? [name, part.name] : undefined;
    const checked = await call("reflexes/check", { text: printPlan(outline), renamed });
    if (!checked.printed) throw new Error(checked.problem?.message);
    edit.replace(text, checked.printed);
    if (next) setWanted(next);
  };

  const fields = useField(edit, "Fields of the tree", ({ at, name, values }: Typed) => {
    setWanted(at);
    return edit.inTurn(() =>
      perform(at, (plan) => {
        const node = nodeAt(plan, at);
        if (node?.name !== name) throw new Error(`${name} has moved or gone; Esc sets this aside`);
        for (const [key, value] of Object.entries(values)) {
          if (/[;#]/.test(value.replace(/"(?:\\.|[^"\\])*"/g, "")))
            throw new Error("write a remark in the plan's text");
          Object.assign(node, { [key]: value.trim() });
        }
      }),
    );
  });
  const choice = fields.typed?.at ?? wanted;
  return {
    choice,
    checking: checking || fields.busy,
    fields,
    choose(next) {
      void fields.take();
      setWanted(next);
    },
    update(how) {
      const taken = fields.take();
      setChecking(true);
      attempt(() =>
        edit
          .inTurn(async () => (await taken) && perform(choice, how))
          .finally(() => setChecking(false)),
      );
    },
  };
}
