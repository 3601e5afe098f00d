import { BookOpen, Database, FlaskConical, Plus } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Answer, BehaviorEntry } from "../../api/calls";
import { change, useCall } from "../../api/useCall";
import { count, percent, sentence } from "../../model/format";
import { behaviorForms, behaviorKey, readDraft } from "../../state/drafts";
import { attempt, notify } from "../../state/notices";
import { amend, route } from "../../state/route";
import { useShortcuts } from "../../state/shortcuts";
import { caseBase } from "../../state/workspace";
import { Button, Switch } from "../../ui/controls";
import { Empty, Failed, Loading, Panel } from "../../ui/layout";
import { addExample, NewCaseBase } from "../home/CaseBases";
import { NewBehavior, StoredBehavior } from "./BehaviorEditor";
import { Forget } from "./Forget";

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
  const { behavior, tab } = route.value.params;
  const create = (): void => amend({ tab: "new", behavior: "" });
  useShortcuts([{ keys: "N", does: "A new behavior", run: create }]);
  if (!data)
    return error ? (
      <Failed title="This case base cannot be opened" error={error} />
    ) : (
      <Loading what={`Opening ${casebase}`} />
    );
  const name = tab === "new" ? undefined : (behavior ?? data.behaviors[0]?.name);
  return (
    <div class="panels behaviors">
      <List casebase={casebase} library={data} chosen={name} onCreate={create} />
      {tab === "new" ? (
        <NewBehavior />
      ) : name ? (
        <StoredBehavior key={name} name={name} />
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

interface ListProps {
  casebase: string;
  library: Answer<"behaviors">;
  chosen?: string;
  onCreate: () => void;
}

function List({ casebase, library, chosen, onCreate }: ListProps): JSX.Element {
  const [filter, setFilter] = useState("");
  const found = library.behaviors.filter(({ name, goal }) =>
    `${name} ${goal}`.toLowerCase().includes(filter.toLowerCase()),
  );
  const open = (entry?: BehaviorEntry): void => entry && amend({ behavior: entry.name, tab: "" });
  const index = found.findIndex((entry) => entry.name === chosen);
  useShortcuts([
    { keys: "ArrowDown", does: "The next behavior", run: () => open(found[index + 1]) },
    { keys: "ArrowUp", does: "The behavior before", run: () => open(found[index - 1]) },
    { keys: "/", does: "Filter", run: () => document.getElementById("filter")?.focus() },
  ]);
  const gaps = [
    ...(library.missing.length ? [`no behavior for ${library.missing.join(", ")}`] : []),
    ...library.shortcomings,
  ];
  const fill = async (): Promise<void> =>
    notify(
      `Added ${count((await change("casebases/fill", { casebase })).added, "bundled behavior")}`,
    );
  const plans = new Map(library.plans.map((plan) => [plan.name, plan]));
  const plan = plans.get(chosen ?? "");
  return (
    <Panel
      name="Behaviors"
      heading={
        <input
          id="filter"
          type="search"
          aria-label="Filter the behaviors"
          placeholder={`Filter ${count(library.behaviors.length, "behavior")}`}
          value={filter}
          onInput={(event) => setFilter(event.currentTarget.value)}
        />
      }
      tools={
        <>
          {plan?.sound && plan.enabled && <TryPlan casebase={casebase} name={plan.name} />}
          <Forget casebase={casebase} />
          <Button
            label="New"
            icon={Plus}
            keys="N"
            hint="Write a behavior from nothing"
            onClick={onCreate}
          />
        </>
      }
    >
      <ul class="scroll">
        {found.map((entry) => (
          <li
            key={entry.name}
            class={`behavior ${entry.enabled ? "" : "off"}`}
            aria-current={entry.name === chosen}
            ref={entry.name === chosen ? reveal : undefined}
          >
            <button class="list-row" onClick={() => open(entry)}>
              <span class="grow">
                <span class="row tight">
                  <span class="clip" title={entry.name}>
                    {entry.name}
                  </span>
                  {behaviorForms.some(
                    (form) => readDraft(behaviorKey(form, casebase, entry.name)) !== null,
                  ) && (
                    <i
                      class="dot unsaved"
                      title="It has an edit, here or in the Timeline, that is not saved"
                    />
                  )}
                </span>
                <small class="muted clip">
                  {entry.goal} · v{entry.version}
                  {entry.record.games > 0 &&
                    ` · won ${percent(entry.record.wins / entry.record.games)} of ${entry.record.games}`}
                </small>
                {plans.has(entry.name) && (
                  <small class="muted clip">{plans.get(entry.name)?.summary}</small>
                )}
              </span>
            </button>
            <Switch
              label={`${entry.name} is on`}
              on={entry.enabled}
              onChange={(enabled) =>
                attempt(() => change("behaviors/enable", { casebase, name: entry.name, enabled }))
              }
            />
          </li>
        ))}
      </ul>
      {gaps.length > 0 && (
        <footer class="stack tight">
          <p class="warn">{gaps.map(sentence).join(" ")}</p>
          <div class="row">
            <Button label="Fill the gaps with bundled behaviors" onClick={() => attempt(fill)} />
          </div>
        </footer>
      )}
    </Panel>
  );
}

function TryPlan({ casebase, name }: { casebase: string; name: string }): JSX.Element {
  const [busy, setBusy] = useState(false);
  const run = async (): Promise<void> => {
    setBusy(true);
    const { summary } = await change("behaviors/try", { casebase, name });
    notify(`${name}: ${summary}`);
  };
  return (
    <Button
      label="Try this plan"
      icon={FlaskConical}
      bare
      disabled={busy}
      hint="Play it against the other plans, in place of its earlier trials"
      onClick={() => attempt(() => run().finally(() => setBusy(false)))}
    />
  );
}

function reveal(element: HTMLElement | null): void {
  requestAnimationFrame(() => element?.scrollIntoView({ block: "nearest" }));
}
