// Highlighting and completion for POSH plans. The server parses them.

import type { CompletionContext, CompletionResult } from "@codemirror/autocomplete";
import { StreamLanguage } from "@codemirror/language";

const keywords =
  "documentation AP C AD DC RDC SDC SRDC drives elements goal trigger vars nil true false".split(
    " ",
  );
const units = "hours minutes seconds hz pm none".split(" ");

export const lapLanguage = StreamLanguage.define({
  startState: () => ({ depth: 0 }),
  token(stream, state) {
    if (stream.eatSpace()) return null;
    if (stream.match(/^[;#].*/)) return "comment";
    if (stream.match(/^"(?:\\.|[^"])*"?/)) return "string";
    if (stream.match(/^[()]/)) {
      state.depth = Math.max(0, state.depth + (stream.current() === "(" ? 1 : -1));
      return "operator";
    }
    if (stream.match(/^[,=]/)) return "operator";
    if (stream.match(/^\$[^\s();#",=]*/)) return "typeName";
    stream.match(/^[^\s();#",]+/);
    const word = stream.current().toLowerCase();
    if (keywords.some((one) => one.toLowerCase() === word)) return "keyword";
    return units.includes(word) ? "typeName" : Number.isNaN(Number(word)) ? null : "number";
  },
  indent: (state) => 2 * state.depth,
  languageData: { commentTokens: { line: ";" }, closeBrackets: { brackets: ["(", '"'] } },
});

export function completeLap(context: CompletionContext, names: string[]): CompletionResult | null {
  const word = context.matchBefore(/[\w-]*/);
  if (!word || /^[\d-]/.test(word.text) || (word.text === "" && !context.explicit)) return null;
  return {
    from: word.from,
    options: [...names, ...keywords, ...units].map((label) => ({ label })),
    validFor: /^[\w-]*$/,
  };
}
