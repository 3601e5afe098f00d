import { max } from "d3-array";
import { GitBranch } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Origin } from "../../api/calls";
import { once } from "../../api/useCall";
import { clock, describeOrder, outcomeOf, stem } from "../../model/format";
import { followGame, type Game, type NumberedOrder } from "../../model/game";
import { changeAt } from "../../model/history";
import { behaviorKey, typedKey } from "../../state/draftKeys";
import { draftsUnder } from "../../state/drafts";
import { attempt, notify } from "../../state/notices";
import { amend, go, route } from "../../state/route";
import { useShortcuts } from "../../state/shortcuts";
import { caseBase, workspace } from "../../state/workspace";
import { Button, Select } from "../../ui/controls";
import { Likeness } from "../Likeness";

/** Plays on from the playhead with the chosen case base as it now stands, beside this game. */
export function Resume({ game }: { game: Game }): JSX.Element {
  const [busy, setBusy] = useState(false);
  const possible = game.header?.config !== undefined && caseBase.value !== "" && !busy;
  const resume =
    (paused: boolean, anyway = false) =>
    (): void => {
      if (!possible) return;
      const start = behaviorKey(caseBase.value);
      const typed = draftsUnder(typedKey(start).trimEnd() + " ").map((rest) => rest.split("\t")[0]);
      const unsaved = [...new Set([...draftsUnder(start), ...typed])];
      if (unsaved.length > 0 && !anyway) {
        notify(`Your edit to ${unsaved.join(", ")} is not saved`, {
          label: "Resume without it",
          run: resume(paused, true),
        });
        return;
      }
      setBusy(true);
      attempt(async () => {
        const given = {
          trace: game.name,
          casebase: caseBase.value,
          cycle: game.cycle.peek(),
          paused,
        };
        const { trace } = await once("games/resume", given).finally(() => setBusy(false));
        followGame(trace);
        go("timeline", { trace, casebase: given.casebase, compare: game.name });
      });
    };
  useShortcuts([
    { keys: "R", does: "Resume from here", run: resume(false) },
    { keys: "Shift+R", does: "Resume from here, paused", run: resume(true) },
  ]);
  return (
    <Button
      label={busy ? "Resuming…" : "Resume from here"}
      icon={GitBranch}
      keys="R"
      disabled={!possible}
      onClick={resume(false)}
      hint={
        game.header?.config
          ? `Play on from this cycle with ${caseBase.value} as it now stands`
          : "Only a game of the agent can be resumed"
      }
    />
  );
}

export function CompareWith({ game }: { game: Game }): JSX.Element {
  const others = workspace.value.traces.filter(({ name, error }) => name !== game.name && !error);
  const compare = route.value.params.compare ?? "";
  return (
    <Select
      label="Compare with"
      value={compare}
      onChange={(name) => amend({ compare: name })}
      choices={[
        ["", compare ? "Stop comparing" : "Compare with…"],
        ...others.map(
          ({ name }) =>
            [name, name === compare ? `Compared with ${stem(name)}` : stem(name)] as const,
        ),
      ]}
    />
  );
}

function deed({ cycle, kind, actors, product, tile, target }: NumberedOrder): string {
  return JSON.stringify([cycle, kind, actors, product, tile, target]);
}

function summary(game: Game): string {
  return `${outcomeOf(game.ending, game.live.value !== null)} at ${clock(game.length.value)}, largest army ${max(game.series.ours?.army ?? []) ?? 0}`;
}

function describeResuming({ resumed_at: cycle = 0, changed = [] }: Origin, from: Game): string {
  const running = [...from.history.nodes.values()]
    .filter((node) => node.kind === "behavior" && (node.changes[0]?.cycle ?? 0) < cycle)
    .filter((node) => !["done", "failed", "cancelled"].includes(changeAt(node, cycle - 1).status))
    .map(({ text }) => text);
  const anew = changed.filter((name) => running.includes(name));
  return [
    `Resumed at ${clock(cycle)}`,
    changed.length > 0 && `, with changes to ${changed.join(", ")}`,
    anew.length > 0 && `; ${anew.join(" and ")} started anew there, which can change the game too`,
    ".",
  ]
    .filter(Boolean)
    .join("");
}

export function Comparison({
  game,
  other,
  origin,
}: {
  game: Game;
  other: Game;
  origin?: Origin;
}): JSX.Element {
  const same = game.orders.findIndex(
    (order, index) =>
      other.orders[index] === undefined || deed(other.orders[index]) !== deed(order),
  );
  const at = same < 0 ? game.orders.length : same;
  const [first] = [game.orders[at], game.live.value ? undefined : other.orders[at]]
    .filter((order) => order !== undefined)
    .sort((a, b) => a.cycle - b.cycle);
  return (
    <section class="comparison" aria-label="Comparison">
      <p>
        <i class="stroke" />
        This game: <b>{summary(game)}</b>
      </p>
      <p>
        <i class="stroke dashed" />
        The other: <b>{summary(other)}</b>
      </p>
      {origin?.resumed_from === other.name && (
        <p class="muted">{describeResuming(origin, other)}</p>
      )}
      {first ? (
        <button class="link" title={describeOrder(first)} onClick={() => game.seek(first.cycle)}>
          The orders first differ at {clock(first.cycle)}
        </button>
      ) : (
        <p class="muted">The orders are the same.</p>
      )}
      {!game.live.value && !other.live.value && (
        <Likeness demonstration={other.name} trace={game.name} />
      )}
    </section>
  );
}
