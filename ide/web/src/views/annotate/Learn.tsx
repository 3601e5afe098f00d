import { GraduationCap } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Learned } from "../../api/calls";
import { change } from "../../api/useCall";
import type { Annotation } from "../../model/annotation";
import { count, sentence, stem } from "../../model/format";
import { attempt, notify } from "../../state/notices";
import { amend, go } from "../../state/route";
import type { Edit } from "../../state/useEdit";
import { workspace } from "../../state/workspace";
import { Button } from "../../ui/controls";
import { Entry } from "../../ui/Entry";
import { Dialog } from "../../ui/layout";
import { caseBaseFile } from "../home/CaseBases";
import { RevisionReport } from "../RevisionReport";
import { Overruled } from "./Overruled";

function announce(learned: Learned, casebase: string): void {
  const { duplicate, behaviors, merged, ending, plan } = learned;
  const like = merged > 0 ? `, and ${count(merged, "episode")} for ones that it had` : "";
  const news = duplicate
    ? `These cases are in ${casebase} already`
    : `Added ${count(behaviors, "behavior")} to ${casebase}${like}`;
  const remarks = [news, ending, plan && `its plan: ${plan.summary}`].filter(Boolean);
  notify(remarks.join("; "), { label: "Show them", run: () => go("behaviors") });
}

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
  // What a replacement changed is too much for a notice, and has to stay until it is read.
  const [replaced, setReplaced] = useState<Learned>();
  const names = workspace.value.casebases.map((entry) => entry.name);
  const learn = async (name: string): Promise<void> => {
    const casebase = caseBaseFile(name);
    if (await edit.save()) {
      const learned = await change("annotation/learn", { trace, casebase });
      amend({ casebase });
      if (learned.revision) setReplaced(learned);
      else announce(learned, casebase);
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
            game shows. One that has learned this game before forgets what it taught then.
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
      {replaced?.revision && (
        <Dialog
          title={`Replaced what ${replaced.revision.demonstration} had taught`}
          onClose={() => setReplaced(undefined)}
        >
          {replaced.ending && <p class="warn">{sentence(replaced.ending)}</p>}
          {replaced.plan && <p>Its plan: {replaced.plan.summary}.</p>}
          <RevisionReport revision={replaced.revision} />
          <Overruled overruled={replaced.overruled} />
          <div class="row">
            <Button label="Show the behaviors" onClick={() => go("behaviors")} />
          </div>
        </Dialog>
      )}
    </>
  );
}
