import { Database, Plus } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { change } from "../../api/useCall";
import { count, sentence } from "../../model/format";
import { attempt } from "../../state/notices";
import { amend, link } from "../../state/route";
import { workspace } from "../../state/workspace";
import { Button, Field, Select } from "../../ui/controls";
import { Entry } from "../../ui/Entry";
import { Dialog, Empty, Panel } from "../../ui/layout";

export async function addExample(): Promise<void> {
  amend(await change("workspace/example", {}));
}

export function caseBaseFile(name: string): string {
  return /\.db$/i.test(name) ? name : `${name}.db`;
}

export function CaseBases(): JSX.Element {
  const { casebases } = workspace.value;
  return (
    <Panel name="Case bases" tools={<NewCaseBase />}>
      {casebases.length === 0 ? (
        <Empty
          icon={Database}
          title="No case bases yet"
          actions={<Button label="Learn the bundled games" onClick={() => attempt(addExample)} />}
        />
      ) : (
        <ul class="scroll rows">
          {casebases.map(({ name, behaviors = 0, shortcomings = [], error }) => (
            <li key={name}>
              <div class="row">
                <a class="grow clip" href={link("behaviors", { casebase: name })}>
                  {name}
                </a>
                {!error && <span class="muted nowrap">{count(behaviors, "behavior")}</span>}
              </div>
              {error && <p class="bad">{sentence(error)}</p>}
              {shortcomings.length > 0 && (
                <p class="warn" title={shortcomings.map(sentence).join(" ")}>
                  Cannot yet play a whole game
                </p>
              )}
            </li>
          ))}
        </ul>
      )}
    </Panel>
  );
}

export function NewCaseBase({ label = "New" }: { label?: string }): JSX.Element {
  const [open, setOpen] = useState(false);
  const [source, setSource] = useState("");
  const create = async (name: string): Promise<void> => {
    await change("casebases/create", { casebase: caseBaseFile(name), copy_of: source });
    amend({ casebase: caseBaseFile(name), behavior: "" });
    setOpen(false);
  };
  const sources = workspace.value.casebases.map(({ name }) => [name, `a copy of ${name}`] as const);
  return (
    <>
      <Button label={label} icon={Plus} onClick={() => setOpen(true)} />
      {open && (
        <Dialog title="New case base" onClose={() => setOpen(false)}>
          <Entry label="Name" action="Create" onSubmit={create} />
          <Field label="Start with">
            <Select value={source} choices={[["", "nothing"], ...sources]} onChange={setSource} />
          </Field>
        </Dialog>
      )}
    </>
  );
}
