import type { JSX } from "preact";
import type { TraceEntry } from "../api/calls";
import { playerName, stem } from "../model/format";
import { link } from "../state/route";

/** The case base that played a game, if that is known. */
export function caseBaseOf({ casebase, header }: TraceEntry): string {
  const player = header?.players[0]?.player ?? "";
  return casebase || (player.startsWith("casebase:") ? playerName(player) : "");
}

export function RunLink({ run }: { run: string | null }): JSX.Element | null {
  return run ? (
    <a href={link("home", { tab: "Runs", run })} title={run}>
      {stem(run)}
    </a>
  ) : null;
}

/** A game's case base, and the tournament or league that it belongs to. */
export function Provenance({ trace }: { trace?: TraceEntry }): JSX.Element | null {
  if (!trace) return null;
  const [casebase, run] = [caseBaseOf(trace), trace.run];
  return (
    <span class="muted" title={[casebase, run].filter(Boolean).join(" in ")}>
      {casebase}
      {casebase && run && " in "}
      <RunLink run={run} />
    </span>
  );
}
