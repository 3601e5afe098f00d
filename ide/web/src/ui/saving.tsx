import { Save } from "lucide-preact";
import type { JSX } from "preact";
import { sentence } from "../model/format";
import type { Edit } from "../state/useEdit";
import { Button } from "./controls";
import { Banner } from "./layout";

export function SaveButtons({
  edit,
  primary = true,
}: {
  edit: Pick<Edit<unknown>, "dirty" | "discard" | "save">;
  primary?: boolean;
}): JSX.Element {
  return (
    <>
      {edit.dirty && <Button label="Discard" onClick={edit.discard} />}
      <Button
        label="Save"
        icon={Save}
        primary={primary}
        keys="Ctrl+S"
        disabled={!edit.dirty}
        onClick={() => void edit.save()}
      />
    </>
  );
}

/** `kept` says what becomes of the other edit if this one is saved. */
export function ConflictBanner({
  edit,
  kept,
}: {
  edit: Pick<Edit<unknown>, "conflict" | "save">;
  kept: string;
}): JSX.Element | null {
  if (!edit.conflict) return null;
  return (
    <Banner
      kind="bad"
      actions={<Button label="Save mine anyway" onClick={() => void edit.save(true)} />}
    >
      {sentence(edit.conflict)} {kept}
    </Banner>
  );
}
