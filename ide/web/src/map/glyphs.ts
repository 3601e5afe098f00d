// Our own emblems for units and buildings: strokes in a square of 24.

import { rules } from "../model/rules";

const sword = "M19 5 9 15M19 5h-4M19 5v4M6.5 12.5l5 5M8.5 15.5 5 19";
const bow = "M8 4c9 1 11 3 12 12M8 4l12 12M17 7 5 19M5 15v4h4";
const horse = "M7 20h11c0-8-1-14-7-15l-1-2-1.5 3L4 12l2.5 2L11 11.5C11 15 7 16 7 20Z";
const tower = "M7 21l1-11-2-2V4h3v2h2V4h2v2h2V4h3v4l-2 2 1 11Z";
const hall = "M3 20V8h3v2h2V5h3v2h2V5h3v5h2V8h3v12ZM10 20v-4a2 2 0 0 1 4 0v4";
const star = "m12 3 2.2 6.8L21 12l-6.8 2.2L12 21l-2.2-6.8L3 12l6.8-2.2Z";
const wings = "M12 17C10 11 7 8 2 8c1 3 3 5 6 5M12 17c2-6 5-9 10-9-1 3-3 5-6 5M12 17v3";
const shield = "M12 3 5 6v6c0 4 3 7 7 9 4-2 7-5 7-9V6Z";
const hull = "M2 14h20l-4 6H6Z";
const drop = "M12 3c3 5 6 8 6 12a6 6 0 0 1-12 0c0-4 3-7 6-12Z";

const byRole: Record<string, string> = {
  worker: "M5 19 16 8M8 5c5-1 12 6 11 11",
  melee: sword,
  ranged: bow,
  "elite-ranged": bow,
  cavalry: horse,
  "elite-cavalry": horse,
  siege:
    "M4 16h16M7 16 18 5M16 4l4 3M5 19a2 2 0 1 0 4 0 2 2 0 1 0-4 0M15 19a2 2 0 1 0 4 0 2 2 0 1 0-4 0",
  caster: star,
  academy: star,
  sapper: "M5 14a6 6 0 1 0 12 0 6 6 0 1 0-12 0M15 9l4-4",
  scout: "M6 9a6 6 0 1 1 12 0c0 4-4 6-4 8h-4c0-2-4-4-4-8ZM10 20h4",
  flyer: wings,
  aviary: wings,
  hall,
  keep: `${hall}M12 5V1.5h3`,
  castle: `${hall}M12 5V1.5h3M4.5 8V4M19.5 8V4`,
  farm: "M12 21V4M12 10 8 6M12 10l4-4M12 14l-5-4M12 14l5-4M12 18l-5-4M12 18l5-4",
  barracks: "M4 4l13 13M20 4 7 17M14 19l5-5M10 19l-5-5M17 17l3 3M7 17l-3 3",
  mill: "M12 3 6 12h3l-4 5h14l-4-5h3ZM12 17v4",
  smithy: "M3 7h18c0 3-3 5-6 5v4l3 3H7l3-3v-4C7 12 4 10 3 7Z",
  stables: "M6 20h3c-2-4-2-11 3-11s5 7 3 11h3c3-6 2-16-6-16S3 14 6 20Z",
  workshop:
    "M8 12a4 4 0 1 0 8 0 4 4 0 1 0-8 0M12 3v5M12 16v5M3 12h5M16 12h5M6 6l3 3M15 15l3 3M18 6l-3 3M9 15l-3 3",
  temple: "M3 9l9-5 9 5ZM6 9v9M12 9v9M18 9v9M3 20h18",
  tower,
  "guard-tower": `${tower}M12 17v-6M10 13l2-2 2 2`,
  "cannon-tower": `${tower}M10.5 14a1.5 1.5 0 1 0 3 0 1.5 1.5 0 1 0-3 0`,
  wall: "M3 6h18v12H3ZM3 12h18M9 6v6M15 12v6",
  tanker: `${hull}M12 2c1.5 2.5 3 4 3 6a3 3 0 0 1-6 0c0-2 1.5-3.5 3-6Z`,
  transport: `${hull}M6 14V8h12v6M12 8v6`,
  destroyer: `${hull}M11 14V3l7 8h-7`,
  battleship: `${hull}M9 14V6h6v8M12 6V2M9 11 3 8M15 11l6-3`,
  submarine: "M6 12h12a4 4 0 0 1 0 8H6a4 4 0 0 1 0-8ZM9 12V9h5v3M12 9V4h3",
  shipyard: "M10 5a2 2 0 1 0 4 0 2 2 0 1 0-4 0M12 7v14M8 11h8M4 14c0 4 4 7 8 7s8-3 8-7",
  foundry: "M3 20V10l5 3v-3l5 3v-3l4 2V4h4v16Z",
  refinery: `${drop}M7 15h10`,
  platform: "M3 16h18M6 16v5M18 16v5M8 16l4-13 4 13M10 10h4",
};

const gem = "M7 5h10l4 5-9 10-9-10ZM3 10h18M9 10l3 10 3-10";

export function glyphOf(name: string): string {
  const type = rules.type(name);
  const role = rules.role(name);
  if (Object.hasOwn(byRole, role)) return byRole[role] ?? "";
  if (type.kind === "upgrade")
    return role.includes("armor")
      ? shield
      : role.startsWith("melee")
        ? sword
        : role.startsWith("ranged")
          ? bow
          : "M6 12l6-6 6 6M6 19l6-6 6 6";
  if (type.gives) return type.gives === "gold" ? gem : drop;
  if (type.domain === "sea" || type.shore) return hull;
  if (type.domain === "air") return wings;
  return type.kind === "building"
    ? "M4 20V10l8-6 8 6v10Z"
    : type.weapon
      ? shield
      : "M9 12a3 3 0 1 0 6 0 3 3 0 1 0-6 0";
}
