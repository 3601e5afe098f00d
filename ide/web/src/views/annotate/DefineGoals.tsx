import { Target } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Words } from "../../api/calls";
import { call } from "../../api/client";
import { useCall } from "../../api/useCall";
import { Code, Editor, Verdict } from "../../editor/Editor";
import type { Annotation } from "../../model/annotation";
import { readDraft, traceKey, writeDraft } from "../../state/drafts";
import type { Edit } from "../../state/useEdit";
import { Button } from "../../ui/controls";
import { Banner, Dialog } from "../../ui/layout";

interface Props {
  trace: string;
  edit: Edit<Annotation>;
  words?: Words;
}

export function DefineGoals(props: Props): JSX.Element {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button label="Define a goal" icon={Target} onClick={() => setOpen(true)} />
      {open && <GoalsDialog {...props} onClose={() => setOpen(false)} />}
    </>
  );
}

function GoalsDialog({
  trace,
  edit,
  words,
  onClose,
}: Props & { onClose: () => void }): JSX.Element {
  const key = traceKey("goals", trace);
  const goals = readDraft<string>(key) ?? edit.value.goals;
  // With the labels, so that a goal that is in use cannot be taken away.
  const given = { goals, labels: [...new Set(edit.value.labels.flat())] };
  const checked = useCall("annotation/check", given, { steady: true, delay: 150 });
  const use = async (): Promise<void> => {
    if ((await call("annotation/check", given)).problem) return;
    edit.set({ ...edit.latest(), goals: goals.trim() && `${goals.trim()}\n` });
    if ((readDraft(key) ?? goals) !== goals) return; // Typing has gone on meanwhile.
    writeDraft(key, null);
    onClose();
  };
  return (
    <Dialog title="Your own goals" onClose={onClose}>
      <p class="muted">
        A goal has a name, any parameters, and the condition under which it is met. It is saved with
        this trace.
      </p>
      <div class="framed">
        <Editor
          label="Goal definitions"
          dialect="behaviors"
          text={goals}
          words={words}
          problem={checked.fresh ? checked.data?.problem : undefined}
          hint="goal guard(towers) means count(defense) >= $towers"
          onChange={(text) => writeDraft(key, text)}
        />
        {checked.error ? (
          <Banner kind="bad">{checked.error}</Banner>
        ) : (
          <Verdict problem={checked.data?.problem} />
        )}
      </div>
      <details>
        <summary>The bundled goals</summary>
        <Code text={words?.goals.map((goal) => goal.text).join("") ?? ""} />
      </details>
      <div class="row">
        <span class="grow" />
        <Button
          label="Use these goals"
          primary
          onClick={() => void edit.inTurn(use).catch(() => undefined)}
        />
      </div>
    </Dialog>
  );
}
