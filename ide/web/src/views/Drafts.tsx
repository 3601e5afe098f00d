import { Copy, FilePen, Trash2 } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { count, moment, stem } from "../model/format";
import { kindOf, traceKey } from "../state/draftKeys";
import { bringBack, forget, keptDrafts, setAside, writeDraft, type Kept } from "../state/drafts";
import { refreshRecords } from "../state/draftStore";
import { attempt, notify } from "../state/notices";
import { go, traceName, type Params, type View } from "../state/route";
import { Button } from "../ui/controls";
import { Dialog } from "../ui/layout";

/** What a draft is of, and where it is edited. */
function subjectOf(key: string): [title: string, view: View, params: Params] {
  const rest = key.slice(kindOf(key).length + 1);
  const [, casebase = "", name = ""] = /^(.*) (\S*)$/s.exec(rest) ?? [];
  switch (kindOf(key)) {
    case "text":
      return [`${name} in ${casebase}`, "behaviors", { casebase, behavior: name }];
    case "goal":
      return [`The goal ${name} in ${casebase}`, "behaviors", { casebase, goal: name }];
    case "new": {
      const [into = "", draft] = rest.split(/ #(?=\w+$)/);
      return [`A new behavior in ${into}`, "behaviors", { casebase: into, tab: "new", draft }];
    }
    case "annotation":
      return [`The labels of ${stem(rest)}`, "annotate", { trace: rest }];
    case "typed": {
      const [document = "", field] = rest.split("\t");
      const [title, view, params] = subjectOf(document);
      // A behavior's fields are in the Timeline's tree.
      return [`${title}: ${field}`, view === "behaviors" ? "timeline" : view, params];
    }
    case "patterns":
      return ["Your patterns and fixes", "failures", { tab: "Patterns" }];
    default:
      return key === "lua"
        ? ["The reflexes’ Lua", "reflexes", { tab: "Lua" }]
        : ["The reflexes", "reflexes", {}];
  }
}

/** The words in a draft of any shape. */
function textOf(draft: unknown): string {
  if (typeof draft !== "object" || draft === null) return String(draft);
  if (Array.isArray(draft)) return [...new Set(draft.flat())].join(", ");
  return Object.entries(draft)
    .filter(([key]) => !["base", "at", "edges"].includes(key))
    .map(([, part]) => textOf(part))
    .filter(Boolean)
    .join("\n");
}

const places = {
  open: "not saved",
  elsewhere: "not saved, in another browser",
  aside: "set aside",
};

/** The button for all that was typed and is not saved, or was set aside. */
export function Drafts(): JSX.Element {
  const [open, setOpen] = useState(false);
  const drafts = keptDrafts.value.toSorted((a, b) => b.time - a.time);
  const unsaved = drafts.filter(({ place }) => place !== "aside").length;
  const show = (): void => {
    setOpen(true);
    refreshRecords().catch(() => undefined); // The outage is shown.
  };
  return (
    <span class="drafts" data-unsaved={unsaved > 0}>
      <Button
        label="Drafts"
        icon={FilePen}
        bare
        hint={`Drafts: ${count(unsaved, "edit")} not saved`}
        onClick={show}
      />
      {open && (
        <Dialog title="Drafts" onClose={() => setOpen(false)}>
          {drafts.length === 0 && (
            <p class="muted">
              All is saved. An edit that you discard, or that something replaces, is set aside here.
            </p>
          )}
          <ul class="listing" aria-label="Drafts">
            {drafts.map((draft) => (
              <Row key={draft.name} draft={draft} onOpen={() => setOpen(false)} />
            ))}
          </ul>
        </Dialog>
      )}
    </span>
  );
}

function Row({ draft, onOpen }: { draft: Kept; onOpen: () => void }): JSX.Element {
  const [title, view, params] = subjectOf(draft.key);
  const text = textOf(draft.value);
  const open = (): void => {
    if (draft.place !== "open") bringBack(draft);
    const { trace = traceName.value, behavior } = params;
    if (view === "timeline" && trace)
      writeDraft(traceKey("editing", trace), { behavior, step: "" });
    go(view, params);
    onOpen();
  };
  const drop = (): void => {
    if (draft.place !== "aside") setAside(draft.key, draft.value);
    forget(draft);
  };
  const copy = (): Promise<void> =>
    navigator.clipboard.writeText(text).then(() => notify("Copied"));
  return (
    <li class="stack tight">
      <div class="row tight">
        <span class="grow">
          <b>{title}</b>
          <small class="muted">
            {moment(draft.time)}, {places[draft.place]}
          </small>
        </span>
        <Button label={draft.place === "open" ? "Open" : "Bring it back"} onClick={open} />
        <Button label="Copy its text" icon={Copy} bare onClick={() => attempt(copy)} />
        <Button
          label={draft.place === "aside" ? "Delete it for good" : "Set it aside"}
          icon={Trash2}
          bare
          onClick={drop}
        />
      </div>
      <pre class="excerpt">{text}</pre>
    </li>
  );
}
