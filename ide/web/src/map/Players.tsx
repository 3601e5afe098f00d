import { computed } from "@preact/signals";
import { sort } from "d3-array";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { number } from "../model/format";
import type { Game } from "../model/game";
import { colorAt, seatName, sideAt } from "../model/sides";
import { Select } from "../ui/controls";

/** Under fog, chooses between the truth and one player's sight. */
export function SightChoice({ game }: { game: Game }): JSX.Element | null {
  if (!game.header?.fog) return null;
  const { players } = game.header;
  const confined = game.confined.value;
  const sights = players
    .filter(({ slot }) => !confined || slot === game.slot)
    .map((one) => {
      const through = one.eyes === "all" ? ", which sees through fog" : "";
      return [String(one.slot), `Sight of ${seatName(one, players)}${through}`] as const;
    });
  return (
    <div class="sight">
      <Select
        label="Sight"
        value={String(game.sight.value ?? "")}
        choices={confined ? sights : [["", "The truth"], ...sights]}
        onChange={(slot) => (game.sight.value = slot ? Number(slot) : undefined)}
      />
      {confined && <span class="muted clip">The rest shows once the game is over.</span>}
    </div>
  );
}

/** Each player's color, name and stock. A player's sight has only its own stock. */
export function Stocks({ game }: { game: Game }): JSX.Element {
  const states = useMemo(() => computed(() => game.moment.value?.frame.players), [game]).value;
  const seer = useMemo(() => computed(() => game.moment.value?.seer), [game]).value;
  const players = game.header?.players ?? [];
  const byTeam = sort(players.entries(), ([index]) => sideAt(index, players) === "theirs");
  return (
    <div class="stocks">
      {byTeam.map(([index, player]) => {
        const known = seer === undefined || seer === player.slot;
        const state = known ? states?.find((one) => one.slot === player.slot) : undefined;
        return (
          <div key={player.slot}>
            <i class="dot" style={{ background: `var(--${colorAt(index, players)})` }} />
            <span class="grow clip">
              {seatName(player, players)}
              {player.ally && ", ally"}
            </span>
            {state && (
              <span class="muted clip">
                {number(state.stock.gold)} gold · {number(state.stock.wood)} wood ·{" "}
                {state.stock.oil > 0 && `${number(state.stock.oil)} oil · `}
                {state.demand}/{state.supply} food
              </span>
            )}
          </div>
        );
      })}
    </div>
  );
}
