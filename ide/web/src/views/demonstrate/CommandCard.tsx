import {
  Anchor,
  Ban,
  Bomb,
  Crosshair,
  Hammer,
  Hand,
  Move,
  Pickaxe,
  Repeat,
  Shield,
  Sparkles,
  Swords,
  Wrench,
  type LucideIcon,
} from "lucide-preact";
import type { JSX } from "preact";
import type { Command } from "../../model/commands";
import { number } from "../../model/format";
import { useShortcuts } from "../../state/shortcuts";
import { Emblem } from "./Emblem";
import type { Seat } from "./seat";

const icons: Record<string, LucideIcon> = {
  move: Move,
  stop: Hand,
  attack: Swords,
  patrol: Repeat,
  stand_ground: Shield,
  repair: Wrench,
  harvest: Pickaxe,
  attack_ground: Crosshair,
  unload: Anchor,
  cast: Sparkles,
  menu: Hammer,
};

function costOf({ product, spell }: Command): string {
  return Object.entries(product?.cost ?? { mana: spell?.mana })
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
      {commands.map((command) => (
        <Line key={command.label} seat={seat} command={command} />
      ))}
    </div>
  );
}

function Line({ seat, command }: { seat: Seat; command: Command }): JSX.Element {
  const { label, product, spell, obstacle } = command;
  const Icon = spell?.working === "demolish" ? Bomb : (icons[command.kind] ?? Ban);
  const cost = costOf(command);
  return (
    <div class="command">
      <button
        class={obstacle ? "grow blocked" : "grow"}
        aria-label={label}
        aria-pressed={seat.pending.value?.label === label}
        title={obstacle ?? (spell && command.aimed ? `${cost}, range ${spell.range}` : cost)}
        onClick={(event) => seat.choose(command, event.shiftKey)}
      >
        {product ? <Emblem type={product.name} /> : <Icon size={18} aria-hidden="true" />}
        <span class="grow clip">
          {label}
          {cost && <small class="muted">{cost}</small>}
        </span>
        <kbd>{command.key}</kbd>
      </button>
      {spell && spell.working !== "none" && (
        <button
          aria-label={`Auto-cast ${label.toLowerCase()}`}
          aria-pressed={seat.autoCasts(spell)}
          title="Cast it unasked"
          onClick={() => seat.toggleAutoCast(spell)}
        >
          <small>Auto</small>
        </button>
      )}
    </div>
  );
}
