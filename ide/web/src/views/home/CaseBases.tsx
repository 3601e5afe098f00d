import { Database, Download, LifeBuoy, Plus, Trash2 } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { call } from "../../api/client";
import { change, once } from "../../api/useCall";
import { count, sentence } from "../../model/format";
import { attempt, notify } from "../../state/notices";
import { amend, link, route } from "../../state/route";
import { offerUndo } from "../../state/trash";
import { workspace } from "../../state/workspace";
import { Button, Field, Select } from "../../ui/controls";
import { download } from "../../ui/download";
import { Entry } from "../../ui/Entry";
import { Dialog, Empty, Panel } from "../../ui/layout";
import { Compile } from "./Compile";

export async function addExample(): Promise<void> {
  amend(await once("workspace/example", {}));
}

export function caseBaseFile(name: string): string {
  return /\.db$/i.test(name) ? name : `${name}.db`;
}

async function remove(casebase: string): Promise<void> {
  const { kept } = await change("casebases/remove", { casebase });
  if (route.value.params.casebase === casebase) amend({ casebase: "" });
  offerUndo(casebase, kept, (name) => amend({ casebase: name }));
}

async function exportText(casebase: string): Promise<void> {
  const { text } = await call("casebases/export", { casebase });
  download(casebase.replace(/^.*\/|\.db$/gi, "") + ".jalad", text);
}

async function salvage(damaged: string): Promise<void> {
  const {
    casebase,
    behaviors,
    losses = [],
    remains = [],
  } = await once("casebases/salvage", { casebase: damaged });
  amend({ casebase });
  notify(
    `Saved ${count(behaviors, "behavior")} in ${casebase}`,
    losses.length > 0
      ? {
          label: "Get the list of losses",
          run: () => download("losses.txt", [...losses, ...remains].join("\n")),
        }
      : undefined,
  );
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
        <ul class="scroll rows case-bases">
          {casebases.map(({ name, behaviors = 0, shortcomings = [], error }) => (
            <li key={name}>
              <div class="row tight">
                <a class="grow clip" href={link("behaviors", { casebase: name })}>
                  {name}
                </a>
                {!error && <span class="muted nowrap">{count(behaviors, "behavior")}</span>}
                {error ? (
                  <Button
                    label="Salvage"
                    icon={LifeBuoy}
                    hint="Save what is whole of it in a new case base"
                    onClick={() => attempt(() => salvage(name))}
                  />
                ) : (
                  <Button
                    label={`Export ${name} as text`}
                    icon={Download}
                    bare
                    onClick={() => attempt(() => exportText(name))}
                  />
                )}
                {!error && <Compile casebase={name} />}
                <Button
                  label={`Delete ${name}`}
                  icon={Trash2}
                  bare
                  onClick={() => attempt(() => remove(name))}
                />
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
