// What each draft is kept under. A key begins with its kind.

export function traceKey(kind: "annotation" | "editing", trace: string): string {
  return `${kind} ${trace}`;
}

export function behaviorKey(casebase: string, name = ""): string {
  return `text ${casebase} ${name}`;
}

export function goalKey(casebase: string, name = ""): string {
  return `goal ${casebase} ${name}`;
}

/** Each press of New begins a text of its own. */
export function newKey(casebase: string, id = ""): string {
  return `new ${casebase}${id && ` #${id}`}`;
}

/** What is typed in a field of a document's editor, and has not yet gone into the document. */
export function typedKey(document: string, field = ""): string {
  return `typed ${document}\t${field}`;
}

export const ownGoalsField = "Goal definitions";

export function kindOf(key: string): string {
  return key.split(" ", 1).join();
}

/** The others, such as the tour's place, are no work that could be lost. */
export function isWork(key: string): boolean {
  return !["tour", "editing", "field"].includes(kindOf(key));
}

/** Release 1 had a second draft for a behavior's tree, and another key for a trace's goals. */
export function presentKey(key: string): string {
  const rest = key.slice(kindOf(key).length + 1);
  if (kindOf(key) === "tree") return `text ${rest}`;
  return kindOf(key) === "goals" ? typedKey(traceKey("annotation", rest), ownGoalsField) : key;
}
