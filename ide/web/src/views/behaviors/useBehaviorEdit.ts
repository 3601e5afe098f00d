import type { Behavior } from "../../api/behaviors";
import { change } from "../../api/useCall";
import { behaviorKey } from "../../state/draftKeys";
import { notify } from "../../state/notices";
import { amend } from "../../state/route";
import { useEdit, type Edit } from "../../state/useEdit";
import { caseBase } from "../../state/workspace";

/** A behavior's text as a draft, which the editor and the tree share. A new name in it renames. */
export function useBehaviorEdit(stored: Behavior, reload: () => Promise<Behavior>): Edit<string> {
  const [casebase, name] = [caseBase.value, stored.name];
  return useEdit(
    behaviorKey(casebase, name),
    { value: stored.text, base: stored.version },
    async ({ value, base }, overwrite) => {
      const given = { casebase, name, text: value, version: base, overwrite, rename: true };
      const { saved } = await change("behaviors/save", given);
      if (!saved.includes(name)) {
        notify(
          saved[0]
            ? `Saved ${name} under its new name, ${saved[0]}`
            : `Saved the goals, and left ${name} as it was`,
        );
        if (saved[0]) amend({ behavior: saved[0] });
        return base;
      }
      const { version } = await reload();
      notify(
        version === base ? `Nothing has changed in ${name}` : `Saved ${name} as version ${version}`,
      );
      return version;
    },
  );
}
