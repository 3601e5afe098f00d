import type { Goal } from "../../api/behaviors";
import { formsOf } from "../../model/format";
import { rules } from "../../model/rules";

/** Lines to offer while a new step is typed. */
export function stepSuggestions(goals: Goal[] = []): string[] {
  return [
    ...goals.flatMap(formsOf).flatMap((form) => [`achieve ${form}`, `maintain ${form}`]),
    "build farm",
    "train worker up to 10",
    "harvest gold up to 5",
    "attack all with 10 army",
    "attack all with 12 army ferry 2 escort 2",
    "attack all with 4 warship",
    "breach",
    ...rules.spellNames().flatMap((spell) => [`cast ${spell}`, `autocast ${spell}`]),
    "build farm across choke",
    "hold with 6 army at choke",
    "move via way(50) to left_flank",
    "withdraw",
    "wait until odds > 150",
    "wait for raiders",
    "group raiders with 3 melee",
    "if enemies(flyer) >= 1",
    "else if enemies(defense) >= 1",
    "else",
    "repeat 3 times",
    "repeat until enemies(all) == 0",
    "sequence",
    "parallel",
    "queue",
  ];
}
