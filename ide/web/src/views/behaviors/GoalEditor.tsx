import { Trash2 } from "lucide-preact";
import type { JSX } from "preact";
import type { Answer } from "../../api/calls";
import { change, useCall } from "../../api/useCall";
import { Code, Editor, Verdict } from "../../editor/Editor";
import { goalKey } from "../../state/draftKeys";
import { offerBack, setAside } from "../../state/drafts";
import { attempt, notify } from "../../state/notices";
import { amend, link } from "../../state/route";
import { useShortcuts } from "../../state/shortcuts";
import { useEdit } from "../../state/useEdit";
import { caseBase } from "../../state/workspace";
import { Button } from "../../ui/controls";
import { Banner, Panel, Unopened } from "../../ui/layout";
import { ConflictBanner, SaveButtons } from "../../ui/saving";

type Stored = Answer<"goals/open">;

/** One of a case base's own goals. */
export function GoalEditor({ name }: { name: string }): JSX.Element {
  const { data, error, reload } = useCall("goals/open", { casebase: caseBase.value, name });
  if (data) return <Opened name={name} stored={data} reload={reload} />;
  return <Unopened kind="goal" name={name} error={error} />;
}

function Opened({
  name,
  stored,
  reload,
}: {
  name: string;
  stored: Stored;
  reload: () => Promise<Stored>;
}): JSX.Element {
  const casebase = caseBase.value;
  const key = goalKey(casebase, name);
  // A goal has no versions, so what a save or a deletion replaces is set aside.
  const edit = useEdit(
    key,
    { value: stored.text, base: stored.revision },
    async ({ value, base }, overwrite) => {
      const { saved, replaced } = await change("goals/save", {
        casebase,
        name,
        text: value,
        revision: base,
        overwrite,
      });
      const { revision, text } = await reload();
      if (replaced && replaced !== text) setAside(key, { value: replaced, base: revision });
      notify(
        replaced === text ? `Nothing has changed in ${name}` : `Saved the goal ${saved.join(", ")}`,
      );
      if (!saved.includes(name)) amend({ goal: saved[0] });
      return revision;
    },
  );
  const remove = async (): Promise<void> => {
    await change("goals/remove", { casebase, name, revision: stored.revision });
    offerBack(`Deleted the goal ${name}`, [setAside(key, { value: stored.text, base: "" })]);
  };
  const checked = useCall("goals/check", edit.value ? { casebase, name, text: edit.value } : null, {
    delay: 150,
  });
  const words = useCall("words", { casebase }).data;
  useShortcuts([{ keys: "Ctrl+S", does: "Save the goal", run: () => void edit.save() }]);
  const { users } = stored;
  return (
    <>
      <Panel
        name="Editor"
        heading={<h2 class="clip">The goal {name}</h2>}
        tools={
          <>
            <Button
              label="Delete the goal"
              icon={Trash2}
              bare
              hint={users.length > 0 ? "It can be deleted once no behavior uses it" : undefined}
              disabled={!stored.text || users.length > 0}
              onClick={() => attempt(remove)}
            />
            <SaveButtons edit={edit} />
          </>
        }
      >
        {!stored.text && (
          <Banner kind="warn">{casebase} has no such goal. Saving a definition makes it.</Banner>
        )}
        <ConflictBanner edit={edit} kept="If you save yours, the other is set aside in Drafts." />
        <Editor
          label="Goal"
          dialect="behaviors"
          text={edit.value}
          onChange={edit.set}
          words={words}
          problem={checked.fresh ? checked.data?.problem : undefined}
        />
        {edit.value && <Verdict of={checked} problem={checked.data?.problem} />}
      </Panel>
      <Panel name="Used by">
        <div class="scroll stack padded">
          {users.length === 0 && <p class="muted">No behavior uses it.</p>}
          <ul>
            {users.map((behavior) => (
              <li key={behavior}>
                <a href={link("behaviors", { casebase, behavior })}>{behavior}</a>
              </li>
            ))}
          </ul>
          <details>
            <summary>All goals, with the bundled ones</summary>
            <Code text={words?.goals.map((goal) => goal.text).join("") ?? ""} />
          </details>
        </div>
      </Panel>
    </>
  );
}
