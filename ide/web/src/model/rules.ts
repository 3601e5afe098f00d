import type { RulesData, Spell, Trait, UnitType } from "../api/rules";

const unknownType: UnitType = {
  name: "",
  kind: "unit",
  cost: { gold: 0, wood: 0, oil: 0 },
  time: 1,
  size: 1,
  domain: "land",
  hit_points: 1,
  sight: 0,
  wall: false,
  shore: false,
  demand: 0,
  seats: 0,
};

export const mostMana = 255;

class Rules {
  private types = new Map<string, UnitType>();
  private roles = new Map<string, string>();
  private spells = new Map<string, Spell>();
  private bearers = new Map<Trait, Set<string>>();

  load(data: RulesData): void {
    this.types = new Map(data.types.map((type) => [type.name, type]));
    this.roles = new Map(
      data.roles?.flatMap(
        (role) =>
          [
            [role.human, role.name],
            [role.orc, role.name],
          ] as const,
      ),
    );
    this.spells = new Map(data.spells?.map((spell) => [spell.name, spell]));
    this.bearers = new Map(data.traits?.map(({ trait, types }) => [trait, new Set(types)]));
  }

  type(name: string): UnitType {
    return this.types.get(name) ?? unknownType;
  }

  spell(name: string): Spell | undefined {
    return this.spells.get(name);
  }

  /** Those of the casters that can be trained. */
  spellNames(): string[] {
    const casters = [...this.roles.keys()].map((name) => this.type(name));
    return [...new Set(casters.flatMap((type) => type.spells ?? []).map(({ name }) => name))];
  }

  has(name: string, trait: Trait): boolean {
    return this.bearers.get(trait)?.has(name) ?? false;
  }

  /** Whether it is a unit, not a building, and has the button for a kind of order. */
  offers(name: string, kind: string): boolean {
    const type = this.type(name);
    return type.kind === "unit" && (type.buttons?.includes(kind) ?? false);
  }

  walks(name: string): boolean {
    const type = this.type(name);
    return type.kind === "unit" && type.domain === "land";
  }

  isOilPatch(name: string): boolean {
    const type = this.type(name);
    return type.gives === "oil" && !type.built_on;
  }

  /** Such as "worker", or else the type's own name. */
  role(name: string): string {
    return this.roles.get(name) ?? name;
  }

  /** Such as "Lumber mill". */
  label(name: string): string {
    const words = name
      .replace(/^(unit|upgrade|spell)-((human|orc|elven|troll)-)?/, "")
      .replaceAll("-", " ")
      .replace(/(\D)(\d)$/, "$1 $2");
    return words.charAt(0).toUpperCase() + words.slice(1);
  }

  /** What a type can make, in the order of the roles, and then the research that has no role. */
  products(maker: string): UnitType[] {
    const research = [...this.types.values()].filter((type) => type.kind === "upgrade");
    return [...new Set([...this.roles.keys(), ...research.map(({ name }) => name)])]
      .map((name) => this.type(name))
      .filter((type) => type.makers?.includes(maker) && !type.wall);
  }
}

/** The server's, loaded before anything is shown. */
export const rules = new Rules();
