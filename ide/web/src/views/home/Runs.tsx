import { Trophy } from "lucide-preact";
import type { JSX } from "preact";
import type { Run } from "../../api/jobs";
import { useCall } from "../../api/useCall";
import { count, moment, playerName, sentence, stem } from "../../model/format";
import { link, route } from "../../state/route";
import { Badge, Empty, Failed, Loading } from "../../ui/layout";
import { OpenRun } from "./OpenRun";
import { Total } from "../Total";
import { Curves, Outcome } from "./Training";

function Result({ run: { standings, league, total = 0 } }: { run: Run }): JSX.Element {
  const played = (standings ?? league)?.games ?? 0;
  return (
    <>
      {standings && <Total standings={standings} />}
      {league &&
        `${playerName(league.players[0]?.name ?? "")} leads after ${count(played, "game")}`}
      {played < total && <span class="muted">, {total - played} not played</span>}
    </>
  );
}

/** Every tournament, league and training of the workspace. */
export function Runs(): JSX.Element {
  const { data, error } = useCall("runs", {});
  const { run } = route.value.params;
  if (!data)
    return error ? (
      <Failed title="The runs cannot be listed" error={error} />
    ) : (
      <Loading what="Reading the runs" />
    );
  const runs = data.runs.toSorted((a, b) => b.begun - a.begun);
  if (run)
    return (
      <OpenRun
        key={run}
        folder={run}
        others={runs.filter((one) => one.folder !== run && !one.error)}
      />
    );
  if (runs.length + data.trainings.length === 0)
    return (
      <Empty icon={Trophy} title="No runs yet">
        Tournaments, leagues and training keep their results here.
      </Empty>
    );
  return (
    <div class="scroll">
      {runs.length > 0 && (
        <table class="runs" aria-label="Runs">
          <thead>
            <tr>
              <th>Run</th>
              <th>Case base</th>
              <th>Engine</th>
              <th>Result</th>
              <th class="end">Begun</th>
            </tr>
          </thead>
          <tbody>
            {runs.map((one) => (
              <tr key={one.folder}>
                <td>
                  <a href={link("home", { tab: "Runs", run: one.folder })} title={one.folder}>
                    {stem(one.folder)}
                  </a>
                </td>
                <td>{one.casebase}</td>
                <td>{one.engine}</td>
                <td title={one.error}>
                  {one.error ? (
                    <span class="bad">{sentence(one.error)}</span>
                  ) : (
                    <Result run={one} />
                  )}
                </td>
                <td class="end muted">{moment(one.begun)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
      <ul class="rows trainings" aria-label="Trainings">
        {data.trainings
          .toReversed()
          .map(({ id, title, state, curves, casebase = "", training }) => (
            <li key={id} class="stack tight">
              <div class="row">
                <b>{title}</b> <Badge text={state} />
              </div>
              {curves && <Curves curves={curves} />}
              {training && <Outcome casebase={casebase} trained={training} />}
            </li>
          ))}
      </ul>
    </div>
  );
}
