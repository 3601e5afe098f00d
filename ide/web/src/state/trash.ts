import { change } from "../api/useCall";
import { attempt, notify } from "./notices";

/** Gives the name that it has now. */
export async function restore(kept: string): Promise<string> {
  return (await change("trash/restore", { kept })).name;
}

/** Says that something went to the trash, with a button that brings it back. */
export function offerUndo(what: string, kept: string, onRestored: (name: string) => void): void {
  notify(`Moved ${what} to the trash`, {
    label: "Undo",
    run: () => attempt(async () => onRestored(await restore(kept))),
  });
}
