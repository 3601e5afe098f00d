import { FileDown } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { call } from "../api/client";
import { stem } from "../model/format";
import { attempt } from "../state/notices";
import { Button } from "../ui/controls";
import { download } from "../ui/download";

/** Saves the report on a game or a run. That of a long run takes some seconds. */
export function ReportButton({
  about,
}: {
  about: { trace: string } | { folder: string };
}): JSX.Element {
  const [busy, setBusy] = useState(false);
  const save = async (): Promise<void> => {
    setBusy(true);
    try {
      const [name, { html }] =
        "trace" in about
          ? [about.trace, await call("reports/game", about)]
          : [about.folder, await call("reports/run", about)];
      download(`${stem(name)}.html`, html, "text/html");
    } finally {
      setBusy(false);
    }
  };
  return (
    <Button
      label={busy ? "Writing…" : "Report"}
      icon={FileDown}
      hint="Save a report as one HTML file, which opens anywhere"
      disabled={busy}
      onClick={() => attempt(save)}
    />
  );
}
