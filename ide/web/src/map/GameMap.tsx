import { computed } from "@preact/signals";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Order, Unit } from "../api/trace";
import type { Game } from "../model/game";
import { Camera } from "./camera";
import { MapView } from "./MapView";
import { SightChoice, Stocks } from "./Players";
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
        return (
          moment && {
            ...moment,
            slot: game.slot,
            players: game.header?.players,
            selected,
            orders: order && [order],
          }
        );
      }),
    [game, unit, order],
  );
  return (
    <div class="game-map">
      <SightChoice game={game} />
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
