import type { ComponentChildren, JSX } from "preact";
import type { Estimate, Standings } from "../api/jobs";
import { count, percent, playerName, points, stem } from "../model/format";
import { Banner } from "../ui/layout";
import { Total } from "../views/Total";
import type { Rated, RunResults } from "./data";
import { Section, Table } from "./Section";

/** A share and its interval, on a scale from none to all. */
function Interval({ rate: { value, low, high } }: { rate: Estimate }): JSX.Element {
  return (
    <svg class="interval" aria-hidden="true">
      <line class="scale" x1="0" x2="100%" y1="50%" y2="50%" />
      <line class="scale" x1="50%" x2="50%" y1="0" y2="100%" />
      <line x1={`${100 * low}%`} x2={`${100 * high}%`} y1="50%" y2="50%" />
      <circle cx={`${100 * value}%`} cy="50%" r="4" />
    </svg>
  );
}

function Rates({
  label,
  rows,
}: {
  label: string;
  rows: [ComponentChildren, Standings][];
}): JSX.Element {
  const broken = rows.some(([, { errors }]) => errors > 0);
  return (
    <Table
      label={label}
      heads={[
        label,
        "Win rate",
        "95% interval",
        "",
        "Won",
        "Lost",
        "Drawn",
        ...(broken ? ["Broke off"] : []),
      ]}
      rows={rows.map(([name, { win_rate: rate, wins, losses, draws, errors }]) => [
        name,
        <b>{percent(rate.value)}</b>,
        `${percent(rate.low)} to ${percent(rate.high)}`,
        <Interval rate={rate} />,
        wins,
        losses,
        draws,
        ...(broken ? [errors] : []),
      ])}
    />
  );
}

function Pairings({ label, rated }: { label: string; rated: Rated }): JSX.Element {
  const { pairings = [], maps = [], opponents = [] } = rated;
  // A grouping that would only repeat the pairings or the total is left out.
  const news = <Row,>(rows: Row[]): Row[] =>
    rows.length > 1 && rows.length < pairings.length ? rows : [];
  type Row = [ComponentChildren, Standings];
  return (
    <Rates
      label={label}
      rows={[
        ...(pairings.length > 1 ? [[<b>In all</b>, rated] satisfies Row] : []),
        ...news(maps).map((one): Row => [`On ${stem(one.map)}`, one]),
        ...news(opponents).map((one): Row => [`Against ${playerName(one.opponent)}`, one]),
        ...pairings.map((one): Row => [
          `${stem(one.map)} against ${playerName(one.opponent)}`,
          one,
        ]),
      ]}
    />
  );
}

function Tournament({ results }: { results: RunResults }): JSX.Element {
  const { configurations = [], standings } = results;
  const [only] = configurations;
  if (only && configurations.length === 1)
    return (
      <>
        <p class="headline">
          <Total standings={only} />
        </p>
        <Pairings label={`Games of ${playerName(only.name)}`} rated={only} />
      </>
    );
  return (
    <>
      <Rates
        label={results.kind === "traces" ? "Player" : "Configuration"}
        rows={configurations.map((one) => [playerName(one.name), one])}
      />
      {standings?.differences.map(
        ({ configuration, baseline, pairs, gained, lost, difference }) => (
          <p key={configuration}>
            {configuration} less {baseline}:{" "}
            <b class={difference.low > 0 ? "good" : difference.high < 0 ? "bad" : ""}>
              {points(difference.value)} points
            </b>{" "}
            ({points(difference.low)} to {points(difference.high)}). Of the {count(pairs, "game")}{" "}
            that both played, it gained {gained} and lost {lost}.
          </p>
        ),
      )}
      {configurations.map((one) => (
        <Pairings key={one.name} label={`Games of ${playerName(one.name)}`} rated={one} />
      ))}
    </>
  );
}

function League({ results: { league, rates = [] } }: { results: RunResults }): JSX.Element {
  const players = league?.players ?? [];
  return (
    <>
      <Table
        label="League"
        heads={["Player", "Elo", "95% interval", "Games"]}
        rows={players.map(({ name, elo, games }) => [
          playerName(name),
          <b>{elo.value}</b>,
          `${elo.low} to ${elo.high}`,
          games,
        ])}
      />
      <Rates
        label="Against all"
        rows={rates.flatMap((one) => (one.opponent ? [] : [[playerName(one.player), one]]))}
      />
      <Rates
        label="Each against each"
        rows={rates.flatMap((one) =>
          one.opponent
            ? [[`${playerName(one.player)} against ${playerName(one.opponent)}`, one]]
            : [],
        )}
      />
    </>
  );
}

/** The win rates of one run, or of the traces that lie in none. */
export function Results({ results, named }: { results: RunResults; named: boolean }): JSX.Element {
  const { name, kind, engine, casebase, played, total = played, configurations = [] } = results;
  const source =
    kind === "traces"
      ? "These count the traces that were given, which lie in no run."
      : "These count all the run’s games, with or without a trace.";
  const cases = casebase && configurations.length === 1 ? `, case base ${casebase}` : "";
  return (
    <Section
      title={named ? `Win rates of ${name}` : "Win rates"}
      lead={`Engine ${engine}${cases}. ${source} A draw, or a game that broke off, is not won.`}
    >
      {played < total && (
        <Banner kind="warn">
          This run is unfinished: it has {played} of its {count(total, "game")}.
        </Banner>
      )}
      {played > 0 &&
        (kind === "league" ? <League results={results} /> : <Tournament results={results} />)}
    </Section>
  );
}
