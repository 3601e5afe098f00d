import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { clock, count, playerName, sentence, stem } from "../model/format";
import { rules } from "../model/rules";
import { Button } from "../ui/controls";
import { Badge, Banner } from "../ui/layout";
import { Cohorts } from "./Cohorts";
import type { Ground, RunReport } from "./data";
import { Results } from "./Results";
import { Section, Table } from "./Section";
import { SiteMap } from "./SiteMap";

const sideColors = { own: "ours", ally: "ally", enemy: "theirs" };
const firstGames = 40;

function GroundMap({ ground: { map, slot, games, rows, marks } }: { ground: Ground }): JSX.Element {
  const colored = marks.map((mark) => ({
    ...mark,
    color: mark.side ? sideColors[mark.side] : (rules.type(mark.type ?? "").gives ?? "neutral"),
  }));
  const sites = colored
    .flatMap(({ type, ...mark }) => (type ? [{ ...mark, type }] : []))
    .sort((a, b) => a.count - b.count)
    .map((site) => ({
      ...site,
      opacity: Math.min(1, 0.1 + site.count / games),
      tip: `${rules.label(site.type)}, ${count(site.count, "time")}`,
    }));
  const label = `${map} from slot ${slot}`;
  return (
    <figure class="stack tight">
      <div class="pair">
        <SiteMap label={`Buildings on ${label}`} rows={rows} sites={sites} deaths={[]} />
        <SiteMap
          label={`Deaths on ${label}`}
          rows={rows}
          sites={[]}
          deaths={colored.filter(({ type }) => !type)}
        />
      </div>
      <figcaption>
        {label} <span class="muted">in {count(games, "game")}</span>
      </figcaption>
    </figure>
  );
}

function Games({ run: { games, runs } }: { run: RunReport }): JSX.Element {
  const [all, setAll] = useState(games.length <= firstGames);
  const sorted = games.toSorted((a, b) => Number(a.result === "win") - Number(b.result === "win"));
  const several = new Set(games.map(({ player }) => player)).size > 1;
  const planned = games.some(({ opening }) => opening);
  const rows = sorted.slice(0, all ? undefined : firstGames).map((game) => [
    <>
      {runs.length > 1 && game.run && `${game.run}: `}
      {several && `${playerName(game.player)} on `}
      {stem(game.map)} against {playerName(game.opponent)}
      {game.trace && <small class="muted">{game.trace}</small>}
      {game.error && <small class="bad">{sentence(game.error)}</small>}
    </>,
    ...(planned ? [game.opening, game.blamed] : []),
    game.slot,
    game.seed,
    game.cycles && clock(game.cycles),
    <Badge text={game.result === "error" ? "broke off" : game.result} />,
  ]);
  const plans = planned ? ["Opening plan", "Most to blame"] : [];
  return (
    <Section
      title="Games"
      lead={`Those that were not won come first.${all ? "" : ` These are ${firstGames} of ${games.length}.`}`}
    >
      <Table
        label="Games"
        heads={["Game", ...plans, "Slot", "Seed", "Length", "Result"]}
        words={1 + plans.length}
        rows={rows}
      />
      {!all && (
        <p class="on-screen">
          <Button label={`Show all ${count(games.length, "game")}`} onClick={() => setAll(true)} />
        </p>
      )}
    </Section>
  );
}

export function RunPage({
  name,
  period,
  run,
}: {
  name: string;
  period: number;
  run: RunReport;
}): JSX.Element {
  return (
    <>
      <header class="stack">
        <h1>
          {name}: {count(run.games.length, "game")}
        </h1>
        {run.picked > 0 && (
          <Banner kind="warn">
            Left out of the win rates: {count(run.picked, "trace")} from a run whose results were
            not read, since some of a run’s games can give a false rate. Export the run’s folder for
            its rates.
          </Banner>
        )}
        {run.errors.map((error) => (
          <Banner key={error} kind="warn">
            Passed over {error}
          </Banner>
        ))}
      </header>
      {run.runs.map((results, index) => (
        <Results key={index} results={results} named={run.runs.length > 1} />
      ))}
      <Cohorts run={run} period={period} />
      {run.grounds.length > 0 && (
        <Section
          title="Where things were built and died"
          lead="The player is blue, allies are teal, and enemies are red. On the left of each pair, a building is more solid the more games had it there. On the right, discs are units that died, and are larger for more. These are of all the traces."
        >
          <div class="grounds">
            {run.grounds.map((ground, index) => (
              <GroundMap key={index} ground={ground} />
            ))}
          </div>
        </Section>
      )}
      {run.games.length > 0 && <Games run={run} />}
    </>
  );
}
