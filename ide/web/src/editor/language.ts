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

export type Dialect = "behaviors" | "patterns";

const verbs =
  "achieve maintain build train upgrade research harvest attack repair cut move patrol hold".split(
    " ",
  );
const shared =
  "sequence parallel queue repeat until up to by off at site with share reinforce as after cue and or".split(
    " ",
  );
const keywords: Record<Dialect, string[]> = {
  behaviors:
    "behavior for goal maintained priority importance fading when unless within means require alive constraint from also disabled episode outcome on opposition against in".split(
      " ",
    ),
  patterns:
    "pattern when lacking weight fix for in let of insert replace remove scale parallelize supply not lately then within times".split(
      " ",
    ),
};
const unitEvents = ["idling", "attacked", "made", "lost", "killed"];
const resources = ["gold", "wood", "oil"];
const name = /^[\p{L}_][\p{L}\w\-/.]*/u;

export function language(dialect: Dialect): StreamLanguage<{ depth: number }> {
  return StreamLanguage.define({
    startState: () => ({ depth: 0 }),
    token(stream, state) {
      if (stream.eatSpace()) return null;
      if (stream.match(/^#.*/)) return "comment";
      if (stream.match(/^"[^"]*"?/)) return "string";
      if (stream.match(/^-?\d+(\.\d+)?/)) return "number";
      if (stream.match(/^[<>=!]+/)) return "operator";
      if (stream.eat("$") && stream.match(name)) return "atom";
      if (stream.current() === "" && stream.match(name)) {
        const word = stream.current().toLowerCase();
        if (stream.peek() === "(") return "typeName";
        return verbs.includes(word)
          ? "macroName"
          : shared.includes(word) || keywords[dialect].includes(word)
            ? "keyword"
            : null;
      }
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

function plain(labels: string[], type: string, boost = 0): Completion[] {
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

/** What can follow `before`, the line up to the word that is being typed. */
function optionsAfter(before: string, dialect: Dialect, words: Words): Completion[] {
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
  const sensors = words.sensors.map((sensor) =>
    calling(sensor.name, sensor.argument ? [sensor.argument] : []),
  );
  const events = [
    ...unitEvents.map((event) => calling(event, ["units"])),
    calling("ordered", ["kind"]),
    calling("failed", ["kind"]),
  ];
  if (/\b(behaviou?r|goal|pattern|fix|as|let)\s+$/.test(before)) return [];
  if (/\bfailed\(\s*$/.test(before)) return plain(words.failures, "enum");
  if (/\bsite\([^)]*$/.test(before))
    return plain(["hall", "mine", "forest", "front", "open"], "property");
  if (/\b((stock|gatherers|gather)\(|(harvest|off)\s+)$/.test(before))
    return plain(resources, "enum");
  if (/\w\([^()]*$|\b(build|train|upgrade|research|attack|repair|with \S+)\s+$/.test(before))
    return units;
  if (/\b(achieve|maintain|episode|behaviou?r \S+ for)\s+$/.test(before))
    return words.goals.map((goal) => calling(goal.name, goal.parameters, goal.text));
  if (/\bfix .* for ([\w, ]*, )?$/.test(before)) return patterns;
  if (
    /(\b(require|alive|constraint|cue|until|means|and|or|when|not|then|times|lacking|of)|[<>=])\s+$/.test(
      before,
    )
  )
    return dialect === "patterns"
      ? [...sensors, ...events, ...patterns, ...plain(["not"], "keyword")]
      : sensors;
  return [...plain(verbs, "keyword", 1), ...plain([...shared, ...keywords[dialect]], "keyword")];
}

export function complete(
  context: CompletionContext,
  dialect: Dialect,
  words?: Words,
): CompletionResult | null {
  const word = context.matchBefore(/[\w\-/.$]*/);
  if (!words || !word || /^[\d$-]/.test(word.text) || (word.text === "" && !context.explicit))
    return null;
  const before = context.state.sliceDoc(context.state.doc.lineAt(word.from).from, word.from);
  if (before.includes("#") || before.split('"').length % 2 === 0) return null;
  return { from: word.from, options: optionsAfter(before, dialect, words), validFor: /^[\w-]*$/ };
}
