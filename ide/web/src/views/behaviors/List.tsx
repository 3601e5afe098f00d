import { FlaskConical, Plus } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { BehaviorEntry } from "../../api/behaviors";
import type { Answer } from "../../api/calls";
import { change } from "../../api/useCall";
import { count, percent, sentence, signature } from "../../model/format";
import { behaviorKey, goalKey, newKey } from "../../state/draftKeys";
import { draftsUnder, readDraft } from "../../state/drafts";
import { attempt, notify } from "../../state/notices";
import { amend, route, type Params } from "../../state/route";
import { useShortcuts } from "../../state/shortcuts";
import { Button, Switch } from "../../ui/controls";
import { Panel } from "../../ui/layout";
import { nothingOpen } from "./BehaviorEditor";
import { Forget } from "./Forget";

interface ListProps {
  casebase: string;
  library: Answer<"behaviors">;
  chosen?: string;
  onCreate: () => void;
}

/** A case base's goals and behaviors, and the drafts of behaviors that it lacks. */
export function List({ casebase, library, chosen, onCreate }: ListProps): JSX.Element {
  const [filter, setFilter] = useState("");
  const found = library.behaviors.filter(({ name, goal }) =>
    `${name} ${goal}`.toLowerCase().includes(filter.toLowerCase()),
  );
  const open = (entry?: BehaviorEntry): void =>
    entry && amend({ ...nothingOpen, behavior: entry.name });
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
          placeholder={`Filter ${library.behaviors.length}`}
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
        {looseDrafts(casebase, library).map((row) => (
          <OtherRow key={row.draftKey} {...row} />
        ))}
        {library.goals
          .filter(({ name }) => `goal ${name}`.toLowerCase().includes(filter.toLowerCase()))
          .map((goal) => (
            <OtherRow
              key={goal.name}
              title={signature(goal)}
              detail="a goal of your own"
              draftKey={goalKey(casebase, goal.name)}
              params={{ goal: goal.name }}
            />
          ))}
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
                  <Unsaved draftKey={behaviorKey(casebase, entry.name)} />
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

function Unsaved({ draftKey }: { draftKey: string }): JSX.Element | null {
  return readDraft(draftKey) === null ? null : (
    <i class="dot unsaved" title="It has an edit that is not saved" />
  );
}

interface OtherProps {
  title: string;
  detail: string;
  draftKey: string;
  /** What opens it. */
  params: Params;
}

/** The drafts of behaviors that the case base does not have. */
function looseDrafts(casebase: string, { behaviors }: Answer<"behaviors">): OtherProps[] {
  const begun = draftsUnder(newKey(casebase)).filter((rest) => /^( #\w+)?$/.test(rest));
  return [
    ...begun.map((rest) => ({
      title: "A new behavior",
      detail: "not saved yet",
      draftKey: newKey(casebase) + rest,
      params: { tab: "new", ...(rest && { draft: rest.slice(2) }) },
    })),
    ...draftsUnder(behaviorKey(casebase))
      .filter((name) => !behaviors.some((entry) => entry.name === name))
      .map((name) => ({
        title: name,
        detail: "removed, but your edit is here",
        draftKey: behaviorKey(casebase, name),
        params: { behavior: name },
      })),
  ];
}

function OtherRow({ title, detail, draftKey, params }: OtherProps): JSX.Element {
  const wanted = { ...nothingOpen, ...params };
  const current = (Object.keys(nothingOpen) as (keyof typeof nothingOpen)[]).every(
    (key) => (route.value.params[key] ?? "") === wanted[key],
  );
  return (
    <li class="behavior" aria-current={current}>
      <button class="list-row" onClick={() => amend(wanted)}>
        <span class="grow">
          <span class="row tight">
            <span class="clip">{title}</span>
            <Unsaved draftKey={draftKey} />
          </span>
          <small class="muted clip">{detail}</small>
        </span>
      </button>
    </li>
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
