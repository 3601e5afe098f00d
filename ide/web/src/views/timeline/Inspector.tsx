import { MousePointerClick } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import type { Retrieval } from "../../api/trace";
import { Code } from "../../editor/Editor";
import {
  capitalized,
  clock,
  count,
  describeCondition,
  describeOrder,
  describeSituation,
  sentence,
} from "../../model/format";
import type { Game, NumberedOrder } from "../../model/game";
import { ancestry, changeAt, type PlanNode } from "../../model/history";
import { isHidden } from "../../model/presence";
import { rules } from "../../model/rules";
import { describeOwner } from "../../model/sides";
import { link } from "../../state/route";
import { Badge, Empty, Meter, Panel } from "../../ui/layout";
import { isPlanned, KeepPlan, Planning } from "./Planning";
import { Rehearsal } from "./Rehearsal";
import { ordersTo, resolve, type Subject } from "./subject";

interface Props {
  game: Game;
  subject: Subject;
  ask: (subject: Subject) => void;
}

const givers: Record<string, string> = {
  plan: "the plan",
  squad: "a squad",
  reflex: "a reflex",
  script: "a script",
  outside: "an outside player",
  person: "a person",
  replay: "the replay",
  inferred: "its player, as the states show",
};

/** Why a unit, an order or a node does what it does. */
export function Inspector({ game, subject, ask }: Props): JSX.Element {
  const cycle = game.cycle.value;
  const { unit, order, node } = resolve(subject, game, cycle);
  const asked = order?.cycle ?? cycle;
  return (
    <Panel name="Why">
      {unit === undefined && !order && !node ? (
        <RecentOrders game={game} ask={ask} />
      ) : (
        <div class="scroll inspector">
          {subject.failure && (
            <Section title={`Failed at ${clock(subject.failure.cycle)}`}>
              <b>{subject.failure.node.head}</b>
              <p class="bad">{sentence(subject.failure.reason || "no reason was given")}</p>
            </Section>
          )}
          {unit !== undefined && <UnitFacts game={game} id={unit} />}
          {order && (
            <Section
              title={`${unit === undefined ? "Order" : "Its last order"}, at ${clock(order.cycle)}`}
            >
              <b>{describeOrder(order)}</b>
              <p class="muted">
                Order {order.number}, given by {givers[order.layer] ?? order.layer}
                {order.origin === "ferry" && ", to ferry units over the water"}.
              </p>
              {order.origin && (
                <p>
                  <code>
                    {order.layer} {order.origin}
                  </code>
                </p>
              )}
              {order.refused && <p class="bad">Refused: {sentence(order.refused)}</p>}
            </Section>
          )}
          {node && node.kind !== "behavior" && (
            <StepFacts node={node} cycle={cycle} asked={asked} onSeek={(to) => game.seek(to)} />
          )}
          {ancestry(node)
            .filter((one) => one.used)
            .map((one, index) => (
              <BehaviorFacts key={one.id} node={one} nearest={index === 0} cycle={asked} />
            ))}
        </div>
      )}
    </Panel>
  );
}

function Section({ title, children }: { title: string; children: ComponentChildren }): JSX.Element {
  return (
    <section class="stack tight">
      <h3>{title}</h3>
      {children}
    </section>
  );
}

function RecentOrders({ game, ask }: Omit<Props, "subject">): JSX.Element {
  const last = game.orders.findLastIndex((order) => order.cycle <= game.cycle.value) + 1;
  const recent: NumberedOrder[] = game.orders.slice(Math.max(0, last - 40), last).reverse();
  if (recent.length === 0)
    return (
      <Empty icon={MousePointerClick} title="No orders yet">
        Click a unit, an order or a node to see why it does what it does.
      </Empty>
    );
  return (
    <div class="scroll">
      <p class="muted padded">Click a unit, a node, or one of the latest orders.</p>
      {recent.map((order) => (
        <button key={order.number} class="list-row" onClick={() => ask({ order })}>
          <span class="time muted figures">{clock(order.cycle)}</span>
          <span class="clip">{describeOrder(order)}</span>
        </button>
      ))}
    </div>
  );
}

function UnitFacts({ game, id }: { game: Game; id: number }): JSX.Element {
  const frame = game.moment.value?.frame;
  const unit = frame?.units.get(id);
  if (!frame || !unit)
    return (
      <Section title={`Unit #${id}`}>
        <p class="muted">
          {frame?.fog ? "It is not in sight" : "It does not exist"} at this moment.
        </p>
      </Section>
    );
  const type = rules.type(unit.type);
  const owner = describeOwner(unit, game.header?.players ?? []);
  const condition = describeCondition(unit, frame);
  if (isHidden(unit, frame, game.slot)) condition.push("hidden from its enemies");
  return (
    <Section title={`Unit #${id}`}>
      <b>{rules.label(unit.type)}</b>
      {owner && <p class="muted">{owner}.</p>}
      <p class="muted">
        {type.gives && !type.built_on
          ? "At"
          : `${unit.hp} of ${type.hit_points} hit points, ${unit.activity}, at`}{" "}
        {unit.x}, {unit.y}.
      </p>
      {condition.length > 0 && <p class="muted">{capitalized(condition.join(", "))}.</p>}
      {unit.owner === game.slot && ordersTo(game, id, game.cycle.value).length === 0 && (
        <p class="muted">It has had no order yet.</p>
      )}
    </Section>
  );
}

function Changes({ of }: { of?: PlanNode["adaptations"][number] }): JSX.Element | null {
  return of?.changes.length ? (
    <>
      <h4>What adaptation changed</h4>
      <ul class="bullets">
        {of.changes.map((change, index) => (
          <li key={index}>{change}</li>
        ))}
      </ul>
      {of.astray !== undefined && (
        <p class="warn">The site is {count(of.astray, "tile")} from what was shown.</p>
      )}
    </>
  ) : null;
}

function StepFacts({
  node,
  cycle,
  asked,
  onSeek,
}: {
  node: PlanNode;
  cycle: number;
  asked: number;
  onSeek: (cycle: number) => void;
}): JSX.Element {
  const present = changeAt(node, cycle);
  const index = Math.max(0, node.changes.indexOf(present));
  const search = node.retrievals.findLast((one) => one.cycle <= cycle);
  return (
    <Section title={node.kind === "goal" ? "Goal" : "Step"}>
      <Code text={node.text} />
      {node.changes.slice(Math.max(0, index - 2), index + 3).map((change, at) => (
        <button
          key={at}
          class={`change ${change.cycle > cycle ? "later" : ""}`}
          title="Go there"
          onClick={() => onSeek(change.cycle)}
        >
          <span class="time muted figures">{clock(change.cycle)}</span>
          <Badge text={change.status} />
          <span>
            {change.reason} {change.failure && <code class="muted">{change.failure}</code>}
          </span>
        </button>
      ))}
      <Changes of={node.adaptations.findLast((one) => one.cycle <= asked)} />
      <Planning node={node} cycle={cycle} />
      {search && <Candidates retrieval={search} />}
    </Section>
  );
}

function Candidates({ retrieval }: { retrieval: Retrieval }): JSX.Element {
  const candidates = retrieval.candidates?.toSorted((a, b) => b.score - a.score) ?? [];
  return (
    <>
      <Rehearsal retrieval={retrieval} />
      <h4>Candidates and scores</h4>
      {candidates.length === 0 && <p class="muted">No behavior matches {retrieval.goal}.</p>}
      <ul class="candidates" aria-label={`Candidates for ${retrieval.goal}`}>
        {candidates.map(({ behavior, score, relevance, excluded }) => (
          <li
            key={behavior}
            class={behavior === retrieval.chosen ? "chosen" : ""}
            title={`${behavior}. Its most relevant episode has ${relevance.toFixed(2)}.`}
          >
            <span class="clip">{behavior}</span>
            <Meter label="Score" share={score} />
            <span class="figures">{score.toFixed(2)}</span>
            {excluded && <small class="muted">Left out: {excluded}</small>}
          </li>
        ))}
      </ul>
      {retrieval.omitted && <p class="muted">The trace leaves out {retrieval.omitted} more.</p>}
      <details>
        <summary>The situation</summary>
        <p class="muted">{describeSituation(retrieval.situation ?? [])}</p>
      </details>
    </>
  );
}

function BehaviorFacts({
  node,
  nearest,
  cycle,
}: {
  node: PlanNode;
  nearest: boolean;
  cycle: number;
}): JSX.Element {
  const latest = node.parent?.retrievals.findLast((one) => one.rehearsal && one.cycle <= cycle);
  const keptBy = latest !== node.chosenBy && latest?.chosen === node.text ? latest : undefined;
  const {
    name = "",
    version,
    derived,
    demonstration,
    demonstrated_at: shown = 0,
    text = "",
  } = node.used ?? {};
  return (
    <Section
      title={`${nearest ? "Behavior" : "Above that"}, for ${node.chosenBy?.goal ?? node.parent?.head}`}
    >
      <p>
        {derived ? (
          <b>{name}</b>
        ) : (
          <a href={link("behaviors", { behavior: name })}>
            <b>{name}</b>
          </a>
        )}{" "}
        {!derived && <span class="muted">v{version}</span>}
      </p>
      <p class="muted">
        {derived
          ? isPlanned(node)
            ? "Planned by looking ahead."
            : "Derived from the rules."
          : demonstration
            ? `Learned from ${demonstration}, at ${clock(shown)}.`
            : "Written as text."}
      </p>
      {isPlanned(node) && <KeepPlan behavior={node} />}
      {keptBy && <Rehearsal retrieval={keptBy} />}
      {node.chosenBy && <Candidates retrieval={node.chosenBy} />}
      <Changes of={node.adaptations[0]} />
      <details>
        <summary>Its text</summary>
        <Code text={text} />
      </details>
    </Section>
  );
}
