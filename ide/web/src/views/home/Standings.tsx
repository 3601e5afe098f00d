import type { JSX } from "preact";
import type { Standings } from "../../api/jobs";
import { percent, playerName, stem } from "../../model/format";
import { link, route } from "../../state/route";

export function Total({ standings }: { standings: Standings }): JSX.Element {
  const { wins, games, errors, win_rate: rate } = standings;
  return (
    <span>
      <b>
        Won {wins} of {games}
      </b>{" "}
      <span class="muted" title="With its 95% interval">
        {percent(rate.value)} ({percent(rate.low)} to {percent(rate.high)})
      </span>
      {errors > 0 && <span class="bad"> {errors} broke off</span>}
    </span>
  );
}

/** A tournament's results. Each row leads to its games in the folder `run`. */
export function StandingsTable({
  run,
  standings,
}: {
  run?: string;
  standings: Standings;
}): JSX.Element {
  const { params } = route.value;
  return (
    <>
      <Total standings={standings} />
      {standings.pairings?.map(({ map, opponent, wins, games }) => (
        <a
          key={map + opponent}
          class="row"
          aria-current={params.run === run && params.on === map && params.against === opponent}
          href={link("home", { tab: "Runs", run, on: map, against: opponent })}
        >
          <span class="grow clip">
            {stem(map)} against {playerName(opponent)}
          </span>{" "}
          <span class="figures">
            {wins} of {games}
          </span>
        </a>
      ))}
    </>
  );
}
