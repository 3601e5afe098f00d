import { FileCode } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { call } from "../../api/client";
import { useCall } from "../../api/useCall";
import { Button, Field, Select } from "../../ui/controls";
import { download } from "../../ui/download";
import { Entry } from "../../ui/Entry";
import { Dialog } from "../../ui/layout";

function Form({ casebase }: { casebase: string }): JSX.Element {
  const [plan, setPlan] = useState("");
  const [saved, setSaved] = useState<{ file: string; plans: string; left_out: string[] }>();
  const plans = (useCall("behaviors", { casebase }).data?.behaviors ?? [])
    .filter(({ goal }) => goal === "win")
    .map(({ name }) => [name, name] as const);
  const save = async (name: string): Promise<void> => {
    const { text, ...script } = await call("casebases/compile", { casebase, name, plan });
    const file = `${name}.lua`;
    download(file, text);
    setSaved({ file, ...script });
  };
  return (
    <>
      <p class="muted">The AI needs a name for the game’s menu.</p>
      <Entry
        label="Name in the game's menu"
        action="Save"
        initial={casebase.replace(/^.*\/|\.db$/gi, "")}
        onSubmit={save}
      />
      <Field label="Plan">
        <Select
          value={plan}
          choices={[["", "the best by its evidence"], ...plans]}
          onChange={setPlan}
        />
      </Field>
      {saved && (
        <div role="status">
          <p>
            Saved {saved.file}, which plays {saved.plans}. Put it in{" "}
            <code>wc2/scripts/lists/mods</code> in Wargus’s user folder, and choose it under Load
            Mod. Left out:
          </p>
          <ul class="left-out">
            {saved.left_out.map((line) => (
              <li key={line}>{line}</li>
            ))}
          </ul>
        </div>
      )}
    </>
  );
}

/** Saves a case base's plan as an AI script for plain Wargus. */
export function Compile({ casebase }: { casebase: string }): JSX.Element {
  const [open, setOpen] = useState(false);
  const title = `Compile ${casebase} for plain Wargus`;
  return (
    <>
      <Button label={title} icon={FileCode} bare onClick={() => setOpen(true)} />
      {open && (
        <Dialog title={title} onClose={() => setOpen(false)}>
          <Form casebase={casebase} />
        </Dialog>
      )}
    </>
  );
}
