import { Target } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Words } from "../../api/calls";
import { call } from "../../api/client";
import { useCall } from "../../api/useCall";
import { Code, Editor, Verdict } from "../../editor/Editor";
import type { Annotation } from "../../model/annotation";
import { ownGoalsField, typedKey } from "../../state/draftKeys";
import { readDraft } from "../../state/drafts";
import type { Edit } from "../../state/useEdit";
import { useField, type Field } from "../../state/useField";
import { Button } from "../../ui/controls";
import { Banner, Dialog } from "../../ui/layout";

interface Props {
  edit: Edit<Annotation>;
  words?: Words;
}

/** With the labels, so that a goal that is in use cannot be taken away. */
function toCheck(goals: string, { labels }: Annotation): { goals: string; labels: string[] } {
  return { goals, labels: [...new Set(labels.flat())] };
}

export function DefineGoals(props: Props): JSX.Element {
  const { edit } = props;
  const [open, setOpen] = useState(false);
  const field = useField(edit, ownGoalsField, (goals: string) =>
    edit.inTurn(async () => {
      const { problem } = await call("annotation/check", toCheck(goals, edit.latest()));
      if (problem) throw new Error(problem.message);
      edit.set({ ...edit.latest(), goals: goals.trim() && `${goals.trim()}\n` });
    }),
  );
  // A save that they have held up shows them again.
  useEffect(() => setOpen((old) => old || field.error !== ""), [field.error]);
  return (
    <>
      <Button label="Define a goal" icon={Target} onClick={() => setOpen(true)} />
      {open && <GoalsDialog {...props} field={field} onClose={() => setOpen(false)} />}
    </>
  );
}

function GoalsDialog({
  edit,
  words,
  field,
  onClose,
}: Props & { field: Field<string>; onClose: () => void }): JSX.Element {
  const goals = field.typed ?? edit.value.goals;
  const checked = useCall("annotation/check", toCheck(goals, edit.value), {
    steady: true,
    delay: 150,
  });
  const use = async (): Promise<void> => {
    // Typing may go on meanwhile.
    if ((await field.take()) && readDraft(typedKey(edit.key, ownGoalsField)) === null) onClose();
  };
  return (
    <Dialog title="Your own goals" onClose={onClose}>
      <p class="muted">
        A goal has a name, any parameters, and the condition under which it is met. It is saved with
        this trace.
      </p>
      <div class="framed">
        <Editor
          label={ownGoalsField}
          dialect="behaviors"
          text={goals}
          words={words}
          problem={checked.fresh ? checked.data?.problem : undefined}
          hint="goal guard(towers) means count(defense) >= $towers"
          onChange={(text) => field.type(text === edit.value.goals ? null : text)}
        />
        {checked.error ? (
          <Banner kind="bad">{checked.error}</Banner>
        ) : (
          <Verdict of={checked} problem={checked.data?.problem} />
        )}
      </div>
      <details>
        <summary>The bundled goals</summary>
        <Code text={words?.goals.map((goal) => goal.text).join("") ?? ""} />
      </details>
      <div class="row">
        <span class="grow" />
        <Button label="Use these goals" primary onClick={() => void use()} />
      </div>
    </Dialog>
  );
}
