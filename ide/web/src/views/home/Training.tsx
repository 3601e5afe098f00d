import { max } from "d3-array";
import { Dumbbell } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Comparison, Curve, Trained } from "../../api/training";
import { once, useCall } from "../../api/useCall";
import { count } from "../../model/format";
import { attempt } from "../../state/notices";
import { link } from "../../state/route";
import { caseBase } from "../../state/workspace";
import { Checks } from "../../ui/Checks";
import { Button, Field, NumberInput, Select, submitting } from "../../ui/controls";
import { mapChoices, opponentChoices, useTickedMaps } from "../pairing";

export function TrainingForm({ engine }: { engine: string }): JSX.Element {
  const casebase = caseBase.value;
  const [maps, setMaps] = useTickedMaps([]);
  const [opponents, setOpponents] = useState<string[]>([]);
  const [wantedPlan, setPlan] = useState("");
  const [likeness, setLikeness] = useState("");
  const [difficulty, setDifficulty] = useState("");
  const [budget, setBudget] = useState(10_000);
  const [seed, setSeed] = useState(1);
  const listed = useCall("behaviors", casebase ? { casebase } : null).data;
  const plans =
    listed?.plans.filter((one) => one.sound && one.enabled).map(({ name }) => name) ?? [];
  const plan = plans.includes(wantedPlan) ? wantedPlan : "";
  const start = (): void =>
    attempt(() =>
      once("training/start", {
        casebase,
        maps,
        opponents,
        budget,
        seed,
        engine,
        from: plan ? [plan] : [],
        likeness: likeness ? Number(likeness) : undefined,
        difficulty: difficulty ? Number(difficulty) : undefined,
      }),
    );
  return (
    <form class="stack" onSubmit={submitting(start)}>
      <div class="pair">
        <Field label="Start from">
          <Select value={plan} choices={[["", "The best plans"], ...plans]} onChange={setPlan} />
        </Field>
        <Field label="Character">
          <Select
            value={likeness}
            choices={[
              ["", "Kept, for one plan"],
              ["0.85", "Kept closely"],
              ["0", "Free"],
            ]}
            onChange={setLikeness}
          />
        </Field>
      </div>
      <Checks
        label="Maps (none: Jalad's own)"
        choices={mapChoices().map((name) => [name, name] as const)}
        chosen={maps}
        onChange={setMaps}
      />
      <Checks
        label="Opponents (none: the usual league)"
        choices={opponentChoices().map(
          ([name, text]) => [name, name === "jalad" ? "its own plans" : text] as const,
        )}
        chosen={opponents}
        onChange={setOpponents}
      />
      <div class="pair">
        <Field label="Games">
          <NumberInput value={budget} min={100} max={10_000_000} onChange={setBudget} />
        </Field>
        <Field label="Seed">
          <NumberInput value={seed} onChange={setSeed} />
        </Field>
      </div>
      <Field label="Opponents' difficulty">
        <Select
          value={difficulty}
          choices={[
            ["", "Fair"],
            ["4", "Hell (4)"],
            ["5", "Beyond Hell (5)"],
          ]}
          onChange={setDifficulty}
        />
      </Field>
      <div class="row">
        <Button label="Start training" icon={Dumbbell} primary disabled={plans.length === 0} />
        {listed && plans.length === 0 && <span class="muted">It has no sound plan to train.</span>}
      </div>
    </form>
  );
}

const [left, top, width, height] = [26, 6, 268, 80];
const colors = ["--ours", "--theirs", "--good", "--gold", "--mana", "--wood", "--oil", "--muted"];

/** The mean score of each line, against its games. */
export function Curves({ curves }: { curves: Curve[] }): JSX.Element {
  const games = max(curves, (curve) => curve.at(-1)?.[0]) ?? 0;
  const y = (score: number): number => top + height * (1 - score);
  return (
    <svg class="curves" role="img" aria-label="Score of each line" viewBox="0 0 300 102">
      {[0, 0.5, 1].map((score) => (
        <g key={score}>
          <path d={`M${left} ${y(score)}h${width}`} />
          <text x={left - 4} y={y(score) + 3}>
            {score}
          </text>
        </g>
      ))}
      <text x={left + width} y={top + height + 13}>
        Mean score of each line, over {count(games, "game")}
      </text>
      {curves.map((curve, line) => (
        <polyline
          key={line}
          points={curve
            .map(([game, score]) => `${left + (width * game) / games},${y(score)}`)
            .join(" ")}
          style={{ stroke: `var(${colors[line % colors.length] ?? ""})` }}
        />
      ))}
    </svg>
  );
}

function Wins({ where, games }: { where: string; games: Comparison }): JSX.Element {
  return (
    <div class="row">
      <span class="grow muted">{where}</span>
      <span class="figures">
        {games.before} before, <b>{games.after} after</b>, of {games.games}
      </span>
    </div>
  );
}

export function Outcome({
  casebase,
  trained,
}: {
  casebase: string;
  trained: Trained;
}): JSX.Element {
  return (
    <>
      <Wins where="Wins in unseen games" games={trained.gate} />
      {trained.confirmation && <Wins where="On Stratagus" games={trained.confirmation} />}
      {trained.kept.length === 0 && <p>Nothing was kept, and the case base is as it was.</p>}
      {trained.kept.map((name) => (
        <p key={name}>
          Kept{" "}
          <a href={link("behaviors", { casebase, behavior: `${name}/win`, panel: "Descent" })}>
            {name}/win
          </a>
        </p>
      ))}
    </>
  );
}
