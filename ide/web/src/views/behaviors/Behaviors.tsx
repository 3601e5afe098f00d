import { BookOpen, Database } from "lucide-preact";
import type { JSX } from "preact";
import { useCall } from "../../api/useCall";
import { newKey } from "../../state/draftKeys";
import { attempt } from "../../state/notices";
import { route } from "../../state/route";
import { useShortcuts } from "../../state/shortcuts";
import { caseBase } from "../../state/workspace";
import { Button } from "../../ui/controls";
import { Empty, Failed, Loading } from "../../ui/layout";
import { addExample, NewCaseBase } from "../home/CaseBases";
import { beginNew, StoredBehavior, Unstored } from "./BehaviorEditor";
import { GoalEditor } from "./GoalEditor";
import { List } from "./List";

export function Behaviors(): JSX.Element {
  const casebase = caseBase.value;
  if (casebase) return <Library key={casebase} casebase={casebase} />;
  return (
    <Empty
      icon={Database}
      title="No case base yet"
      actions={
        <>
          <Button primary label="Learn the bundled games" onClick={() => attempt(addExample)} />
          <NewCaseBase label="Start from nothing" />
        </>
      }
    >
      A case base holds the behaviors that the agent plays by.
    </Empty>
  );
}

function Library({ casebase }: { casebase: string }): JSX.Element {
  const { data, error } = useCall("behaviors", { casebase });
  const { behavior, goal, tab, draft } = route.value.params;
  const create = (): void => beginNew();
  useShortcuts([{ keys: "N", does: "A new behavior", run: create }]);
  if (!data)
    return error ? (
      <Failed title="This case base cannot be opened" error={error} />
    ) : (
      <Loading what={`Opening ${casebase}`} />
    );
  const name = tab === "new" || goal ? undefined : (behavior ?? data.behaviors[0]?.name);
  const listed = data.behaviors.some((entry) => entry.name === name);
  return (
    <div class="panels behaviors">
      <List casebase={casebase} library={data} chosen={name} onCreate={create} />
      {tab === "new" ? (
        <Unstored key={draft} draftKey={newKey(casebase, draft)} />
      ) : goal ? (
        <GoalEditor key={goal} name={goal} />
      ) : name ? (
        <StoredBehavior key={name} name={name} listed={listed} />
      ) : (
        <div class="rest">
          <Empty
            icon={BookOpen}
            title="No behaviors yet"
            actions={<Button primary label="Write one" onClick={create} />}
          >
            Learn some from a demonstration, or write one as text.
          </Empty>
        </div>
      )}
    </div>
  );
}
