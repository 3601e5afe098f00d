import { X } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Job } from "../../api/jobs";
import { change } from "../../api/useCall";
import { clock, sentence } from "../../model/format";
import { attempt } from "../../state/notices";
import { link } from "../../state/route";
import { jobs } from "../../state/workspace";
import { Button } from "../../ui/controls";
import { Badge, Empty, Panel } from "../../ui/layout";
import { LeagueTable } from "./LeagueTable";
import { StandingsTable } from "./Standings";
import { Curves, Outcome } from "./Training";

export function Jobs(): JSX.Element {
  // In a low window, the form that starts a job can hide this panel.
  const list = useRef<HTMLUListElement>(null);
  const latest = jobs.value.at(-1)?.id ?? 0;
  const seen = useRef(latest);
  useEffect(() => {
    if (latest > seen.current)
      list.current?.firstElementChild?.scrollIntoView({ block: "nearest" });
    seen.current = latest;
  }, [latest]);
  return (
    <Panel name="Jobs">
      {jobs.value.length === 0 ? (
        <Empty title="Nothing is running">
          Games, tournaments and training show their progress here.
        </Empty>
      ) : (
        <ul ref={list} class="scroll rows">
          {jobs.value.toReversed().map((job) => (
            <Entry key={job.id} job={job} />
          ))}
        </ul>
      )}
    </Panel>
  );
}

export function cancelJob(job: number): void {
  attempt(() => change("jobs/cancel", { job }));
}

function addressOf({ kind, state, trace, folder }: Job): string | undefined {
  if (folder) return link("home", { tab: "Runs", run: folder });
  if (!trace || state === "failed") return undefined;
  if (kind === "demonstration" && state === "running") return link("demonstrate", { trace });
  return link(kind === "game" ? "timeline" : kind === "what-if" ? "failures" : "annotate", {
    trace,
  });
}

function Entry({ job }: { job: Job }): JSX.Element {
  const running = job.state === "running";
  const address = addressOf(job);
  return (
    <li class="stack tight">
      <div class="row">
        {address ? (
          <a class="grow clip" title={job.title} href={address}>
            {job.title}
          </a>
        ) : (
          <span class="grow clip" title={job.title}>
            {job.title}
          </span>
        )}
        {!running && <Badge text={job.result ?? job.state} />}
        {running ? (
          <Button label="Cancel" onClick={() => cancelJob(job.id)} />
        ) : (
          <Button
            label="Dismiss"
            icon={X}
            bare
            onClick={() => attempt(() => change("jobs/dismiss", { job: job.id }))}
          />
        )}
      </div>
      {running && (
        <div class="row">
          {job.total === undefined ? (
            <progress class="grow" />
          ) : (
            <progress class="grow" value={job.done} max={job.total} />
          )}
          <span class="muted figures">
            {job.stage && `${job.stage}, `}
            {job.cycle !== undefined && clock(job.cycle)}
            {job.total !== undefined && `${job.done} of ${job.total}`}
          </span>
        </div>
      )}
      {job.error && <p class="bad">{sentence(job.error)}</p>}
      {job.remarks && <p class="muted">{job.remarks.map(sentence).join(" ")}</p>}
      {job.standings && <StandingsTable run={job.folder} standings={job.standings} />}
      {job.league && <LeagueTable run={job.folder} league={job.league} />}
      {job.curves && <Curves curves={job.curves} />}
      {job.training && <Outcome casebase={job.casebase ?? ""} trained={job.training} />}
    </li>
  );
}
