// A POSH plan as a tree.

/** What was written after `;` or `#`, above a line and beside it. */
export interface Remarks {
  above: string[];
  beside: string;
}

/** A drive, or an element of a competence. `limit` is its frequency or its tries. */
export interface PlanElement {
  name: string;
  trigger: string;
  action: string;
  limit: string;
  comment: string;
  remarks?: Remarks;
  /** It has the priority of the one before it. */
  tied: boolean;
}
/** The drive collection, a competence ("C"), an action pattern ("AP") or an adoption ("AD"). */
export interface PlanPart {
  kind: string;
  name: string;
  /** What stands in its `vars(...)`. */
  variables: string;
  time: string;
  /** Its goal, or its steps. */
  senses: string;
  /** Of an adoption. */
  action: string;
  comment: string;
  remarks?: Remarks;
  elements: PlanElement[];
}
export interface PlanOutline {
  documentation: string[];
  parts: PlanPart[];
  /** The remarks at the first parenthesis, at the documentation, and after all the parts. */
  start: Remarks;
  about: Remarks;
  end: Remarks;
}
