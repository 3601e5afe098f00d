import { ArrowLeft } from "lucide-preact";
import type { JSX } from "preact";
import type { Run, RunComparison, RunGame } from "../../api/jobs";
import { useCall } from "../../api/useCall";
import { clock, count, playerName, points, sentence, stem } from "../../model/format";
import { amend, go, link, route } from "../../state/route";
import { Button, Select } from "../../ui/controls";
import { Badge, Failed, Loading } from "../../ui/layout";
import { ReportButton } from "../ReportButton";
import { Total } from "../Total";
import { LeagueTable } from "./LeagueTable";
import { StandingsTable } from "./Standings";

const mostShown = 300;

/** One run's table and games, or the games in which it differs from another. */
export function OpenRun({ folder, others }: { folder: string; others: Run[] }): JSX.Element {
  const { on, against, baseline = "" } = route.value.params;
  const { data, error } = useCall("runs/open", { folder });
  const compared = useCall("runs/compare", baseline ? { folder, baseline } : null);
  const comparison = compared.fresh ? compared.data : undefined;
  const games = (baseline ? comparison?.changed : data?.games)?.filter(
    (game) =>
      (!on || game.map === on) && (!against || [game.opponent, game.player].includes(against)),
  );
  return (
    <>
      <div class="toolbar">
        <Button
          label="All runs"
          icon={ArrowLeft}
          bare
          onClick={() => go("home", { tab: "Runs" })}
        />
        <b class="clip">{stem(folder)}</b>
        <span class="grow clip muted">
          {[data?.casebase, data?.engine].filter(Boolean).join(" on ")}
        </span>
        {against && (
          <Button label="Show all its games" onClick={() => amend({ on: "", against: "" })} />
        )}
        <Select
          label="Compare with the run"
          value={baseline}
          choices={[
            ["", baseline ? "Stop comparing" : "Compare with…"],
            ...others.map(
              (one) =>
                [
                  one.folder,
                  (one.folder === baseline ? "Compared with " : "") + stem(one.folder),
                ] as const,
            ),
          ]}
          onChange={(other) => amend({ baseline: other, on: "", against: "" })}
        />
        <ReportButton about={{ folder }} />
      </div>
      {data ? (
        <div class="run">
          <div class="scroll stack tight padded">
            {data.standings && <StandingsTable run={folder} standings={data.standings} />}
            {data.league && <LeagueTable run={folder} league={data.league} />}
          </div>
          <div class="scroll">
            {compared.error && <p class="padded bad">{sentence(compared.error)}</p>}
            {comparison && <Difference baseline={baseline} comparison={comparison} />}
            {games && games.length > 0 && (
              <Games games={games} league={data.kind === "league"} baseline={baseline} />
            )}
          </div>
        </div>
      ) : error ? (
        <Failed title="This run cannot be opened" error={error} />
      ) : (
        <Loading what={`Opening ${stem(folder)}`} />
      )}
    </>
  );
}

function Difference({
  baseline,
  comparison,
}: {
  baseline: string;
  comparison: RunComparison;
}): JSX.Element {
  const { pairs, gained, lost, difference } = comparison;
  const { standings } = comparison.baseline;
  return (
    <div class="stack tight padded" role="group" aria-label="Difference">
      {standings && (
        <p>
          {stem(baseline)}: <Total standings={standings} />
        </p>
      )}
      {pairs === 0 ? (
        <p class="muted">They share no game: none has the same map, opponent, slot and seed.</p>
      ) : (
        <p>
          <b class={difference.low > 0 ? "good" : difference.high < 0 ? "bad" : ""}>
            {points(difference.value)} points
          </b>{" "}
          <span class="muted" title="With its 95% interval">
            ({points(difference.low)} to {points(difference.high)})
          </span>
          . Of the {count(pairs, "game")} that they share, only this run won {gained}, and only the
          other {lost}.
        </p>
      )}
    </div>
  );
}

interface GamesProps {
  games: (RunGame & { other?: RunGame })[];
  league: boolean;
  baseline: string;
}

function Result({ game: { result, error } }: { game: RunGame }): JSX.Element {
  return (
    <td title={error}>
      <Badge text={result === "error" ? "broke off" : result} />
    </td>
  );
}

function Games({ games, league, baseline }: GamesProps): JSX.Element {
  return (
    <>
      <table class="run-games" aria-label="Games of the run">
        <thead>
          <tr>
            <th>Game</th>
            <th class="end">Slot</th>
            <th class="end">Seed</th>
            <th>Result</th>
            {baseline ? <th>The other</th> : <th class="end">Length</th>}
          </tr>
        </thead>
        <tbody>
          {games.slice(0, mostShown).map((game, index) => {
            const { player, map, opponent, trace, other } = game;
            const title = `${league ? `${playerName(player)} on ` : ""}${stem(map)} against ${playerName(opponent)}`;
            return (
              <tr key={index}>
                <td title={trace ?? "Its trace was not kept"}>
                  {trace ? (
                    <a href={link("timeline", { trace, compare: other?.trace })}>{title}</a>
                  ) : (
                    title
                  )}
                </td>
                <td class="end figures">{game.slot}</td>
                <td class="end figures">{game.seed}</td>
                <Result game={game} />
                {other ? (
                  <Result game={other} />
                ) : (
                  <td class="end figures">{game.cycles && clock(game.cycles)}</td>
                )}
              </tr>
            );
          })}
        </tbody>
      </table>
      {games.length > mostShown && (
        <p class="padded muted">
          And {games.length - mostShown} more, which the filter in Traces finds.
        </p>
      )}
    </>
  );
}
