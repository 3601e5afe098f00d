import { groups } from "d3-array";
import { Fragment, type ComponentChildren, type JSX } from "preact";
import { clock, count, sentence } from "../model/format";
import { barLane, type Lane } from "../tracks/lanes";
import { Tracks } from "../tracks/Tracks";
import { Rehearsal } from "../views/timeline/Rehearsal";
import type { Chapter, GameReport, Step } from "./data";
import { usePlayhead } from "./Plots";
import { Key, Section } from "./Section";

type Entry = [cycle: number, what: ComponentChildren];

const looks = [
  { label: "waiting", color: "line", statuses: ["waiting", "open"] },
  { label: "under way", color: "goal", statuses: ["running", "issued", "planning"] },
  { label: "met", color: "errand", statuses: ["holding"] },
  { label: "suspended", color: "warn-soft", statuses: ["suspended"] },
  { label: "done", color: "good", statuses: ["done"] },
  { label: "failed", color: "bad", statuses: ["failed"] },
];

function stepLane({ text, stretches }: Step): Lane {
  // In the order of the looks, so that nothing covers a failure.
  const bars = looks.flatMap(({ color, statuses }) =>
    stretches
      .filter(({ status }) => statuses.includes(status))
      .map(({ from, to }) => ({ span: [from, to] as [number, number], color })),
  );
  return barLane(text, bars);
}

const having = ({ stretches }: Step, ...statuses: string[]): Step["stretches"] =>
  stretches.filter(({ status }) => statuses.includes(status));

const idle = ({ stretches }: Step): boolean =>
  stretches.every(({ status }) => ["waiting", "cancelled"].includes(status));

/** Goals that differ only in their numbers, as those for gatherers do, become one. */
function withoutNumbers(steps: Step[]): Step[] {
  return groups(steps, ({ text }) => text.replace(/\b\d+\b/g, "…")).map(([text, alike]) => ({
    text: alike.length > 1 ? text : (alike[0]?.text ?? text),
    kind: "goal",
    behaviors: [],
    stretches: alike.flatMap((step) => step.stretches).sort((a, b) => a.from - b.from),
  }));
}

function firstFailure(step: Step): Entry[] {
  const [first, ...again] = having(step, "failed");
  if (!first) return [];
  const what = (
    <>
      <span class="bad">Failed</span> at <code>{step.text}</code>
      {again.length > 0 && `, and ${count(again.length, "more time")} later`}.{" "}
      {first.reason && <span class="muted">{sentence(first.reason)}</span>}
    </>
  );
  return [[first.from, what]];
}

/** When a goal was first met by working at it, or else when the step began. */
function entriesOfStep(step: Step, lostAt: number, raised = false): Entry[] {
  const [began] = having(step, "running", "issued");
  if (!began) return firstFailure(step);
  // A player that has nothing left has nothing to defend either, which is no success.
  const met = having(step, "holding", "done").find(
    ({ from }) => from >= began.from && from < lostAt,
  );
  const [cycle, verb] =
    met && step.kind === "goal" && !raised
      ? [met.from, "Met"]
      : [began.from, raised ? "First raised" : "Began"];
  const what = (
    <>
      {verb} <code>{step.text}</code>
      {step.behaviors.length > 0 && <span class="muted"> with {step.behaviors.join(", ")}</span>}.
    </>
  );
  return [[cycle, what], ...firstFailure(step)];
}

function entriesOfPlan(chapter: Chapter, index: number, lostAt: number): Entry[] {
  const { plan, from, to, endings, text, demonstration, steps } = chapter;
  const taken = (
    <details>
      <summary>
        {index === 0 ? "Opened with the plan" : "Changed to the plan"} <b>{plan}</b>
        {demonstration && `, learned from ${demonstration}`}.
      </summary>
      <pre>{text}</pre>
    </details>
  );
  const unreached = steps.filter(idle);
  const left = (
    <>
      {plan} had not come to{" "}
      {unreached.map((step, place) => (
        <Fragment key={step.text}>
          {place > 0 && ", "}
          <code>{step.text}</code>
        </Fragment>
      ))}
      .
    </>
  );
  return [
    [from, taken],
    ...steps.flatMap((step) => entriesOfStep(step, lostAt)),
    ...endings.map(({ cycle, status, reason }): Entry => [
      cycle,
      `The plan ${status === "failed" ? "failed" : "was dropped"}: ${reason}.`,
    ]),
    ...(unreached.length > 0 ? [[to, left] satisfies Entry] : []),
  ];
}

/** Which plans the agent followed, and what came of their steps. */
export function PlanStory({ game }: { game: GameReport }): JSX.Element {
  const { chapters, rehearsals } = game.story;
  const raised = withoutNumbers(game.story.raised);
  const playhead = usePlayhead(game.cycles, 0, 1);
  if (chapters.length === 0)
    return (
      <Section
        title="The plan’s story"
        lead={
          game.header.config
            ? "The agent took up no plan in this game."
            : "The agent did not play this game, so it has no plan. The tables above give the order in which things were made."
        }
      />
    );

  const planLane = ({ plan, from, to }: Chapter): Lane =>
    barLane(`Plan ${plan}`, [{ span: [from, to], color: "subgoal", text: plan }]);
  const lanes = [
    ...chapters.flatMap((chapter) => [
      planLane(chapter),
      ...chapter.steps.filter((step) => !idle(step)).map(stepLane),
    ]),
    ...raised.map((step) => stepLane({ ...step, text: `Raised: ${step.text}` })),
  ];
  const lostAt = game.ending?.result === "loss" ? game.cycles : Infinity;
  const entries = [
    ...rehearsals.map((retrieval): Entry => [
      retrieval.cycle,
      <details>
        <summary>
          Rehearsed {count(retrieval.rehearsal?.plans?.length ?? 0, "plan")}, as{" "}
          {retrieval.rehearsal?.cause}, and chose {retrieval.chosen ?? "none"}.
        </summary>
        <Rehearsal retrieval={retrieval} />
      </details>,
    ]),
    ...chapters.flatMap((chapter, index) => entriesOfPlan(chapter, index, lostAt)),
    ...raised.flatMap((step) => entriesOfStep(step, lostAt, true)),
    ...(game.contact === undefined ? [] : [[game.contact, "First saw an enemy."] satisfies Entry]),
  ].sort(([a], [b]) => a - b);
  return (
    <Section
      title="The plan’s story"
      lead="Each plan is followed by the steps that it came to. A raised goal is one that the agent set itself beside the plan."
    >
      <p class="keys muted">
        {looks.map(({ label, color }) => (
          <Key key={label} color={color}>
            {label}
          </Key>
        ))}
      </p>
      <div class="steps">
        <Tracks game={playhead} lanes={lanes} />
      </div>
      <ul class="story" aria-label="What the agent did">
        {entries.map(([cycle, what], index) => (
          <li key={index}>
            <span class="time figures muted">{clock(cycle)}</span>
            <div class="grow">{what}</div>
          </li>
        ))}
      </ul>
    </Section>
  );
}
