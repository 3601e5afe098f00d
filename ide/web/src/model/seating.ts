// The seats of a game of more than two, as a form holds them.

import type { Lineup } from "../api/setup";

export interface SeatChoice {
  slot: number;
  player: string;
  /** 0 for one who fights alone. */
  team: number;
}

export const mostSeats = 8;

/** The seats on a map with those slots. One whose slot it lacks takes a free one, or is dropped. */
export function fitted(seats: readonly SeatChoice[], slots: readonly number[]): SeatChoice[] {
  const kept = seats.slice(0, slots.length);
  const free = slots.filter((slot) => kept.every((seat) => seat.slot !== slot));
  return kept.map((seat) =>
    slots.includes(seat.slot) ? seat : { ...seat, slot: free.shift() ?? seat.slot },
  );
}

/** The new seat takes the first free slot, and joins the smaller of teams 1 and 2. */
export function withSeat(
  seats: readonly SeatChoice[],
  slots: readonly number[],
  player: string,
): SeatChoice[] {
  const size = (team: number): number => seats.filter((seat) => seat.team === team).length;
  return fitted([...seats, { slot: -1, player, team: size(1) <= size(2) ? 1 : 2 }], slots);
}

/** A seat that takes another's slot gives it its own. */
export function changed(
  seats: readonly SeatChoice[],
  index: number,
  change: Partial<SeatChoice>,
): SeatChoice[] {
  return seats.map((seat, at) => {
    if (at === index) return { ...seat, ...change };
    return seat.slot === change.slot ? { ...seat, slot: seats[index]?.slot ?? seat.slot } : seat;
  });
}

export function hasEnemies(seats: readonly SeatChoice[]): boolean {
  return seats.some(({ team }) => team === 0 || team !== seats[0]?.team);
}

export function lineupOf(seats: readonly SeatChoice[]): Lineup {
  const teams = [...new Set(seats.map(({ team }) => team))]
    .filter((team) => team !== 0)
    .map((team) => seats.filter((seat) => seat.team === team).map(({ slot }) => slot));
  return { seats: seats.map(({ slot, player }) => `${slot}=${player}`), teams: teams.join("/") };
}
