import type { PlanElement, PlanOutline, PlanPart, Remarks } from "../api/reflexes";

function remark(comment: string): string {
  return comment && ` "${comment}"`;
}
function remarked(line: string, { above = [], beside = "" }: Partial<Remarks> = {}): string {
  return ["", ...above, `${line} ${beside}`, ""].join("\n");
}
function condition(word: string, senses: string): string {
  return `(${word} ${senses ? `(${senses})` : "nil"})`;
}

function printElements(word: string, elements: PlanElement[]): string {
  const levels: string[][] = [];
  for (const { name, trigger, action, limit, comment, remarks, tied } of elements) {
    if (!tied || levels.length === 0) levels.push([]);
    levels
      .at(-1)
      ?.push(
        remarked(
          `(${name} ${condition("trigger", trigger)} ${action} ${limit}${remark(comment)})`,
          remarks,
        ),
      );
  }
  return `(${word} ${levels.map((level) => `(${level.join("")})`).join("")})`;
}

function printPart(part: PlanPart): string {
  const { kind, variables, time, senses, action, comment, elements } = part;
  const name = variables.trim() ? `${part.name} vars(${variables})` : part.name;
  const head = remarked(`(${kind} ${name}`, part.remarks);
  if (kind === "AD") return `${head} (${condition("goal", senses)} (${action})))`;
  if (kind === "AP") return `${head} ${time || "nil"} (${senses})${remark(comment)})`;
  if (kind === "C")
    return `${head} ${time || "nil"} ${condition("goal", senses)} ${printElements("elements", elements)}${remark(comment)})`;
  return `${head} ${condition("goal", senses)} ${printElements("drives", elements)}${remark(comment)})`;
}

/** As a .lap file, which the server then lays out in the plan's own dialect. */
export function printPlan({ documentation, parts, start, about, end }: PlanOutline): string {
  const texts = documentation.map((text) => `"${text}"`).join(" ");
  return [
    remarked("(", start),
    texts && remarked(`(documentation ${texts})`, about),
    ...parts.map(printPart),
    remarked(")", end),
  ].join("");
}

/** Moves the remarks of what is removed to above `next`. */
export function handOn(gone: { remarks?: Remarks }[], next: { remarks?: Remarks }): void {
  const lines = gone.flatMap(({ remarks }) => [...(remarks?.above ?? []), remarks?.beside ?? ""]);
  const { above = [], beside = "" } = next.remarks ?? {};
  next.remarks = Object.assign(next.remarks ?? {}, {
    above: [...lines.filter(Boolean), ...above],
    beside,
  });
}

/** The next element heads the level if this one did, and so does not join the level above. */
export function takeOut(elements: PlanElement[], at: number): PlanElement[] {
  const next = elements[at + 1];
  if (next && !elements[at]?.tied) next.tied = false;
  return elements.splice(at, 1);
}
