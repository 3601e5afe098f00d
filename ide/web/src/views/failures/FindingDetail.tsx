import { Check, Clock, FlaskConical, Undo2 } from "lucide-preact";
import type { JSX } from "preact";
import type { Given } from "../../api/calls";
import type { Finding, Fix, Withheld } from "../../api/diagnosis";
import type { Job, TriedFix } from "../../api/jobs";
import { change, once } from "../../api/useCall";
import { clock, count, points, sentence } from "../../model/format";
import { attempt, notify } from "../../state/notices";
import { go, link } from "../../state/route";
import { caseBase, jobs } from "../../state/workspace";
import { Button } from "../../ui/controls";
import { Badge, Diff, Panel } from "../../ui/layout";
import { cancelJob } from "../home/Jobs";
import { Suspects } from "./Suspects";

interface Props {
  trace: string;
  /** As the diagnosis names it. */
  game: string;
  finding: Finding;
}

const seeds = 8;

export function FindingDetail({ trace, game, finding }: Props): JSX.Element {
  const trial = jobs.value.findLast(
    (job) =>
      job.game === game && job.pattern === finding.pattern && job.finding_from === finding.from,
  );
  const about = {
    trace,
    casebase: caseBase.value,
    finding: finding.finding,
    pattern: finding.pattern,
  };
  const named = ({ fix, diff, version }: Fix): Given<"fixes/apply"> => ({
    ...about,
    fix,
    diff,
    version,
  });
  const undo = async (fix: Fix, anyway = false): Promise<void> => {
    const { version, lost } = await change("fixes/undo", { ...named(fix), anyway });
    if (lost.length > 0 && !anyway)
      notify(`This would also undo version ${lost.join(", ")} of ${fix.behavior}`, {
        label: "Undo that too",
        run: () => attempt(() => undo(fix, true)),
      });
    else
      notify(
        fix.drive ? "Took the drive out again" : `Undone: ${fix.behavior} is at version ${version}`,
      );
  };
  const apply = async (fix: Fix): Promise<void> => {
    const { version } = await change("fixes/apply", named(fix));
    notify(
      fix.drive
        ? "Added the drive to the workspace’s reflexes"
        : `Saved ${fix.behavior} as version ${version}`,
    );
  };
  return (
    <Panel
      name="Finding"
      heading={<h2 class="clip">{finding.description}</h2>}
      tools={
        <Button
          label="Show in the timeline"
          icon={Clock}
          onClick={() => go("timeline", { cycle: String(finding.from) })}
        />
      }
    >
      <div class="scroll stack padded">
        {finding.account && <p>{sentence(finding.account)}</p>}
        <h3>Blame</h3>
        {finding.blamed.length === 0 && (
          <p class="muted">No behavior is to blame for it, or no plan played this game.</p>
        )}
        <Suspects blamed={finding.blamed} linkTo={(behavior) => link("behaviors", { behavior })} />
        <div class="row">
          <h3 class="grow">Fixes</h3>
          {trial?.state === "running" ? (
            <>
              <progress aria-label="What-if games" value={trial.done} max={trial.total} />
              <Button label="Cancel" onClick={() => cancelJob(trial.id)} />
            </>
          ) : (
            finding.fixes.length > 0 && (
              <Button
                label="What if"
                icon={FlaskConical}
                hint={`Play on from before this finding, ${seeds} times with each fix and without any`}
                disabled={!about.casebase}
                onClick={() => attempt(() => once("fixes/what-if", { ...about, seeds }))}
              />
            )
          )}
        </div>
        {trial?.error && (
          <p class="bad" role="alert">
            {sentence(trial.error)}
          </p>
        )}
        {trial?.unchanged && (
          <p class="muted">
            Played on from {clock(trial.from ?? 0)} with new seeds. Without a fix it wins{" "}
            {trial.unchanged.wins} of {trial.unchanged.games}.
          </p>
        )}
        {finding.fixes.length === 0 && (
          <p class="muted">No fix fits it. You can write one beside your patterns.</p>
        )}
        {finding.fixes.map((fix) => (
          <FixCard
            key={fix.fix}
            fix={fix}
            trial={trial}
            onApply={() => attempt(() => apply(fix))}
            onUndo={() => attempt(() => undo(fix))}
          />
        ))}
        <NotOffered key={finding.finding} fixes={finding.withheld} />
      </div>
    </Panel>
  );
}

function NotOffered({ fixes }: { fixes: Withheld[] }): JSX.Element | null {
  if (fixes.length === 0) return null;
  return (
    <details open={fixes.some(({ own }) => own)}>
      <summary>Not offered: {count(fixes.length, "other")}</summary>
      <ul class="stack tight" aria-label="Not offered">
        {fixes
          .toSorted((a, b) => Number(b.own) - Number(a.own))
          .map(({ name, description, reason }) => (
            <li key={name}>
              {description}. <span class="muted">{sentence(reason)}</span>
            </li>
          ))}
      </ul>
    </details>
  );
}

function Outcome({ tried: { outcome, change: gain } }: { tried: TriedFix }): JSX.Element {
  return (
    <p>
      <b class={gain.low > 0 ? "good" : gain.high < 0 ? "bad" : ""}>
        With it, it wins {outcome.wins} of {outcome.games}
      </b>{" "}
      <span class="muted" title="With its 95% interval">
        {points(gain.value)} points ({points(gain.low)} to {points(gain.high)})
      </span>
    </p>
  );
}

function FixCard({
  fix,
  trial,
  onApply,
  onUndo,
}: {
  fix: Fix;
  trial?: Job;
  onApply: () => void;
  onUndo: () => void;
}): JSX.Element {
  const tried = trial?.fixes?.find(
    (one) => one.name === fix.name && one.behavior === fix.behavior && one.diff === fix.diff,
  );
  return (
    <article class="card stack tight" aria-label={fix.description}>
      <div class="row">
        <p class="grow">
          <b>{fix.description}</b> <span class="muted">in {fix.behavior}</span>
        </p>
        {fix.state === "applied" ? (
          <>
            <Badge text="applied" />
            {fix.made_in && <span class="muted">v{fix.made_in}</span>}
            {fix.drive && <Button label="Edit the reflexes" onClick={() => go("reflexes")} />}
            {!fix.obstacle && <Button label="Undo" icon={Undo2} onClick={onUndo} />}
          </>
        ) : (
          <Button
            label="Apply"
            icon={Check}
            disabled={fix.state === "unfit"}
            onClick={onApply}
            hint={fix.drive ? "Add it to reflexes.lap" : `Make a new version in ${caseBase.value}`}
          />
        )}
      </div>
      {fix.obstacle && <p class="warn">{sentence(fix.obstacle)}</p>}
      {tried && <Outcome tried={tried} />}
      <Diff text={fix.diff} />
    </article>
  );
}
