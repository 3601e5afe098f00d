import { GraduationCap } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Learned } from "../../api/learning";
import { once } from "../../api/useCall";
import type { Annotation } from "../../model/annotation";
import { count, describeKept, sentence, stem } from "../../model/format";
import { attempt, notify } from "../../state/notices";
import { amend, go } from "../../state/route";
import type { Edit } from "../../state/useEdit";
import { caseBase, workspace } from "../../state/workspace";
import { Button } from "../../ui/controls";
import { Entry } from "../../ui/Entry";
import { Dialog } from "../../ui/layout";
import { caseBaseFile } from "../home/CaseBases";
import { RevisionReport } from "../RevisionReport";
import { Overruled } from "./Overruled";

function news({ duplicate, behaviors, merged }: Learned, casebase: string): string {
  const like = merged > 0 ? `, and ${count(merged, "episode")} for ones that it had` : "";
  return duplicate
    ? `These cases are in ${casebase} already`
    : `Added ${count(behaviors, "behavior")} to ${casebase}${like}`;
}

function announce(learned: Learned, casebase: string): void {
  const { ending, plan } = learned;
  const remarks = [
    news(learned, casebase),
    ending,
    describeKept(learned),
    plan && `its plan: ${plan.summary}`,
  ];
  notify(remarks.filter(Boolean).join("; "), { label: "Show them", run: () => go("behaviors") });
}

function Report({ learned, onClose }: { learned: Learned; onClose: () => void }): JSX.Element {
  const { demonstration, revision, ending, plan, answers, confirms, overruled } = learned;
  const remarks = [
    ...answers.map(({ remark }) => `the learner ${remark}`),
    ...confirms.map(
      (name) => `this game confirms ${name}: the enemy gave no cause, and no such answer was made`,
    ),
  ];
  return (
    <Dialog
      title={
        revision ? `Replaced what ${revision.demonstration} had taught` : `Learned ${demonstration}`
      }
      onClose={onClose}
    >
      {!revision && <p>{news(learned, caseBase.value)}.</p>}
      {ending && <p class="warn">{sentence(ending)}</p>}
      <p>{sentence(describeKept(learned))}</p>
      {plan && <p>Its plan: {plan.summary}.</p>}
      {remarks.length > 0 && (
        <div class="stack tight">
          <h4>Answers to the enemy</h4>
          <ul class="bullets">
            {remarks.map((remark) => (
              <li key={remark}>{sentence(remark)}</li>
            ))}
          </ul>
        </div>
      )}
      {revision && <RevisionReport revision={revision} />}
      <Overruled overruled={overruled} />
      <div class="row">
        <Button label="Show the behaviors" onClick={() => go("behaviors")} />
      </div>
    </Dialog>
  );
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
  // A replacement or an answer is too much for a notice, and has to stay until it is read.
  const [reported, setReported] = useState<Learned>();
  const names = workspace.value.casebases.map((entry) => entry.name);
  const learn = async (name: string): Promise<void> => {
    const casebase = caseBaseFile(name);
    if (await edit.save()) {
      const learned = await once("annotation/learn", { trace, casebase });
      amend({ casebase });
      if (learned.revision || learned.answers.length || learned.confirms.length)
        setReported(learned);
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
      {reported && <Report learned={reported} onClose={() => setReported(undefined)} />}
    </>
  );
}
