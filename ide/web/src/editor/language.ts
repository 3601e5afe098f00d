// Highlighting and completion for goals, behaviors, patterns and fixes. The server parses them.

import {
  snippetCompletion,
  type Completion,
  type CompletionContext,
  type CompletionResult,
} from "@codemirror/autocomplete";
import { StreamLanguage } from "@codemirror/language";
import { tagHighlighter, tags } from "@lezer/highlight";
import type { Words } from "../api/calls";
import { resources } from "../model/format";
import { rules } from "../model/rules";

export type Dialect = "behaviors" | "patterns";

const verbs =
  "achieve maintain build train upgrade research harvest attack repair cut move patrol hold withdraw wait breach cast autocast".split(
    " ",
  );
const shared =
  "sequence parallel queue repeat times until if else group up to by off at across via site with share reinforce keep prefer ferry escort for as after cue and or not".split(
    " ",
  );
const keywords: Record<Dialect, string[]> = {
  behaviors:
    "behavior goal maintained priority importance fading when unless within means done require alive constraint from also disabled episode outcome on opposition against in".split(
      " ",
    ),
  patterns:
    "pattern when lacking weight fix in let of insert replace remove scale parallelize supply lately then within".split(
      " ",
    ),
};
/** They follow an anchor, each with a number. Elsewhere they can be names. */
const offsets = ["ahead", "behind", "left", "right", "within"];
const unitEvents = ["idling", "attacked", "made", "lost", "killed", "unforeseen"];
const name = /^[\p{L}_][\p{L}\w\-/.]*/u;

interface State {
  depth: number;
  /** The last word, or a comma. */
  last: string;
  /** Among the places after `via`. */
  inRoute: boolean;
}

/** `rest` is the line after the word. */
function styleOf(word: string, rest: string, dialect: Dialect, state: State): string | null {
  const { last, inRoute } = state;
  state.last = last === "up" && word === "to" ? "up to" : word;
  if (offsets.includes(word) && /^\s+-?\d/.test(rest)) return "keyword";
  const placed = ["at", "to", "across", "via"].includes(last) || (inRoute && last === ",");
  if (placed && word !== "site") return "string";
  if (rest.startsWith("(") && !["if", "not", "and", "or"].includes(word)) return "typeName";
  const verb = verbs.includes(word);
  if (!verb && !shared.includes(word) && !keywords[dialect].includes(word)) return null;
  state.inRoute = word === "via";
  return verb ? "macroName" : "keyword";
}

export function language(dialect: Dialect): StreamLanguage<State> {
  return StreamLanguage.define<State>({
    startState: () => ({ depth: 0, last: "", inRoute: false }),
    token(stream, state) {
      if (stream.eatSpace()) return null;
      if (stream.match(/^#.*/)) return "comment";
      if (stream.match(name)) {
        const word = stream.current().toLowerCase();
        return styleOf(word, stream.string.slice(stream.pos), dialect, state);
      }
      state.last = stream.peek() === "," ? "," : "";
      if (stream.match(/^"[^"]*"?/)) return "string";
      if (stream.match(/^-?\d+(\.\d+)?/)) return "number";
      if (stream.match(/^[<>=!]+/)) return "operator";
      if (stream.eat("$") && stream.match(name)) return "atom";
      const sign = stream.current() || stream.next();
      state.depth = Math.max(0, state.depth + (sign === "{" ? 1 : sign === "}" ? -1 : 0));
      return null;
    },
    indent: (state, after) => 2 * Math.max(0, state.depth - (after.startsWith("}") ? 1 : 0)),
    languageData: {
      commentTokens: { line: "#" },
      indentOnInput: /^\s*\}$/,
      closeBrackets: { brackets: ["(", "{", '"'] },
    },
  });
}

export const highlighter = tagHighlighter([
  { tag: tags.keyword, class: "code-keyword" },
  { tag: tags.macroName, class: "code-verb" },
  { tag: tags.typeName, class: "code-call" },
  { tag: [tags.number, tags.atom], class: "code-number" },
  { tag: tags.string, class: "code-string" },
  { tag: [tags.comment, tags.operator], class: "muted" },
]);

function plain(labels: readonly string[], type: string, boost = 0): Completion[] {
  return labels.map((label) => ({ label, type, boost }));
}

function calling(label: string, parameters: string[], info?: string): Completion {
  if (parameters.length === 0) return { label, type: "function", info };
  return snippetCompletion(`${label}(${parameters.map((one) => `\${${one}}`).join(", ")})`, {
    label,
    detail: `(${parameters.join(", ")})`,
    type: "function",
    info,
  });
}

const anchorArguments: Record<string, string[]> = { way: ["percent"], beside: ["building"] };

/** What can follow `before` if that ends in or before a place. */
function placeOptions(before: string, words: Words): Completion[] | undefined {
  const anchors = words.anchors.map((anchor) => calling(anchor, anchorArguments[anchor] ?? []));
  const goal = /([\w-]+)\(\s*$/.exec(before)?.[1];
  if (words.goals.some(({ name, parameters }) => name === goal && parameters[0] === "place"))
    return plain(words.anchors, "enum");
  if (/\b(way|expansion)\(\s*$/.test(before)) return [];
  const start = /.*\b(at|(?<!\bup\s+)to|across|via)\s+/.exec(before);
  if (!start) return undefined;
  const rest = before.slice(start[0].length);
  const place = String.raw`(?!site\b)[a-z_]+(\([^()]*\))?(\s+(${offsets.join("|")})\s+-?\d+)*`;
  const earlier = start[1] === "via" ? String.raw`^(${place}\s*,\s*)*` : "^";
  if (new RegExp(`${earlier}$`).test(rest))
    return start[1] === "at" && !/\([^()]*$/.test(before)
      ? [...anchors, ...plain(["site"], "keyword")]
      : anchors;
  if (new RegExp(String.raw`${earlier}${place}\s+$`).test(rest))
    return [
      ...plain(offsets, "keyword", 1),
      ...plain(/\([^()]*$/.test(before) ? [] : shared, "keyword"),
    ];
  return undefined;
}

function namesIn(text: string, pattern: RegExp): string[] {
  return [...new Set(Array.from(text.matchAll(pattern), (match) => match[1] ?? ""))];
}

/** With the goals that the text defines, which the server knows only once it is saved. */
function withGoalsOf(text: string, words: Words): Words {
  const own = Array.from(
    text.matchAll(/^\s*goal\s+([\w-]+)(?:\(([^)]*)\))?.*/gm),
    ([line, name = "", list]) => ({ name, parameters: list?.match(/[\w-]+/g) ?? [], text: line }),
  );
  const others = words.goals.filter(({ name }) => !own.some((goal) => goal.name === name));
  return { ...words, goals: [...own, ...others] };
}

/** Those of the goal, behavior or fix that `above` ends in. */
function parametersIn(above: string): string[] {
  const [head = "", kind, list = ""] =
    [...above.matchAll(/^\s*(goal|behaviou?r|fix)\b[^({\n]*(?:\(([^)]*)\))?/gm)].at(-1) ?? [];
  if (kind === "goal") return list.match(/[\w-]+/g) ?? [];
  if (kind !== "fix") return namesIn(list, /\$([\w-]+)/g);
  return ["number", ...namesIn(above.slice(above.lastIndexOf(head)), /\blet\s+([\w-]+)/g)];
}

/** What can follow `before`, the line up to the word that is being typed, in `text`. */
function optionsAfter(before: string, text: string, dialect: Dialect, words: Words): Completion[] {
  const units = words.units.map((label) => ({
    label,
    type: "class",
    boost: /^(unit|upgrade)-/.test(label) ? -50 : 0,
  }));
  const patterns = words.patterns.map((one) => ({
    label: one.name,
    info: one.description,
    type: "variable",
  }));
  const sensors = [
    ...words.sensors.map((sensor) =>
      calling(sensor.name, sensor.argument ? [sensor.argument] : []),
    ),
    ...["min", "max"].map((formula) => calling(formula, ["a", "b"])),
  ];
  const events = [
    ...unitEvents.map((event) => calling(event, ["units"])),
    calling("ordered", ["kind"]),
    calling("failed", ["kind"]),
  ];
  if (/\b(behaviou?r|goal|pattern|fix|as|let|group)\s+$/.test(before)) return [];
  if (/\bwait\s+$/.test(before)) return plain(["for", "until"], "keyword");
  if (/\bwait\s+for\s+([^\s,]+,\s*)*$/.test(before))
    return plain(namesIn(text, /\bgroup\s+(\S+)\s+with\b/g), "variable");
  if (/\b(by|after)\s+([^\s,]+,\s*)*$/.test(before))
    return plain(namesIn(text, /\b(?:as|group)\s+(?!with\b)([\w-]+)/g), "variable");
  if (/\brepeat\s+\d+\s+$/.test(before)) return plain(["times"], "keyword");
  if (/\brepeat\s+\d+\s+times\s+$/.test(before)) return [];
  const places = placeOptions(before, words);
  if (places) return places;
  if (/(\bup\s+to\s+|\b(min|max)\(([^()]|\([^()]*\))*(?<=[(,]\s*)|\s[-+*/]\s+)$/.test(before))
    return sensors;
  if (/\b((auto)?cast\s+|use\(\s*)$/.test(before)) return plain(rules.spellNames(), "enum");
  if (/\b(ferry|escort)\s+$/.test(before)) return [];
  if (/\bfailed\(\s*$/.test(before)) return plain(words.failures, "enum");
  if (/\bsite\([^)]*$/.test(before))
    return plain(["hall", "mine", "forest", "front", "open"], "property");
  if (/\b((stock|gatherers|gather)\(|(harvest|off)\s+)$/.test(before))
    return plain(resources, "enum");
  if (/\b(build|train|upgrade|research|attack|repair|prefer|with (\S+ \S+, )*\S+)\s+$/.test(before))
    return units;
  if (/\w\([\w-]+\s+$/.test(before)) return plain(["at"], "keyword");
  // A goal's arguments can be formulas.
  if (/\b(achieve|maintain)\s+[\w-]+\(([^()]|\(([^()]|\([^()]*\))*\))*$/.test(before))
    return [...units, ...sensors];
  if (/\w\([^()]*$/.test(before)) return units;
  if (/\b(achieve|maintain|episode|behaviou?r \S+ for)\s+$/.test(before))
    return words.goals.map((goal) => calling(goal.name, goal.parameters, goal.text));
  if (/\bfix .* for ([\w, ]*, )?$/.test(before)) return patterns;
  if (
    /(\b(require|alive|constraint|cue|until|if|unless|means|and|or|when|not|then|times|lacking|of)|[<>=])\s+\(*$/.test(
      before,
    )
  )
    return [
      ...sensors,
      ...(dialect === "patterns" ? [...events, ...patterns] : []),
      ...plain(/\bmeans\s+$/.test(before) ? ["not", "done"] : ["not"], "keyword"),
    ];
  return [...plain(verbs, "keyword", 1), ...plain([...shared, ...keywords[dialect]], "keyword")];
}

export function complete(
  context: CompletionContext,
  dialect: Dialect,
  words?: Words,
): CompletionResult | null {
  const word = context.matchBefore(/[\w\-/.$]*/);
  if (!words || !word || /^[\d-]/.test(word.text) || (word.text === "" && !context.explicit))
    return null;
  const before = context.state.sliceDoc(context.state.doc.lineAt(word.from).from, word.from);
  if (before.includes("#") || before.split('"').length % 2 === 0) return null;
  const text = context.state.doc.toString();
  const parameters = plain(
    parametersIn(text.slice(0, word.from)).map((parameter) => `$${parameter}`),
    "variable",
  );
  if (word.text.startsWith("$"))
    return { from: word.from, options: parameters, validFor: /^\$[\w-]*$/ };
  const options = optionsAfter(before, text, dialect, withGoalsOf(text, words));
  const takesTerm = /([(,<>=]|\bup\s+to|\bwith)\s*$/.test(before);
  return {
    from: word.from,
    options: takesTerm ? [...options, ...parameters] : options,
    validFor: /^[\w-]*$/,
  };
}
