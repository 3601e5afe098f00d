import type { Behavior } from "../../api/behaviors";
import { change } from "../../api/useCall";
import { behaviorKey } from "../../state/draftKeys";
import { moveTyped, offerBack, withdraw } from "../../state/drafts";
import { notify } from "../../state/notices";
import { amend } from "../../state/route";
import { useEdit, type Edit } from "../../state/useEdit";
import { caseBase } from "../../state/workspace";

/** A behavior's text as a draft, which the editor and the tree share. A new name in it renames. */
export function useBehaviorEdit(stored: Behavior, reload: () => Promise<Behavior>): Edit<string> {
  const [casebase, name] = [caseBase.value, stored.name];
  // Release 1's drafts have a version for their base.
  return useEdit<string, string | number>(
    behaviorKey(casebase, name),
    { value: stored.text, base: stored.revision },
    async ({ value, base }, overwrite) => {
      const from = typeof base === "number" ? { version: base } : { revision: base };
      const given = { casebase, name, text: value, ...from, overwrite, rename: true };
      const { saved, name: now } = await change("behaviors/save", given);
      const others = saved.filter((one) => one !== now);
      if (others.length > 0) notify(`Added ${others.join(", ")}`);
      clearNames(
        casebase,
        saved.filter((one) => one !== name),
      );
      if (now !== name) {
        notify(`Saved ${name} under its new name, ${now}`);
        moveTyped(behaviorKey(casebase, name), behaviorKey(casebase, now));
        amend({ behavior: now });
        return base;
      }
      if (!saved.includes(name)) {
        if (saved.length === 0) notify(`Saved the goals, and left ${name} as it was`);
        return base;
      }
      const { version, revision } = await reload();
      notify(
        revision === base
          ? `Nothing has changed in ${name}`
          : `Saved ${name} as version ${version}`,
      );
      return revision;
    },
  );
}

/** Sets aside the drafts that earlier behaviors of these names have left. */
export function clearNames(casebase: string, names: string[]): void {
  for (const name of names)
    offerBack(`Your edit of the earlier ${name} is set aside.`, [
      withdraw(behaviorKey(casebase, name)),
    ]);
}
