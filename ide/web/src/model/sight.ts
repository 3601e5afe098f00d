// How much of the ground a player under fog sees. The server works it out.

export const unexplored = 0;
export const outOfSight = 1;
export const inSight = 2;

/** One of those three for each tile, row by row, from pairs of one and its number of tiles. */
export function fogFrom(runs: readonly number[]): Uint8Array {
  const lengths = runs.filter((_, index) => index % 2 === 1);
  const tiles = new Uint8Array(lengths.reduce((sum, length) => sum + length, 0));
  let start = 0;
  lengths.forEach((length, run) =>
    tiles.fill(runs[2 * run] ?? unexplored, start, (start += length)),
  );
  return tiles;
}
