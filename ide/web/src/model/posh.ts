import type { PlanElement, PlanOutline, PlanPart } from "../api/calls";

function remark(comment: string): string {
  return comment && ` "${comment}"`;
}
function condition(word: string, senses: string): string {
  return `(${word} ${senses ? `(${senses})` : "nil"})`;
}

function printElements(word: string, elements: PlanElement[]): string {
  const levels: string[][] = [];
  for (const { name, trigger, action, limit, comment, tied } of elements) {
    if (!tied || levels.length === 0) levels.push([]);
    levels
      .at(-1)
      ?.push(
        `(${name} ${condition("trigger", trigger)} ${action}${limit && " "}${limit}${remark(comment)})`,
      );
  }
  return `\n    (${word}${levels.map((level) => `\n      (${level.join("\n       ")})`).join("")})`;
}

function printPart(part: PlanPart): string {
  const { kind, variables, time, senses, action, comment, elements } = part;
  const name = variables.trim() ? `${part.name} vars(${variables})` : part.name;
  if (kind === "AD") return `  (AD ${name} (${condition("goal", senses)} (${action})))`;
  if (kind === "AP") return `  (AP ${name} ${time || "nil"} (${senses})${remark(comment)})`;
  if (kind === "C")
    return `  (C ${name} ${time || "nil"} ${condition("goal", senses)}${printElements("elements", elements)}${remark(comment)})`;
  return `  (${kind} ${name} ${condition("goal", senses)}${printElements("drives", elements)}${remark(comment)})`;
}

/** As a .lap file, which the server then prints in the plan's own dialect. */
export function printPlan({ documentation, parts }: PlanOutline): string {
  const about = documentation.length
    ? [`  (documentation ${documentation.map((text) => `"${text}"`).join(" ")})`]
    : [];
  return ["(", ...about, ...parts.map(printPart), ")", ""].join("\n");
}

/** Whether a text has a remark after `;` or `#`, outside its quoted texts. */
export function hasRemarks(text: string): boolean {
  return /[;#]/.test(text.replace(/"(?:\\.|[^"\\])*"/g, ""));
}

/** The next element heads the level if this one did, and so does not join the level above. */
export function takeOut(elements: PlanElement[], at: number): PlanElement[] {
  const next = elements[at + 1];
  if (next && !elements[at]?.tied) next.tied = false;
  return elements.splice(at, 1);
}
