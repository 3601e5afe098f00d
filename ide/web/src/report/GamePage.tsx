import type { JSX } from "preact";
import { clock, outcomeOf, resources, sentence, type Outcome } from "../model/format";
import { colorAt, seatName } from "../model/sides";
import { Banner } from "../ui/layout";
import type { Figure, GameReport } from "./data";
import { Findings } from "./Findings";
import { Places } from "./Places";
import { PlanStory } from "./PlanStory";
import { Plots, type Plot } from "./Plots";
import { Key, Section } from "./Section";

const verdicts: Record<Outcome, string> = {
  win: "Won",
  loss: "Lost",
  draw: "Drawn",
  stopped: "Left undecided",
  "broke off": "Broke off",
  unfinished: "Unfinished",
  playing: "Unfinished",
};

function plotsOf({ header: { players }, series }: GameReport): Plot[] {
  const ofAll = (name: string, figure: Figure, low = false): Plot => ({
    name,
    low,
    lines: players.map((player, seat) => ({
      label: seatName(player, players),
      color: colorAt(seat, players),
      values: series[seat]?.[figure] ?? [],
    })),
  });
  const stock = resources
    .map((figure) => ({ label: figure, color: figure, values: series[0]?.[figure] ?? [] }))
    .filter(({ label, values }) => label !== "oil" || new Set(values).size > 1);
  return [
    ofAll("Army value", "army_value"),
    ofAll("Workers", "workers", true),
    { name: "The player’s stock", low: true, lines: stock },
    ofAll("Value of all units and buildings", "total_value", true),
    ofAll("Value lost so far", "lost_value", true),
  ];
}

function Heading({ name, game }: { name: string; game: GameReport }): JSX.Element {
  const { header, ending, cycles, casebase = header.casebase, summary } = game;
  const { players, map, engine, seed, difficulty, fog } = header;
  const outcome = outcomeOf(ending, false);
  const facts = [
    name,
    `engine ${engine}`,
    `seed ${seed}`,
    casebase && `case base ${casebase}`,
    difficulty !== undefined && `difficulty ${difficulty}`,
    header.resources && `${header.resources} resources`,
    fog && "fog of war",
  ];
  return (
    <header class="stack">
      <h1>
        <span data-status={outcome}>{verdicts[outcome]}</span> at {clock(cycles)} on {map}
      </h1>
      <p class="keys" aria-label="Players">
        {players.map((player, seat) => (
          <Key key={seat} color={colorAt(seat, players)}>
            <b>{seatName(player, players)}</b>{" "}
            <span class="muted">
              ({seat === 0 ? "the player" : player.ally ? "ally" : "enemy"})
            </span>
          </Key>
        ))}
      </p>
      <p class="muted">{facts.filter(Boolean).join(" · ")}</p>
      {!ending && <Banner kind="warn">The trace has no end, so the game has no result.</Banner>}
      {header.exact === false && (
        <Banner kind="warn">This game was re-enacted from a log, and only comes near it.</Banner>
      )}
      <p>{sentence(summary)}</p>
      {header.note && <p class="muted">{header.note}</p>}
      {fog && <p class="muted">The plots and the map show the truth, and not what a player saw.</p>}
    </header>
  );
}

export function GamePage({
  name,
  period,
  game,
}: {
  name: string;
  period: number;
  game: GameReport;
}): JSX.Element {
  if (game.rows.length === 0)
    return (
      <>
        <Heading name={name} game={game} />
        <Section title="Nothing to show" lead="The trace stops before the game’s first moment." />
      </>
    );
  return (
    <>
      <Heading name={name} game={game} />
      <Section title="Economy and army">
        <Plots plots={plotsOf(game)} period={period} length={game.cycles} start={game.strongest} />
      </Section>
      <Places game={game} />
      <PlanStory game={game} />
      <Findings game={game} />
    </>
  );
}
