import { GraduationCap } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { change } from "../../api/useCall";
import type { Annotation } from "../../model/annotation";
import { count, stem } from "../../model/format";
import { attempt, notify } from "../../state/notices";
import { amend, go } from "../../state/route";
import type { Edit } from "../../state/useEdit";
import { workspace } from "../../state/workspace";
import { Button } from "../../ui/controls";
import { Entry } from "../../ui/Entry";
import { Dialog } from "../../ui/layout";
import { caseBaseFile } from "../home/CaseBases";

export function Learn({
  trace,
  edit,
  disabled,
}: {
  trace: string;
  edit: Edit<Annotation>;
  disabled: boolean;
}): JSX.Element {
  const [open, setOpen] = useState(false);
  const names = workspace.value.casebases.map((entry) => entry.name);
  const learn = async (name: string): Promise<void> => {
    const casebase = caseBaseFile(name);
    if (await edit.save()) {
      const { duplicate, behaviors, merged } = await change("annotation/learn", {
        trace,
        casebase,
      });
      amend({ casebase });
      const like = merged > 0 ? `, and ${count(merged, "episode")} for ones that it had` : "";
      notify(
        duplicate
          ? `These cases are in ${casebase} already`
          : `Added ${count(behaviors, "behavior")} to ${casebase}${like}`,
        { label: "Show them", run: () => go("behaviors") },
      );
    }
    setOpen(false);
  };
  return (
    <>
      <Button
        label="Learn"
        icon={GraduationCap}
        primary
        disabled={disabled}
        onClick={() => setOpen(true)}
      />
      {open && (
        <Dialog title="Learn these cases" onClose={() => setOpen(false)}>
          <p class="muted">
            This saves the labels, and adds the cases to a case base. A new one plays only what this
            game shows.
          </p>
          <Entry
            label="Into the case base"
            action="Learn"
            initial={`${stem(trace)}.db`}
            onSubmit={learn}
          />
          {names.length > 0 && (
            <div class="row wrap">
              <span class="muted">Or add them to</span>
              {names.map((name) => (
                <Button key={name} label={name} onClick={() => attempt(() => learn(name))} />
              ))}
            </div>
          )}
        </Dialog>
      )}
    </>
  );
}
