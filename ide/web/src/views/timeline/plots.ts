// The timeline's plots of resources and forces.

import type { Series } from "../../api/calls";
import { resources } from "../../model/format";
import type { Game } from "../../model/game";
import { plotLane, type Curve, type Lane } from "../../tracks/lanes";

const labels = { ours: "ours", ally: "allies’", theirs: "theirs" };

/** One for each side that the game has figures of. */
function curvesOf(figure: keyof Series, game: Game): Curve[] {
  return (["ours", "ally", "theirs"] as const)
    .filter((side) => game.series[side])
    .map((side) => ({ side, figure, color: side, label: labels[side] }));
}

/** A game without warships has no lane for fleets. */
export function plotLanes(game: Game, other?: Game): Lane[] {
  const series = [game, other].flatMap((one) => Object.values(one?.series ?? {}));
  const naval = series.some(({ fleet }) => fleet.some((ships) => ships > 0));
  const stock = resources.map((figure): Curve => ({
    side: "ours",
    figure,
    color: figure,
    label: figure,
  }));
  const workers: Curve = { side: "ours", figure: "workers", color: "neutral", label: "workers" };
  return [
    plotLane("Resources", stock, game, other),
    plotLane("Army", [...curvesOf("army", game), workers], game, other),
    ...(naval ? [plotLane("Fleet", curvesOf("fleet", game), game, other)] : []),
  ];
}
