import { Check, Clock, FlaskConical, Undo2 } from "lucide-preact";
import type { JSX } from "preact";
import type { Finding, Fix } from "../../api/calls";
import type { Job, TriedFix } from "../../api/jobs";
import { change } from "../../api/useCall";
import { clock, percent, sentence } from "../../model/format";
import { attempt, notify } from "../../state/notices";
import { go, link } from "../../state/route";
import { caseBase, jobs } from "../../state/workspace";
import { Button } from "../../ui/controls";
import { Badge, Diff, Meter, Panel } from "../../ui/layout";
import { cancelJob } from "../home/Jobs";

interface Props {
  trace: string;
  finding: Finding;
}

const seeds = 8;

export function FindingDetail({ trace, finding }: Props): JSX.Element {
  const trial = jobs.value.findLast(
    (job) =>
      job.trace === trace && job.pattern === finding.pattern && job.finding_from === finding.from,
  );
  const about = {
    trace,
    casebase: caseBase.value,
    finding: finding.finding,
    pattern: finding.pattern,
  };
  const apply = async (fix: Fix): Promise<void> => {
    const { version } = await change("fixes/apply", { ...about, fix: fix.fix });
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
        <ul class="stack" aria-label="Blame">
          {finding.blamed.map(({ behavior, version, share, evidence }) => (
            <li key={behavior} class="suspect">
              <b class="figures">{percent(share)}</b>
              <Meter label="Share of the blame" share={share} />
              <div>
                <a href={link("behaviors", { behavior })}>{behavior}</a>{" "}
                <span class="muted">v{version}</span>
                <p class="muted">{sentence(evidence)}</p>
              </div>
            </li>
          ))}
        </ul>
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
                onClick={() => attempt(() => change("fixes/what-if", { ...about, seeds }))}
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
          />
        ))}
      </div>
    </Panel>
  );
}

function points(share: number): string {
  return `${share < 0 ? "−" : "+"}${Math.abs(Math.round(100 * share))}`;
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
}: {
  fix: Fix;
  trial?: Job;
  onApply: () => void;
}): JSX.Element {
  const tried = trial?.fixes?.find(
    (one) => one.name === fix.name && one.behavior === fix.behavior && one.diff === fix.diff,
  );
  const undo = (): void =>
    attempt(() => change("behaviors/undo", { casebase: caseBase.value, name: fix.behavior }));
  return (
    <article class="card stack tight" aria-label={fix.description}>
      <div class="row">
        <p class="grow">
          <b>{fix.description}</b> <span class="muted">in {fix.behavior}</span>
        </p>
        {fix.state === "applied" ? (
          <>
            <Badge text="applied" />
            {fix.drive ? (
              <Button label="Edit the reflexes" onClick={() => go("reflexes")} />
            ) : (
              <Button label="Undo" icon={Undo2} onClick={undo} />
            )}
          </>
        ) : (
          <Button
            label="Apply"
            icon={Check}
            disabled={fix.state === "unfit"}
            onClick={onApply}
            hint={
              fix.state === "unfit"
                ? "The chosen case base lacks this behavior, or it has changed too much"
                : fix.drive
                  ? "Add it to reflexes.lap"
                  : `Make a new version in ${caseBase.value}`
            }
          />
        )}
      </div>
      {tried && <Outcome tried={tried} />}
      <Diff text={fix.diff} />
    </article>
  );
}
