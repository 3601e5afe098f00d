import { Flag, Pause, Pickaxe, Play } from "lucide-preact";
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { useCall } from "../../api/useCall";
import { MapView } from "../../map/MapView";
import { Minimap } from "../../map/Minimap";
import type { Command } from "../../model/commands";
import { clock, count, number, resources, sentence, withSpellName } from "../../model/format";
import { rules } from "../../model/rules";
import { attempt, notify } from "../../state/notices";
import { useShortcuts } from "../../state/shortcuts";
import { caseBase } from "../../state/workspace";
import { Button, Select } from "../../ui/controls";
import { Entry } from "../../ui/Entry";
import { CommandCard } from "./CommandCard";
import type { Seat } from "./seat";
import { Selection } from "./Selection";

const speeds = [50, 100, 200, 400, 800, 1600];
const scrollStep = 80;
const arrows = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
} as const;

export function Battlefield({ seat }: { seat: Seat }): JSX.Element {
  useShortcuts([
    { keys: "Escape", does: "Cancel the command", run: () => (seat.pending.value = undefined) },
    { keys: ".", does: "The next idle worker", run: () => seat.nextIdleWorker() },
    ...Object.entries(arrows).map(([keys, [x, y]]) => ({
      keys,
      does: "Scroll",
      run: () => seat.camera.pan(x * scrollStep, y * scrollStep),
    })),
    ...[..."123456789"].flatMap((key) => [
      {
        keys: `Ctrl+${key}`,
        does: key === "1" ? "Make a group, 1 to 9" : undefined,
        run: () => seat.storeGroup(key),
      },
      {
        keys: key,
        does: key === "1" ? "Select a group, or look at it" : undefined,
        run: () => seat.recallGroup(key),
      },
    ]),
  ]);
  return (
    <div class="view">
      <Status seat={seat} />
      <div class="battlefield">
        <aside class="stack padded">
          <Minimap
            frame={seat.frame}
            slot={seat.scene.peek()?.slot ?? 0}
            players={seat.players.value}
            camera={seat.camera}
            label="Minimap"
            aiming={seat.pending.value?.aimed}
            onOrder={(point, event) => seat.click(point, event)}
          />
          <Selection seat={seat} />
          <CommandCard seat={seat} />
        </aside>
        <div class="fill">
          <MapView
            scene={seat.scene}
            camera={seat.camera}
            label="Battlefield"
            cursor={seat.pending.value?.aimed ? "crosshair" : undefined}
            onClick={(point, event) => seat.click(point, event)}
            onHover={(point) => (seat.pointer.value = point)}
            onBox={(box, done, event) => seat.drag(box, done, event)}
          />
          <Prompt seat={seat} />
        </div>
      </div>
      <Intentions seat={seat} />
    </div>
  );
}

function aimOf({ kind, spell, product }: Command): string {
  if (spell?.target === "unit") return "a unit";
  if (product?.built_on) return "an oil patch";
  return product?.shore || kind === "unload" ? "the coast" : "the map";
}

function Prompt({ seat }: { seat: Seat }): JSX.Element | null {
  const pending = seat.pending.value;
  if (seat.refusal.value)
    return (
      <p class="prompt error" role="alert">
        {sentence(seat.refusal.value)}
      </p>
    );
  if (pending?.aimed)
    return (
      <p class="prompt">
        {pending.label}: click on {aimOf(pending)}. Esc cancels.
      </p>
    );
  return seat.live.value?.paused ? (
    <p class="prompt">
      Paused.{" "}
      {seat.waiting.value
        ? `${count(seat.waiting.value, "order")} will go out when`
        : "You can give orders, and"}{" "}
      Space goes on.
    </p>
  ) : null;
}

function Status({ seat }: { seat: Seat }): JSX.Element {
  const { paused = false, speed = 100 } = seat.live.value ?? {};
  const me = seat.me.value;
  const idle = seat.idleWorkers.value.length;
  const toggle = (): void => seat.control({ paused: !paused });
  const faster = (by: number) => (): void =>
    seat.control({ speed: speeds[speeds.indexOf(speed) + by] ?? speed });
  useShortcuts([
    { keys: "Space", does: "Pause or go on", run: toggle },
    { keys: "-", does: "Slower", run: faster(-1) },
    { keys: "+", does: "Faster", run: faster(1) },
  ]);
  return (
    <div class="toolbar">
      <Button
        label={paused ? "Go on" : "Pause"}
        icon={paused ? Play : Pause}
        bare
        primary
        keys="Space"
        onClick={toggle}
      />
      <Select
        label="Game speed"
        value={String(speed)}
        choices={speeds.map((one) => [String(one), `${one / 100}×`] as const)}
        onChange={(value) => seat.control({ speed: Number(value) })}
      />
      <span class="figures muted" role="timer">
        {clock(seat.frame.value?.cycle ?? 0)}
      </span>
      <span class="grow" />
      {me && (
        <div class="row holdings figures">
          <span>
            <i class="dot" style="background: var(--gold)" />
            <b>{number(me.stock.gold)}</b> gold
          </span>
          <span>
            <i class="dot" style="background: var(--wood)" />
            <b>{number(me.stock.wood)}</b> wood
          </span>
          <span>
            <i class="dot" style="background: var(--oil)" />
            <b>{number(me.stock.oil)}</b> oil
          </span>
          <span class={me.demand >= me.supply ? "warn" : ""}>
            <b>
              {me.demand}/{me.supply}
            </b>{" "}
            food
          </span>
        </div>
      )}
      <span class="grow" />
      <Button
        label={`${idle} idle`}
        repeats
        icon={Pickaxe}
        hint="The next idle worker"
        keys="."
        disabled={idle === 0}
        onClick={() => seat.nextIdleWorker()}
      />
      <Button
        label="Finish"
        icon={Flag}
        hint="End the game here, and keep its trace"
        onClick={() => attempt(() => seat.finish())}
      />
    </div>
  );
}

/** What the player is after, said while playing, so that annotating afterwards takes no memory. */
function Intentions({ seat }: { seat: Seat }): JSX.Element {
  const goals = useCall("words", { casebase: "" }, { steady: true }).data?.goals ?? [];
  const own = useCall("goals", { casebase: caseBase.value }).data?.goals ?? [];
  const goalInput = useRef<HTMLInputElement>(null);
  const drop = async (text: string): Promise<void> => {
    await seat.mark(text || "Marker", true);
    notify(`Marker dropped at ${clock(seat.frame.peek()?.cycle ?? 0)}`);
  };
  useShortcuts([
    { keys: "Enter", does: "Set the current goal", run: () => goalInput.current?.focus() },
    { keys: "Shift+M", does: "Drop a marker", run: () => attempt(() => drop("")) },
  ]);
  return (
    <div class="toolbar bottom">
      <span class="muted">Current goal</span>
      <span class="current-goal">
        {seat.goal.value ? (
          <span class="chip" aria-label="Current goal">
            {seat.goal.value}
          </span>
        ) : (
          <span class="muted">none</span>
        )}
      </span>
      <Entry
        label="Goal"
        placeholder="Such as economy, or army 10 (Enter)"
        action="Set goal"
        inputRef={goalInput}
        suggestions={[
          ...[...own, ...goals].map((goal) => goal.name),
          ...resources.map((resource) => `gather ${resource}`),
          ...rules.spellNames().map((spell) => `use ${spell}`),
        ]}
        onSubmit={(text) => seat.mark(withSpellName(text), false)}
      />
      <span class="grow" />
      <Entry
        label="Note"
        placeholder="A note to yourself (Shift+M)"
        action="Drop marker"
        optional
        onSubmit={drop}
      />
    </div>
  );
}
