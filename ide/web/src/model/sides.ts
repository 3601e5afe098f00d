// Who is with whom, and each player's color and name.

import type { Participant, Unit } from "../api/trace";
import { playerName } from "./format";
import { alliesOf, fights, neutral, type Frame } from "./frame";
import { rules } from "./rules";

export type Side = "ours" | "ally" | "theirs";

const mostShades = { ours: 1, ally: 6, theirs: 7 };

/** At the start, and as the first of a game's players sees it. */
export function sideAt(index: number, players: readonly Participant[]): Side {
  return index === 0 ? "ours" : players[index]?.ally ? "ally" : "theirs";
}

/** The name of a player's color in the style sheet, such as "theirs-2" for the second enemy. */
export function colorAt(index: number, players: readonly Participant[]): string {
  const side = sideAt(index, players);
  const rank = players.filter(
    (_, other) => other <= index && sideAt(other, players) === side,
  ).length;
  return rank > 1 ? `${side}-${Math.min(rank, mostShades[side])}` : side;
}

/** Likewise a unit's, where `slot` is ours. Without `players`, a side has one color. */
export function colorOf(
  unit: Unit,
  slot: number,
  frame: Frame,
  players: readonly Participant[] = [],
): string {
  if (unit.owner === slot) return "ours";
  const allied = alliesOf(slot, frame).includes(unit.owner);
  if (unit.owner === neutral || !(allied || fights(slot, unit.owner, frame)))
    return rules.type(unit.type).gives ?? "neutral";
  const side = allied ? "ally" : "theirs";
  const index = players.findIndex((one) => one.slot === unit.owner);
  // In a game that was imported, players can change sides.
  return index >= 0 && sideAt(index, players) === side ? colorAt(index, players) : side;
}

/** With the slot, unless the name alone tells a game's two players apart. */
export function seatName({ slot, player }: Participant, players: readonly Participant[]): string {
  const plain = players.length === 2 && players[0]?.player !== players[1]?.player;
  return plain ? playerName(player) : `${playerName(player)} (slot ${slot})`;
}

/** Such as "Ally: horde (slot 1)". Nothing in a game of two, or for our own or a neutral unit. */
export function describeOwner(unit: Unit, players: readonly Participant[]): string | undefined {
  const owner = players.slice(1).find((one) => one.slot === unit.owner);
  if (!owner || players.length <= 2) return undefined;
  return `${owner.ally ? "Ally" : "Enemy"}: ${seatName(owner, players)}`;
}
