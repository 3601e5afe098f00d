import {
  acceptCompletion,
  autocompletion,
  closeBrackets,
  closeBracketsKeymap,
  closeCompletion,
  currentCompletions,
  selectedCompletionIndex,
} from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import {
  bracketMatching,
  indentOnInput,
  StreamLanguage,
  syntaxHighlighting,
} from "@codemirror/language";
import { lua } from "@codemirror/legacy-modes/mode/lua";
import { lintGutter, setDiagnostics, type Diagnostic } from "@codemirror/lint";
import { highlightSelectionMatches, searchKeymap } from "@codemirror/search";
import { Annotation, Prec, type Text } from "@codemirror/state";
import {
  drawSelection,
  EditorView,
  highlightActiveLine,
  keymap,
  lineNumbers,
  placeholder,
} from "@codemirror/view";
import { highlightCode } from "@lezer/highlight";
import { CircleCheck } from "lucide-preact";
import type { ComponentChild, JSX } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { Problem, Words } from "../api/calls";
import type { Asked } from "../api/useCall";
import { sentence } from "../model/format";
import { Banner } from "../ui/layout";
import { completeLap, lapLanguage } from "./lap";
import { complete, highlighter, language, type Dialect } from "./language";

interface Props {
  label: string;
  dialect: Dialect | "lap" | "lua";
  text: string;
  onChange: (text: string) => void;
  words?: Words;
  /** The senses and acts of a POSH plan. */
  names?: string[];
  /** Of the present text. */
  problem?: Problem;
  hint?: string;
}

const fromOutside = Annotation.define<boolean>();

function diagnosticOf({ line: number, column, message }: Problem, doc: Text): Diagnostic {
  const line = doc.line(Math.min(number, doc.lines));
  const before = new TextDecoder().decode(new TextEncoder().encode(line.text).slice(0, column - 1));
  const from = Math.min(line.to, line.from + before.length);
  const word = /^[^\s(),]*/.exec(doc.sliceString(from, line.to))?.[0] ?? "";
  return {
    from,
    to: Math.min(line.to, from + Math.max(1, word.length)),
    severity: "error",
    message: sentence(message),
  };
}

/** Enter after a word that is whole, or that no offer begins with, is meant as a new line. */
function leaveFinishedWord(editor: EditorView): boolean {
  const { state } = editor;
  const { head } = state.selection.main;
  const word = /[\w\-/.$]*$/.exec(state.sliceDoc(state.doc.lineAt(head).from, head))?.[0] ?? "";
  const labels = currentCompletions(state).map(({ label }) => label);
  const chosen = selectedCompletionIndex(state) !== 0 || word === "";
  if (!chosen && (labels.includes(word) || !labels[0]?.startsWith(word))) closeCompletion(editor);
  return false;
}

export function Editor(props: Props): JSX.Element {
  const { label, dialect, text, problem, hint = "" } = props;
  const host = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>();
  const latest = useRef(props);
  latest.current = props;

  useLayoutEffect(() => {
    const editor = new EditorView({
      parent: host.current ?? undefined,
      doc: latest.current.text,
      extensions: [
        lineNumbers(),
        lintGutter(),
        history(),
        drawSelection(),
        highlightActiveLine(),
        highlightSelectionMatches(),
        bracketMatching(),
        closeBrackets(),
        indentOnInput(),
        placeholder(hint),
        EditorView.lineWrapping,
        dialect === "lua"
          ? StreamLanguage.define(lua)
          : dialect === "lap"
            ? lapLanguage
            : language(dialect),
        syntaxHighlighting(highlighter),
        Prec.highest(keymap.of([{ key: "Enter", run: leaveFinishedWord }])),
        autocompletion({
          override: [
            (context) =>
              dialect === "lua"
                ? null
                : dialect === "lap"
                  ? completeLap(context, latest.current.names ?? [])
                  : complete(context, dialect, latest.current.words),
          ],
        }),
        keymap.of([
          { key: "Tab", run: acceptCompletion },
          ...closeBracketsKeymap,
          ...defaultKeymap,
          ...historyKeymap,
          ...searchKeymap,
        ]),
        EditorView.contentAttributes.of({ "aria-label": label }),
        EditorView.updateListener.of((update) => {
          if (update.docChanged && !update.transactions.some((one) => one.annotation(fromOutside)))
            latest.current.onChange(update.state.doc.toString());
        }),
      ],
    });
    view.current = editor;
    return () => editor.destroy();
  }, [label, dialect, hint]);

  useLayoutEffect(() => {
    const editor = view.current;
    if (!editor || editor.state.doc.toString() === text) return;
    const anchor = Math.min(editor.state.selection.main.head, editor.state.toText(text).length);
    editor.dispatch({
      changes: { from: 0, to: editor.state.doc.length, insert: text },
      selection: { anchor },
      annotations: fromOutside.of(true),
    });
  }, [text]);

  useLayoutEffect(() => {
    const editor = view.current;
    editor?.dispatch(
      setDiagnostics(editor.state, problem ? [diagnosticOf(problem, editor.state.doc)] : []),
    );
  }, [problem]);

  return <div ref={host} class="editor" />;
}

/** One below the other, with what they quote set as code. */
export function Warnings({ warnings }: { warnings: string[] }): JSX.Element | null {
  if (warnings.length === 0) return null;
  return (
    <div class="warnings">
      {warnings.map((warning, index) => (
        <Banner key={index} kind="warn">
          {sentence(warning)
            .split(/(?<!\w)'([^']+)'(?!\w)/)
            .map((piece, at) => (at % 2 ? <code key={at}>{piece}</code> : piece))}
        </Banner>
      ))}
    </div>
  );
}

/** The line under an editor that says what is wrong with its text. */
export function Verdict({
  of: { fresh, error },
  problem,
  warnings = [],
}: {
  /** The call that checks the text. */
  of: Pick<Asked<unknown>, "fresh" | "error">;
  problem?: Problem;
  warnings?: string[];
}): JSX.Element {
  if (error) return <Banner kind="warn">It cannot be checked: {sentence(error)}</Banner>;
  if (problem)
    return (
      <Banner kind="bad">
        Line {problem.line}: {problem.message}
      </Banner>
    );
  if (warnings.length) return <Warnings warnings={warnings} />;
  if (!fresh) return <div class="banner checking muted">Checking…</div>;
  return (
    <div class="banner good">
      <CircleCheck size={15} aria-hidden="true" />
      No errors
    </div>
  );
}

/** Highlighted text that cannot be edited. */
export function Code({
  text,
  dialect = "behaviors",
}: {
  text: string;
  dialect?: Dialect;
}): JSX.Element {
  const lines = useMemo(() => {
    const all: ComponentChild[][] = [[]];
    const code = text.trimEnd();
    highlightCode(
      code,
      language(dialect).parser.parse(code),
      highlighter,
      (piece, style) => all.at(-1)?.push(style ? <span class={style}>{piece}</span> : piece),
      () => all.push([]),
    );
    return all;
  }, [text, dialect]);
  return (
    <pre class="code">
      {lines.map((line, index) => (
        <div key={index}>{line}</div>
      ))}
    </pre>
  );
}
