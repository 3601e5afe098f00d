import { Copy, PencilLine, Trash2, Undo2 } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import type { Behavior } from "../../api/behaviors";
import { change, useCall } from "../../api/useCall";
import { Editor, Verdict } from "../../editor/Editor";
import { behaviorKey, newKey } from "../../state/draftKeys";
import { moveDraft, moveTyped, readDraft, writeDraft } from "../../state/drafts";
import { attempt, notify } from "../../state/notices";
import { amend, traceName } from "../../state/route";
import { useShortcuts } from "../../state/shortcuts";
import { offerUndo } from "../../state/trash";
import { useEdit, type Edit } from "../../state/useEdit";
import { caseBase } from "../../state/workspace";
import { Button } from "../../ui/controls";
import { Entry } from "../../ui/Entry";
import { Banner, Dialog, Panel, Unopened } from "../../ui/layout";
import { ConflictBanner, SaveButtons } from "../../ui/saving";
import { Help } from "./Help";
import { Record } from "./Record";
import { clearNames, useBehaviorEdit } from "./useBehaviorEdit";

/** What of the address says which text is open. */
export const nothingOpen = { behavior: "", goal: "", tab: "", draft: "" };

/** Opens a text of its own, which no other tab has. */
export function beginNew(text?: string): void {
  const draft = crypto.randomUUID().slice(0, 6);
  if (text) writeDraft(newKey(caseBase.value, draft), { value: text, base: 0 });
  amend({ ...nothingOpen, tab: "new", draft });
}

const template = "behavior my-army for army($size) {\n  train melee up to $size\n}\n";

function TextPanel({
  title,
  edit,
  tools,
  note,
  beside,
}: {
  title: string;
  edit: Edit<string>;
  tools: ComponentChildren;
  note?: string;
  /** The next panel, which is given the last text that had no errors. */
  beside: (sound?: string) => ComponentChildren;
}): JSX.Element {
  const casebase = caseBase.value;
  const checked = useCall("behaviors/check", { casebase, text: edit.value }, { delay: 150 });
  const words = useCall("words", { casebase }).data;
  const { problem, warnings = [] } = checked.data ?? {};
  const sound = useRef<string>();
  if (checked.fresh && checked.data && !problem) sound.current = edit.value;
  useShortcuts([{ keys: "Ctrl+S", does: "Save the behavior", run: () => void edit.save() }]);
  return (
    <>
      <Panel name="Editor" heading={<h2 class="clip">{title}</h2>} tools={tools}>
        {note && <Banner kind="warn">{note}</Banner>}
        <ConflictBanner edit={edit} kept="That version stays in its history." />
        <Editor
          label="Behavior"
          dialect="behaviors"
          text={edit.value}
          onChange={edit.set}
          words={words}
          problem={checked.fresh ? problem : undefined}
        />
        <Verdict of={checked} problem={problem} warnings={warnings} />
      </Panel>
      {beside(sound.current)}
    </>
  );
}

/** A draft that no stored behavior stands behind: a new one, or the edit of one that is `gone`. */
export function Unstored({ draftKey, gone }: { draftKey: string; gone?: string }): JSX.Element {
  const casebase = caseBase.value;
  const edit = useEdit(draftKey, { value: template, base: 0 }, async ({ value }) => {
    const { saved } = await change("behaviors/save", {
      casebase,
      text: value,
      name: "",
      version: 0,
      overwrite: false,
    });
    notify(`Saved ${saved.join(", ") || "the goals"} in ${casebase}`);
    clearNames(
      casebase,
      saved.filter((name) => name !== gone),
    );
    amend({ ...nothingOpen, behavior: saved[0] ?? "" });
    return 0;
  });
  return (
    <TextPanel
      title={gone ?? "A new behavior"}
      note={gone && `${gone} has been removed or renamed. Saving your edit makes it anew.`}
      edit={edit}
      tools={<SaveButtons edit={{ ...edit, dirty: true }} />}
      beside={(text) => <Help text={text} />}
    />
  );
}

export function StoredBehavior({ name, listed }: { name: string; listed: boolean }): JSX.Element {
  const casebase = caseBase.value;
  const key = behaviorKey(casebase, name);
  // A link from a game has the name of that time.
  const trace = listed || readDraft(key) !== null ? undefined : traceName.value;
  const { data, error, reload } = useCall("behaviors/open", { casebase, name, trace });
  // Either answer alone can be out of date.
  const gone = !listed && error !== undefined;
  if (gone && readDraft(key) !== null) return <Unstored draftKey={key} gone={name} />;
  if (data && !gone) return <Opened stored={data} reload={reload} />;
  return <Unopened kind="behavior" name={name} error={error} />;
}

function named(text: string, name: string, to: string): string {
  return text.replace(/#.*|\b(behaviou?r\s+)([^\s#]+)/gi, (all, start: string, found?: string) =>
    found === name ? start + to : all,
  );
}

function Opened({
  stored,
  reload,
}: {
  stored: Behavior;
  reload: () => Promise<Behavior>;
}): JSX.Element {
  const { name } = stored;
  const edit = useBehaviorEdit(stored, reload);
  const [renaming, setRenaming] = useState(false);
  const about = { casebase: caseBase.value, name, version: stored.version };
  const undo = async (): Promise<void> => {
    await change("behaviors/undo", about);
    notify(`Undid version ${about.version} of ${name}, which stays in its history`);
  };
  const rename = async (to: string): Promise<void> => {
    if (to !== name) {
      await change("behaviors/rename", { ...about, to });
      // An unsaved edit goes along, or saving it would bring the old name back.
      if (edit.dirty) edit.set(named(edit.latest(), name, to));
      clearNames(about.casebase, [to]);
      moveDraft(edit.key, behaviorKey(about.casebase, to));
      moveTyped(edit.key, behaviorKey(about.casebase, to));
      amend({ behavior: to });
    }
    setRenaming(false);
  };
  const remove = async (): Promise<void> => {
    const { kept } = await change("behaviors/remove", about);
    if (!edit.dirty) amend(nothingOpen);
    offerUndo(name, kept, () => amend({ ...nothingOpen, behavior: name }));
  };
  return (
    <TextPanel
      title={name}
      edit={edit}
      tools={
        <>
          {!edit.dirty && stored.undoable && (
            <Button label="Undo the last change" icon={Undo2} onClick={() => attempt(undo)} />
          )}
          <Button label="Rename" icon={PencilLine} bare onClick={() => setRenaming(true)} />
          <Button
            label="Make a copy"
            icon={Copy}
            bare
            onClick={() => beginNew(named(edit.value, name, `${name}-copy`))}
          />
          <Button label="Delete the behavior" icon={Trash2} bare onClick={() => attempt(remove)} />
          {renaming && (
            <Dialog title={`Rename ${name}`} onClose={() => setRenaming(false)}>
              <p class="muted">It keeps its versions, episodes and record.</p>
              <Entry label="New name" action="Rename" initial={name} onSubmit={rename} />
            </Dialog>
          )}
          <SaveButtons edit={edit} />
        </>
      }
      beside={(text) => <Record behavior={stored} onRestore={edit.startFrom} text={text} />}
    />
  );
}
