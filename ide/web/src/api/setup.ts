// What the calls that start games and tournaments take.

/** In place of an opponent: seats such as "0=jalad", and teams such as "0,1/2,3". */
export interface Lineup {
  seats: string[];
  teams: string;
}
export interface Handicaps {
  fog?: boolean;
  /** For every agent in the game. */
  orders_a_minute?: number;
}
interface Conditions extends Handicaps {
  seed: number;
  resources?: string;
  max_cycles?: number;
}

export type Pairing = Conditions & { map: string } & (
    { opponent: string; slots: number[] } | Lineup
  );

export interface Schedule extends Conditions {
  maps: string[];
  games: number;
  engine: string;
  think?: number;
}
