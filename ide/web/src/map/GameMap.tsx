import { computed } from "@preact/signals";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Order, Unit } from "../api/trace";
import { number, playerName } from "../model/format";
import type { Game } from "../model/game";
import { Camera } from "./camera";
import { MapView } from "./MapView";
import { unitAt } from "./scene";

interface Props {
  game: Game;
  label?: string;
  /** To share one with another map. */
  camera?: Camera;
  unit?: number;
  order?: Order;
  onPick?: (unit: Unit | undefined) => void;
}

/** The map of a game at its playhead, with each player's stock. */
export function GameMap({ game, label = "Map", camera, unit, order, onPick }: Props): JSX.Element {
  const ownCamera = useMemo(() => new Camera(), []);
  const scene = useMemo(
    () =>
      computed(() => {
        const moment = game.moment.value;
        const selected = new Set(unit === undefined ? order?.actors : [unit]);
        return moment && { ...moment, slot: game.slot, selected, orders: order && [order] };
      }),
    [game, unit, order],
  );
  return (
    <div class="game-map">
      <div class="fill">
        <MapView
          scene={scene}
          camera={camera ?? ownCamera}
          label={label}
          onClick={(point) => scene.value && onPick?.(unitAt(scene.value, point))}
        />
      </div>
      <Stocks game={game} />
    </div>
  );
}

function Stocks({ game }: { game: Game }): JSX.Element {
  const players = useMemo(() => computed(() => game.moment.value?.frame.players), [game]).value;
  return (
    <div class="stocks">
      {game.header?.players.map(({ slot, player, ally }, index) => {
        const side = index === 0 ? "ours" : ally ? "ally" : "theirs";
        const state = players?.find((one) => one.slot === slot);
        return (
          <div key={slot}>
            <i class="dot" style={{ background: `var(--${side})` }} />
            <span class="grow clip">{playerName(player)}</span>
            {state && (
              <span class="muted nowrap">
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
