import type { JSX } from "preact";
import type { Unit } from "../../api/trace";
import { count, describeCondition } from "../../model/format";
import type { Frame } from "../../model/frame";
import { passengersOf } from "../../model/presence";
import { rules } from "../../model/rules";
import { colorOf, describeOwner } from "../../model/sides";
import { Emblem } from "./Emblem";
import type { Seat } from "./seat";

export function Selection({ seat }: { seat: Seat }): JSX.Element {
  const [units, frame] = [seat.units.value, seat.frame.value];
  const [unit] = units;
  return (
    <section class="selection" aria-label="Selection">
      {!unit && (
        <p class="muted">Click a unit, or drag a box around several. A right click sends them.</p>
      )}
      {unit && frame && units.length === 1 && <Portrait seat={seat} unit={unit} frame={frame} />}
      {units.length > 1 && (
        <>
          <b>{count(units.length, "unit")}</b>
          <Crowd units={units} title={(label) => label} onPick={(one) => seat.select([one])} />
        </>
      )}
    </section>
  );
}

function Portrait({ seat, unit, frame }: { seat: Seat; unit: Unit; frame: Frame }): JSX.Element {
  const type = rules.type(unit.type);
  const slot = seat.me.value?.slot ?? 0;
  const players = seat.players.value;
  const owner = describeOwner(unit, players);
  return (
    <>
      <div class="row">
        <span
          class="portrait"
          style={{ background: `var(--${colorOf(unit, slot, frame, players)})` }}
        >
          <Emblem type={unit.type} />
        </span>
        <div>
          <b>{rules.label(unit.type)}</b>
          {owner && <p class="muted">{owner}</p>}
          {(!type.gives || type.built_on) && (
            <p class="muted">
              {unit.hp}/{type.hit_points} · {unit.activity}
            </p>
          )}
          <p class="muted">{describeCondition(unit, frame).join(" · ")}</p>
        </div>
      </div>
      {unit.owner === slot && (
        <Crowd
          units={passengersOf(unit, frame)}
          title={(label) => `Unload this ${label.toLowerCase()}`}
          onPick={(one) => seat.land(one, unit)}
        />
      )}
    </>
  );
}

interface CrowdProps {
  units: Unit[];
  title: (label: string) => string;
  onPick: (unit: Unit) => void;
}

function Crowd({ units, title, onPick }: CrowdProps): JSX.Element {
  return (
    <div class="crowd">
      {units.map((one) => (
        <button key={one.id} title={title(rules.label(one.type))} onClick={() => onPick(one)}>
          <Emblem type={one.type} />
        </button>
      ))}
    </div>
  );
}
