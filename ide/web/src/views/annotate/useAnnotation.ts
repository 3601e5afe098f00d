import type { Answer } from "../../api/calls";
import { change } from "../../api/useCall";
import type { Annotation } from "../../model/annotation";
import { useEdit } from "../../state/useEdit";
import { useUndo, type Undoable } from "../../state/useUndo";
import { traceKey } from "../../state/draftKeys";

type Stored = Answer<"annotation/open">;

/** A trace's labels as a draft. The drawn edges are not saved, but the labels that they made are. */
export function useAnnotation(
  trace: string,
  stored: Stored,
  reload: () => Promise<Stored>,
): Undoable<Annotation> {
  const saved: Annotation = { goals: stored.goals, labels: stored.labels, edges: [] };
  const edit = useEdit(
    traceKey("annotation", trace),
    { value: saved, base: stored.revision },
    async ({ value, base }, overwrite) => {
      await change("annotation/save", {
        trace,
        goals: value.goals,
        labels: value.labels,
        revision: base,
        overwrite,
      });
      return (await reload()).revision;
    },
  );
  return useUndo(edit, (value) => ({ ...value, edges: [] }));
}
