import { Eraser } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Revision } from "../../api/learning";
import { change, useCall } from "../../api/useCall";
import { count, sentence } from "../../model/format";
import { attempt } from "../../state/notices";
import { amend } from "../../state/route";
import { Button, Field, Select } from "../../ui/controls";
import { Dialog } from "../../ui/layout";
import { RevisionReport } from "../RevisionReport";

/** Takes out all that one game taught. */
export function Forget({ casebase }: { casebase: string }): JSX.Element {
  const [open, setOpen] = useState(false);
  const [forgotten, setForgotten] = useState<Revision>();
  const forget = async (name: string): Promise<void> => {
    const revision = await change("demonstrations/forget", { casebase, name });
    amend({ behavior: "" });
    setOpen(false);
    setForgotten(revision);
  };
  return (
    <>
      <Button label="Forget a game" icon={Eraser} bare onClick={() => setOpen(true)} />
      {open && (
        <Dialog title="Forget a game" onClose={() => setOpen(false)}>
          <Choice casebase={casebase} onChoose={forget} />
        </Dialog>
      )}
      {forgotten && (
        <Dialog title={`Forgot ${forgotten.demonstration}`} onClose={() => setForgotten(undefined)}>
          <RevisionReport revision={forgotten} />
        </Dialog>
      )}
    </>
  );
}

interface ChoiceProps {
  casebase: string;
  onChoose: (name: string) => Promise<void>;
}

function Choice({ casebase, onChoose }: ChoiceProps): JSX.Element {
  const { data, error } = useCall("demonstrations", { casebase });
  const [name, setName] = useState("");
  const [busy, setBusy] = useState(false);
  const choose = (): void => {
    setBusy(true);
    attempt(() => onChoose(name).finally(() => setBusy(false)));
  };
  const choices = (data?.demonstrations ?? []).map(
    (game) => [game.name, `${game.name} (${count(game.behaviors, "behavior")})`] as const,
  );
  return (
    <>
      <p class="muted">
        This deletes the behaviors that only this game showed, with their edits and experience. It
        cannot be undone, but the game can be learned again.
      </p>
      {error && <p class="bad">{sentence(error)}</p>}
      <Field label="Demonstration">
        <Select
          value={name}
          choices={choices}
          placeholder={data && choices.length === 0 ? "No game has been learned" : "Choose one"}
          onChange={setName}
        />
      </Field>
      <div class="row">
        <Button label="Forget" primary disabled={!name || busy} onClick={choose} />
      </div>
    </>
  );
}
