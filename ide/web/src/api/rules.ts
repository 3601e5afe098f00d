// The rules of the game, as far as the pages need them.

import type { Stock } from "./trace";

export interface UnitType {
  name: string;
  kind: "unit" | "building" | "upgrade";
  cost: Stock;
  time: number;
  made_with?: string;
  makers?: string[];
  needs?: string[][];
  size: number;
  domain: "land" | "air" | "sea";
  hit_points: number;
  sight: number;
  weapon?: { range: number };
  wall: boolean;
  shore: boolean;
  demand: number;
  seats: number;
  harvests?: { resource: string }[];
  stores?: string[];
  gives?: string;
  built_on?: string;
  keeps_from?: { name: string; amount: number }[];
  buttons?: string[];
  spells?: { name: string; needs?: string[] }[];
  effects?: { applies_to?: string[]; converts_to?: string }[];
}
export interface Spell {
  name: string;
  mana: number;
  range: number;
  target: "self" | "unit" | "position";
  /** What it does, such as "charm" or "demolish". With "none", it only shows things. */
  working: string;
}
export type Trait = "organic" | "undead" | "cloaked" | "detector" | "has_mana";
export interface RulesData {
  roles?: { name: string; human: string; orc: string }[];
  types: UnitType[];
  spells?: Spell[];
  traits?: { trait: Trait; types?: string[] }[];
}
