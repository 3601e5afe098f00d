import {
  Ban,
  Hammer,
  Hand,
  Move,
  Pickaxe,
  Repeat,
  Shield,
  Swords,
  Wrench,
  type LucideIcon,
} from "lucide-preact";
import type { JSX } from "preact";
import { glyphOf } from "../../map/glyphs";
import { sideOf } from "../../map/scene";
import type { Command } from "../../model/commands";
import { count, number } from "../../model/format";
import { rules } from "../../model/rules";
import { useShortcuts } from "../../state/shortcuts";
import type { Seat } from "./seat";

const icons: Record<string, LucideIcon> = {
  move: Move,
  stop: Hand,
  attack: Swords,
  patrol: Repeat,
  stand_ground: Shield,
  repair: Wrench,
  harvest: Pickaxe,
  menu: Hammer,
};

function Emblem({ type }: { type: string }): JSX.Element {
  return (
    <svg class="emblem" viewBox="0 0 24 24" aria-hidden="true">
      <path d={glyphOf(type)} />
    </svg>
  );
}

export function Selection({ seat }: { seat: Seat }): JSX.Element {
  const units = seat.units.value;
  const [unit] = units;
  return (
    <section class="selection" aria-label="Selection">
      {!unit && (
        <p class="muted">Click a unit, or drag a box around several. A right click sends them.</p>
      )}
      {unit && units.length === 1 && (
        <div class="row">
          <span
            class="portrait"
            style={{ background: `var(--${sideOf(unit, seat.me.value?.slot ?? 0)})` }}
          >
            <Emblem type={unit.type} />
          </span>
          <div>
            <b>{rules.label(unit.type)}</b>
            <p class="muted">
              {rules.type(unit.type).gives
                ? `${number(unit.amount)} left`
                : `${unit.hp}/${rules.type(unit.type).hit_points} · ${unit.activity}`}
            </p>
          </div>
        </div>
      )}
      {units.length > 1 && (
        <>
          <b>{count(units.length, "unit")}</b>
          <div class="crowd">
            {units.map((one) => (
              <button key={one.id} title={rules.label(one.type)} onClick={() => seat.select([one])}>
                <Emblem type={one.type} />
              </button>
            ))}
          </div>
        </>
      )}
    </section>
  );
}

function costOf({ product }: Command): string {
  return Object.entries(product?.cost ?? {})
    .filter(([, amount]) => amount)
    .map(([resource, amount]) => `${number(Number(amount))} ${resource}`)
    .join(", ");
}

export function CommandCard({ seat }: { seat: Seat }): JSX.Element {
  const commands = seat.commands.value;
  // Looked up at the key press, since two keys can come before the card is drawn anew.
  useShortcuts(
    [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"].map((keys) => ({
      keys,
      does: commands.find((one) => one.key === keys)?.label,
      run: () =>
        seat.commands
          .peek()
          .filter((one) => one.key === keys)
          .forEach((one) => seat.choose(one)),
    })),
  );
  return (
    <div class="commands" role="group" aria-label="Commands">
      {commands.map((command) => {
        const Icon = icons[command.kind] ?? Ban;
        return (
          <button
            key={command.label}
            class={command.obstacle ? "blocked" : ""}
            aria-label={command.label}
            aria-pressed={seat.pending.value?.label === command.label}
            title={command.obstacle ?? costOf(command)}
            onClick={() => seat.choose(command)}
          >
            {command.product ? (
              <Emblem type={command.product.name} />
            ) : (
              <Icon size={18} aria-hidden="true" />
            )}
            <span class="grow clip">
              {command.label}
              {command.product && <small class="muted">{costOf(command)}</small>}
            </span>
            <kbd>{command.key}</kbd>
          </button>
        );
      })}
    </div>
  );
}
