import type { JSX } from "preact";
import type { LeagueStandings } from "../../api/jobs";
import { playerName } from "../../model/format";
import { link } from "../../state/route";

/** Each player leads to its games in the folder `run`. */
export function LeagueTable({
  run,
  league,
}: {
  run?: string;
  league: LeagueStandings;
}): JSX.Element {
  const results = (name: string): string =>
    league.pairs
      .filter(({ player }) => player === name)
      .map(({ opponent, wins, games }) => `${wins} of ${games} against ${playerName(opponent)}`)
      .join("\n");
  return (
    <>
      <table class="league" aria-label="League">
        <thead>
          <tr>
            <th>Player</th>
            <th class="end">Elo</th>
            <th class="end">95% interval</th>
            <th class="end">Won</th>
          </tr>
        </thead>
        <tbody>
          {league.players.map(({ name, elo, wins, games }) => (
            <tr key={name} title={results(name)}>
              <td>
                <a href={link("home", { tab: "Runs", run, against: name })}>{playerName(name)}</a>
              </td>
              <td class="end figures">
                <b>{elo.value}</b>
              </td>
              <td class="end figures muted nowrap">
                {elo.low} to {elo.high}
              </td>
              <td class="end figures nowrap">
                {wins} of {games}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      {league.errors > 0 && <p class="bad">{league.errors} broke off, and are not rated.</p>}
    </>
  );
}
