import { group, groups, min } from "d3-array";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { beat, clock } from "../model/format";
import { rules } from "../model/rules";
import { colorAt, seatName } from "../model/sides";
import type { GameReport, Life } from "./data";
import { Key, Section, Table } from "./Section";
import { SiteMap, type Deaths, type Site } from "./SiteMap";

const isBuilding = ({ type }: Life): boolean => rules.type(type).kind === "building";

/** Each type that a player had, in the order in which they came. */
function Roster({ label, lives }: { label: string; lives: Life[] }): JSX.Element {
  const rows = groups(lives, (life) => life.type).map(([type, all]) => [
    rules.label(type),
    clock(min(all, (life) => life.from) ?? 0),
    all.length,
    all.filter((life) => life.fell !== undefined).length,
  ]);
  return <Table label={label} heads={["Type", "First", "Had", "Lost"]} rows={rows} />;
}

/** Where things were built and died, up to a time that the reader chooses. */
export function Places({ game }: { game: GameReport }): JSX.Element {
  const { players } = game.header;
  const end = Math.ceil(game.cycles / beat) * beat;
  const [until, setUntil] = useState(end);
  const lives = game.lives
    .filter(({ from }) => from <= until + 1)
    .map((life) => ((life.fell ?? 0) > until + 1 ? { ...life, fell: undefined } : life));
  const colorOf = ({ seat, type }: Life): string =>
    seat === undefined ? (rules.type(type).gives ?? "neutral") : colorAt(seat, players);
  const standing = lives.filter(
    (life) => isBuilding(life) && (life.changed ?? Infinity) > until + 1,
  );
  const sites = standing.map((life): Site => {
    const gone = life.fell !== undefined;
    const times = `from ${clock(life.from)}${gone ? ` to ${clock(life.fell ?? 0)}` : ""}`;
    return {
      ...life,
      color: colorOf(life),
      opacity: gone ? 0.55 : 1,
      crossed: gone,
      tip: `${rules.label(life.type)}, ${times}`,
    };
  });
  const fallen = lives.filter((life) => life.fell !== undefined && !isBuilding(life));
  const deaths = [...group(fallen, ({ x, y, seat }) => `${x} ${y} ${seat}`).values()].flatMap(
    (all): Deaths[] => (all[0] ? [{ ...all[0], color: colorOf(all[0]), count: all.length }] : []),
  );
  return (
    <Section
      title="Where things were built and died"
      lead="Squares are buildings, crossed out if they fell. Discs are units that died, in their owner’s color, and larger for more. The ground is as it was at the start."
    >
      <div class="places">
        <div class="stack tight">
          <SiteMap
            label={`Map of ${game.header.map}`}
            rows={game.rows}
            sites={sites}
            deaths={deaths}
          />
          <label class="row">
            <span class="figures">Up to {clock(Math.min(until, game.cycles))}</span>
            <input
              class="grow on-screen"
              type="range"
              max={end}
              step={beat}
              value={until}
              onInput={(event) => setUntil(event.currentTarget.valueAsNumber)}
            />
          </label>
        </div>
        <div class="stack">
          {players.map((player, seat) => (
            <details key={seat} open={seat === 0 || players.length === 2}>
              <summary>
                <Key color={colorAt(seat, players)}>{seatName(player, players)}</Key>
              </summary>
              <Roster
                label={`What ${seatName(player, players)} had`}
                lives={lives.filter((life) => life.seat === seat)}
              />
            </details>
          ))}
        </div>
      </div>
    </Section>
  );
}
