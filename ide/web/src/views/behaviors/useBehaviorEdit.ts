import type { Behavior } from "../../api/calls";
import { change } from "../../api/useCall";
import { notify } from "../../state/notices";
import { useEdit, type Edit } from "../../state/useEdit";
import { caseBase } from "../../state/workspace";
import { behaviorKey } from "../../state/drafts";

/** A behavior's text as a draft. The tree needs it as the server prints it, so it has a draft of its own. */
export function useBehaviorEdit(
  form: "text" | "tree",
  stored: Behavior,
  reload: () => Promise<Behavior>,
  onSaved?: (names: string[]) => void,
): Edit<string> {
  const [casebase, name] = [caseBase.value, stored.name];
  return useEdit(
    behaviorKey(form, casebase, name),
    { value: stored.text, base: stored.version },
    async ({ value, base }, overwrite) => {
      const { saved } = await change("behaviors/save", {
        casebase,
        name,
        text: value,
        version: base,
        overwrite,
      });
      const { version } = await reload();
      notify(
        saved.includes(name)
          ? `Saved ${name} as version ${version}`
          : `Saved ${saved.join(", ") || "the goals"} in ${casebase}`,
      );
      onSaved?.(saved);
      return version;
    },
  );
}
