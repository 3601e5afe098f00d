import { BookPlus } from "lucide-preact";
import type { JSX } from "preact";
import { change } from "../../api/useCall";
import { clock, number } from "../../model/format";
import type { PlanNode } from "../../model/history";
import { attempt, notify } from "../../state/notices";
import { traceName } from "../../state/route";
import { caseBase } from "../../state/workspace";
import { Button } from "../../ui/controls";

const effects = {
  halt: "Halted",
  suspend: "Suspended",
  resume: "Resumed",
  execute: "Planning ended",
};

const mostShown = 6;

/** How looking ahead for a node went, and its interrupts, up to a cycle. */
export function Planning({ node, cycle }: { node: PlanNode; cycle: number }): JSX.Element | null {
  const lines = [
    ...node.thoughts.map(({ cycle: at, steps, abstractness, duration }) => ({
      at,
      text: `After ${number(steps)} steps, a plan of ${clock(duration)} that ${abstractness ? `has abstractness ${abstractness}` : "is finished"}.`,
    })),
    ...node.interrupts.map(({ cycle: at, effect, cause }) => ({
      at,
      text: `${effects[effect]}: ${cause}.`,
    })),
  ]
    .filter(({ at }) => at <= cycle)
    .sort((a, b) => a.at - b.at)
    .slice(-mostShown);
  return lines.length ? (
    <>
      <h4>Planning and interrupts</h4>
      <ul class="stack tight">
        {lines.map(({ at, text }, index) => (
          <li key={index} class="row top">
            <span class="time muted figures">{clock(at)}</span>
            <span>{text}</span>
          </li>
        ))}
      </ul>
    </>
  ) : null;
}

export function isPlanned(behavior: PlanNode): boolean {
  return behavior.used?.derived === true && behavior.text.startsWith("planned/");
}

export function KeepPlan({ behavior }: { behavior: PlanNode }): JSX.Element {
  const keep = async (): Promise<void> => {
    const casebase = caseBase.value;
    const { kept } = await change("behaviors/keep", {
      casebase,
      trace: traceName.value,
      node: behavior.id,
    });
    notify(
      kept.length
        ? `Added ${kept.join(", ")} to ${casebase}`
        : `This plan is in ${casebase} already`,
    );
  };
  return (
    <div class="row">
      <Button
        label="Keep as a case"
        icon={BookPlus}
        disabled={!caseBase.value}
        onClick={() => attempt(keep)}
      />
    </div>
  );
}
