import { X } from "lucide-preact";
import type { JSX } from "preact";
import type { Job, Standings } from "../../api/jobs";
import { change } from "../../api/useCall";
import { clock, percent, playerName, sentence, stem } from "../../model/format";
import { attempt } from "../../state/notices";
import { link, type View } from "../../state/route";
import { jobs } from "../../state/workspace";
import { Button } from "../../ui/controls";
import { Badge, Empty, Panel } from "../../ui/layout";
import { LeagueTable } from "./LeagueTable";
import { Curves, Outcome } from "./Training";

export function Jobs(): JSX.Element {
  return (
    <Panel name="Jobs">
      {jobs.value.length === 0 ? (
        <Empty title="Nothing is running">
          Games, tournaments and training show their progress here.
        </Empty>
      ) : (
        <ul class="scroll rows">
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

function viewOf({ kind, state }: Job): View {
  if (kind === "demonstration") return state === "running" ? "demonstrate" : "annotate";
  return kind === "what-if" ? "failures" : "timeline";
}

function Entry({ job }: { job: Job }): JSX.Element {
  const running = job.state === "running";
  return (
    <li class="stack tight">
      <div class="row">
        {job.trace && job.state !== "failed" ? (
          <a class="grow clip" title={job.title} href={link(viewOf(job), { trace: job.trace })}>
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
            {job.total === undefined ? clock(job.cycle ?? 0) : `${job.done} of ${job.total}`}
          </span>
        </div>
      )}
      {job.error && <p class="bad">{sentence(job.error)}</p>}
      {job.standings && <Table standings={job.standings} />}
      {job.league && <LeagueTable league={job.league} />}
      {job.curves && <Curves curves={job.curves} />}
      {job.training && <Outcome casebase={job.casebase ?? ""} trained={job.training} />}
    </li>
  );
}

function Table({ standings }: { standings: Standings }): JSX.Element {
  const { wins, games, errors, win_rate: rate, pairings = [] } = standings;
  return (
    <>
      <p>
        <b>
          Won {wins} of {games}
        </b>{" "}
        <span class="muted" title="With its 95% interval">
          {percent(rate.value)} ({percent(rate.low)} to {percent(rate.high)})
        </span>
        {errors > 0 && <span class="bad"> {errors} broke off</span>}
      </p>
      {pairings.length > 1 &&
        pairings.map((one) => (
          <div key={one.map + one.opponent} class="row muted">
            <span class="grow clip">
              {stem(one.map)} against {playerName(one.opponent)}
            </span>
            <span class="figures">
              {one.wins} of {one.games}
            </span>
          </div>
        ))}
    </>
  );
}
