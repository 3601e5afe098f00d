import type { RulesData, UnitType } from "../api/calls";

const unknownType: UnitType = {
  name: "",
  kind: "unit",
  cost: { gold: 0, wood: 0, oil: 0 },
  time: 1,
  size: 1,
  domain: "land",
  hit_points: 1,
  wall: false,
  shore: false,
  demand: 0,
};

class Rules {
  private types = new Map<string, UnitType>();
  private roles = new Map<string, string>();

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
  }

  type(name: string): UnitType {
    return this.types.get(name) ?? unknownType;
  }

  /** Such as "worker", or else the type's own name. */
  role(name: string): string {
    return this.roles.get(name) ?? name;
  }

  /** Such as "Lumber mill". */
  label(name: string): string {
    const words = name
      .replace(/^(unit|upgrade)-((human|orc|elven|troll)-)?/, "")
      .replaceAll("-", " ")
      .replace(/(\D)(\d)$/, "$1 $2");
    return words.charAt(0).toUpperCase() + words.slice(1);
  }

  /** What a type can make on the built-in engine, in the order of the roles. */
  products(maker: string): UnitType[] {
    return [...this.roles.keys()]
      .map((name) => this.type(name))
      .filter(
        (type) =>
          type.makers?.includes(maker) &&
          type.domain !== "sea" &&
          !type.shore &&
          !type.built_on &&
          !type.wall,
      );
  }
}

/** The server's, loaded before anything is shown. */
export const rules = new Rules();
