import type { JSX } from "preact";
import type { RehearsedGame, RehearsedPlan, Retrieval } from "../../api/trace";
import { clock } from "../../model/format";
import { Meter } from "../../ui/layout";

const endings: Record<RehearsedGame["result"], string> = {
  win: "Won",
  loss: "Lost",
  draw: "Still open",
};

function tally({ games = [] }: RehearsedPlan): string {
  const won = games.filter((game) => game.result === "win").length;
  const lost = games.filter((game) => game.result === "loss").length;
  return `won ${won} of ${games.length}, lost ${lost}`;
}

/** The plans that were played forward before one was chosen, and how each game came out. */
export function Rehearsal({
  retrieval,
}: {
  retrieval: Pick<Retrieval, "chosen" | "rehearsal">;
}): JSX.Element | null {
  if (!retrieval.rehearsal) return null;
  const { from, cause, plans = [] } = retrieval.rehearsal;
  return (
    <>
      <h4>
        Rehearsed at {clock(from)}, as {cause}
      </h4>
      <ul class="candidates" aria-label={`Plans rehearsed at ${clock(from)}`}>
        {plans.map((plan) => (
          <li key={plan.behavior} class={plan.behavior === retrieval.chosen ? "chosen" : ""}>
            <span class="clip">{plan.behavior}</span>
            <Meter label="Value" share={Math.max(0, Math.min(1, plan.value))} />
            <span class="figures">{plan.value.toFixed(2)}</span>
            <details>
              <summary>{tally(plan)}</summary>
              {plan.games?.map((game, index) => (
                <p key={index}>
                  {endings[game.result]} against {game.against} at {clock(game.cycle)}
                </p>
              ))}
            </details>
          </li>
        ))}
      </ul>
    </>
  );
}
