import { max, sum } from "d3-array";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { capitalized, count, percent, playerName } from "../model/format";
import { Field, Select } from "../ui/controls";
import { Banner, Meter } from "../ui/layout";
import type { Cohort, Course, RunReport } from "./data";
import { Plots, type Plot } from "./Plots";
import { Section, Table } from "./Section";

const results = [
  { result: "win", label: "wins", color: "ours" },
  { result: "loss", label: "losses", color: "theirs" },
  { result: "draw", label: "draws", color: "neutral", dashed: true },
] as const;
const mostRows = 12;

function Courses({ cohort: { courses }, period }: { cohort: Cohort; period: number }): JSX.Element {
  const groups = results.flatMap((look) => {
    const course = courses[look.result];
    return course ? [{ ...look, course }] : [];
  });
  // Draws last until the limit, and would squeeze the other games into a corner.
  const decided = groups.filter(({ result }) => result !== "draw");
  const samples =
    1 + (max(decided.length ? decided : groups, ({ course }) => course.playing.indexOf(0)) ?? 0);
  const plot = (name: string, figure: keyof Course["figures"], low = true): Plot => ({
    name,
    low,
    lines: groups.map(({ course, ...look }) => {
      const cut = (part: "mean" | "low" | "high"): number[] =>
        course.figures[figure][part].slice(0, samples);
      return { ...look, values: cut("mean"), band: { low: cut("low"), high: cut("high") } };
    }),
  });
  const plots = [
    plot("Army value", "army_value", false),
    plot("The enemies’ army value", "enemy_army_value", false),
    plot("Workers", "workers"),
    plot("Gold in stock", "gold"),
    plot("Value lost so far", "lost_value"),
    {
      name: "Games still going",
      low: true,
      lines: groups.map(({ course, ...look }) => ({
        ...look,
        values: course.playing.slice(0, samples),
      })),
    },
  ];
  const length = (samples - 1) * period;
  return <Plots plots={plots} period={period} length={length} start={length / 2} />;
}

function Plans({ cohort: { openings, changes, courses } }: { cohort: Cohort }): JSX.Element | null {
  if (openings.length === 0) return null;
  const often = changes.flatMap((games, times) =>
    games > 0 ? [`${times || "none"} in ${count(games, "game")}`] : [],
  );
  // A run that kept no trace of a win would seem to say that no plan won.
  const traced = results.filter(({ result }) => courses[result]);
  return (
    <Section title="Plans" lead={`Changes of plan in these traces: ${often.join(", ")}.`}>
      <Table
        label="Opening plans"
        heads={["Opening plan", ...traced.map(({ label }) => capitalized(label)), "Changed later"]}
        rows={openings.map((one) => [
          one.plan,
          ...traced.map(({ result }) => one[result]),
          one.changed,
        ])}
      />
    </Section>
  );
}

function Share({ part, whole }: { part: number; whole: number }): JSX.Element {
  return (
    <>
      {percent(part / whole)} <Meter label={percent(part / whole)} share={part / whole} />
    </>
  );
}

function Faults({ cohort: { courses, blame, patterns } }: { cohort: Cohort }): JSX.Element {
  const wins = courses.win?.games ?? 0;
  const others = (courses.loss?.games ?? 0) + (courses.draw?.games ?? 0);
  const all = sum(blame, (one) => one.blame);
  const columns = [
    { head: `In ${others} not won`, games: others, key: "in_losses" as const },
    { head: `In ${wins} won`, games: wins, key: "in_wins" as const },
  ].filter(({ games }) => games > 0);
  return (
    <Section
      title="Findings"
      lead={patterns.length === 0 && "No failure pattern occurs in these traces."}
    >
      {blame.length > 0 && (
        <Table
          label="Blame"
          heads={["Most to blame in the games not won", "Games", "Share of the blame"]}
          rows={blame
            .slice(0, mostRows)
            .map((one) => [one.behavior, one.games, <Share part={one.blame} whole={all} />])}
        />
      )}
      {patterns.length > 0 && (
        <Table
          label="Patterns"
          heads={[
            columns.length > 1
              ? "Failure pattern, by how much it sets the others apart from wins"
              : "Failure pattern",
            ...columns.map(({ head }) => head),
          ]}
          rows={patterns.map((one) => [
            <>
              {one.description} <span class="muted">{one.pattern}</span>
            </>,
            ...columns.map(({ key, games }) => <Share part={one[key]} whole={games} />),
          ])}
        />
      )}
    </Section>
  );
}

/** What the traces show of wins against losses, for the player that the reader chooses. */
export function Cohorts({ run, period }: { run: RunReport; period: number }): JSX.Element {
  const [chosen, choose] = useState(0);
  const cohort = run.cohorts[chosen];
  const title = "Wins against losses";
  if (!cohort)
    return (
      <Section
        title={title}
        lead="No finished game has a trace. For plots, maps and findings, play the run with --traces all."
      />
    );
  const { win, loss, draw } = cohort.courses;
  const traced = run.games.filter(({ trace }) => trace).length;
  return (
    <>
      <Section
        title={title}
        lead={`From the traces of ${win?.games ?? 0} won, ${loss?.games ?? 0} lost and ${draw?.games ?? 0} drawn games. A line is the mean, and its band holds the middle half of the games. A game that has ended keeps its last figures, so each mean is of the same games throughout.`}
      >
        {traced < run.games.length && (
          <Banner kind="warn">
            Only {traced} of the {run.games.length} games have a trace, and the plots, plans,
            findings and maps are of those alone.
          </Banner>
        )}
        {run.runs.some(({ kind }) => kind === "league") && (
          <p class="muted">
            In a league, a trace has the side of the player that was listed first.
          </p>
        )}
        {run.cohorts.length > 1 && (
          <Field label="Plots, plans and findings of">
            <Select
              value={String(chosen)}
              choices={run.cohorts.map(({ name }, index) => [
                String(index),
                index === 0 ? "all together" : playerName(name),
              ])}
              onChange={(index) => choose(Number(index))}
            />
          </Field>
        )}
        <Courses cohort={cohort} period={period} />
      </Section>
      <Plans cohort={cohort} />
      <Faults cohort={cohort} />
    </>
  );
}
