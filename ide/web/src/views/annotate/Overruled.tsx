import type { JSX } from "preact";
import type { Overruling } from "../../api/learning";
import { count } from "../../model/format";

/** A longer list begins folded. */
const mostUnfolded = 5;

/** The labels that the learner takes off, each with its order and the reason. */
export function Overruled({ overruled }: { overruled: Overruling[] }): JSX.Element | null {
  if (overruled.length === 0) return null;
  const orders = new Set(overruled.map(({ order }) => order)).size;
  return (
    <details open={overruled.length <= mostUnfolded}>
      <summary class="warn">The learner changes the labels of {count(orders, "order")}.</summary>
      <ul class="stack tight">
        {overruled.map(({ order, description, label, reason, now }) => (
          <li key={`${order} ${label}`}>
            Order {order} ({description}) loses {label}: {reason}.
            {now && ` It is learned as ${now.join(", ")}.`}
          </li>
        ))}
      </ul>
    </details>
  );
}
