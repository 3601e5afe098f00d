import type { JSX } from "preact";
import type { Standings } from "../../api/jobs";
import { playerName, stem } from "../../model/format";
import { link, route } from "../../state/route";
import { Total } from "../Total";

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
