import { Trash2 } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Discarded } from "../../api/calls";
import { useCall } from "../../api/useCall";
import { moment, sentence } from "../../model/format";
import { attempt, notify } from "../../state/notices";
import { restore } from "../../state/trash";
import { Button } from "../../ui/controls";
import { Dialog } from "../../ui/layout";

export function Trash(): JSX.Element {
  const [open, setOpen] = useState(false);
  const { data, error } = useCall("trash", open ? {} : null);
  const bringBack = async ({ kept, behavior }: Discarded): Promise<void> => {
    const name = await restore(kept);
    notify(behavior ? `Restored ${behavior} in ${name}` : `Restored ${name}`);
  };
  return (
    <>
      <Button label="Trash" icon={Trash2} onClick={() => setOpen(true)} />
      {open && (
        <Dialog title="Trash" onClose={() => setOpen(false)}>
          {error && <p class="bad">{sentence(error)}</p>}
          {data?.items.length === 0 && <p class="muted">Nothing has been removed or replaced.</p>}
          <ul class="listing" aria-label="Trash">
            {data?.items.map((item) => (
              <li key={item.kept} class="row">
                <span class="grow clip">
                  {item.behavior ? `${item.behavior}, of ${item.name}` : item.name}
                </span>
                <span class="muted nowrap">{moment(item.time)}</span>
                <Button label="Restore" onClick={() => attempt(() => bringBack(item))} />
              </li>
            ))}
          </ul>
        </Dialog>
      )}
    </>
  );
}
