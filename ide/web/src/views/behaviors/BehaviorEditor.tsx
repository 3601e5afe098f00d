import { Undo2 } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { useRef } from "preact/hooks";
import type { Behavior } from "../../api/calls";
import { change, useCall } from "../../api/useCall";
import { Code, Editor, Verdict } from "../../editor/Editor";
import { attempt, notify } from "../../state/notices";
import { amend, route } from "../../state/route";
import { useShortcuts } from "../../state/shortcuts";
import { useEdit, type Edit } from "../../state/useEdit";
import { caseBase } from "../../state/workspace";
import { Button, Tabs } from "../../ui/controls";
import { Failed, Loading, Panel } from "../../ui/layout";
import { ConflictBanner, SaveButtons } from "../../ui/saving";
import { Places } from "./Places";
import { Record } from "./Record";
import { useBehaviorEdit } from "./useBehaviorEdit";

const template = "behavior my-army for army($size) {\n  train melee up to $size\n}\n";

const reference = `# Before the steps
require count(barracks) >= 1
alive count(worker) >= 1

# Goals
achieve have(2, barracks)
maintain economy(18)

# Orders
build farm at site(hall 3)
train worker up to 12
research melee-damage-1
harvest wood up to 4
attack all with 10 army

# Places
build farm across choke
hold with 6 army at wall behind 3
move via way(50) to left_flank

# Blocks
sequence { … }
parallel { … }
repeat until enemies(all) == 0 { … }
repeat 3 times { … }
if enemies(flyer) >= 1 { … } else { … }
group raiders with 3 melee { … }

# In a group
attack worker at enemy_mine
wait until odds > 150
wait for raiders
withdraw

# After any step
as first
after first
cue count(worker) >= 6
until count(melee) >= 8`;

function TextPanel({
  title,
  edit,
  tools,
  beside,
}: {
  title: string;
  edit: Edit<string>;
  tools: ComponentChildren;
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
        <ConflictBanner edit={edit} kept="That version stays in its history." />
        <Editor
          label="Behavior"
          dialect="behaviors"
          text={edit.value}
          onChange={edit.set}
          words={words}
          problem={checked.fresh ? problem : undefined}
        />
        <Verdict
          problem={problem}
          warnings={
            /^[^"\n]*#/m.test(edit.value)
              ? [...warnings, "a case base does not keep comments"]
              : warnings
          }
        />
      </Panel>
      {beside(sound.current)}
    </>
  );
}

const helpTabs = ["What it can say", "Places"] as const;

function Help({ text }: { text?: string }): JSX.Element {
  const tab = helpTabs.find((one) => one === route.value.params.panel) ?? helpTabs[0];
  return (
    <Panel
      name={tab}
      heading={<Tabs tabs={helpTabs} value={tab} onChange={(panel) => amend({ panel })} />}
    >
      {tab === "Places" ? (
        <Places text={text} />
      ) : (
        <div class="scroll stack padded">
          <Code text={reference} />
          <p class="muted">Ctrl+Space lists what can come next.</p>
        </div>
      )}
    </Panel>
  );
}

export function NewBehavior(): JSX.Element {
  const casebase = caseBase.value;
  const edit = useEdit(`new ${casebase}`, { value: template, base: 0 }, async ({ value }) => {
    const { saved } = await change("behaviors/save", {
      casebase,
      text: value,
      name: "",
      version: 0,
      overwrite: false,
    });
    notify(`Saved ${saved.join(", ") || "the goals"} in ${casebase}`);
    amend({ behavior: saved[0] ?? "", tab: "" });
    return 0;
  });
  return (
    <TextPanel
      title="A new behavior"
      edit={edit}
      tools={<SaveButtons edit={{ ...edit, dirty: true }} />}
      beside={(text) => <Help text={text} />}
    />
  );
}

export function StoredBehavior({ name }: { name: string }): JSX.Element {
  const { data, error, reload } = useCall("behaviors/open", { casebase: caseBase.value, name });
  if (data) return <Opened stored={data} reload={reload} />;
  return (
    <div class="rest">
      {error ? (
        <Failed title="This behavior cannot be opened" error={error} />
      ) : (
        <Loading what={`Opening ${name}`} />
      )}
    </div>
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
  // Under another name it is a new behavior, and the old one stays.
  const edit = useBehaviorEdit(
    "text",
    stored,
    reload,
    (saved) => saved[0] && !saved.includes(name) && amend({ behavior: saved[0] }),
  );
  const undo = (): void =>
    attempt(() => change("behaviors/undo", { casebase: caseBase.value, name }));
  return (
    <TextPanel
      title={name}
      edit={edit}
      tools={
        <>
          {!edit.dirty && stored.version > 1 && (
            <Button label="Undo the last change" icon={Undo2} onClick={undo} />
          )}
          <SaveButtons edit={edit} />
        </>
      }
      beside={(text) => <Record behavior={stored} onRestore={edit.set} text={text} />}
    />
  );
}
