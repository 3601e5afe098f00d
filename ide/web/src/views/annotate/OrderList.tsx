import { Eraser, ListFilter, Sparkles, X } from "lucide-preact";
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { relabeled, type Annotation } from "../../model/annotation";
import { clock, count, describeOrder, groupOf } from "../../model/format";
import type { NumberedOrder } from "../../model/game";
import { useShortcuts } from "../../state/shortcuts";
import type { Edit } from "../../state/useEdit";
import { Button } from "../../ui/controls";
import { Entry } from "../../ui/Entry";
import { Empty, Panel } from "../../ui/layout";
import { LongList } from "../../ui/LongList";

/** What the list of orders and the goal tree both work on. Orders go by their numbers. */
export interface Labeling {
  edit: Edit<Annotation>;
  selected: ReadonlySet<number>;
  /** The one that the map shows. */
  focus?: NumberedOrder;
  /** The automatic labels, for each order. */
  suggestions: string[][];
  /** To offer while a label is typed. */
  goals: string[];
  select: (orders: number[], focus?: NumberedOrder) => void;
  /** Gives a goal as the server writes it, or fails with what is wrong with it. */
  check: (goal: string) => Promise<string>;
}

/** The kind of data that a drag of orders carries: their numbers, as JSON. */
export const orderDrag = "application/x-jalad-orders";

interface Props {
  orders: NumberedOrder[];
  labeling: Labeling;
  everything: boolean;
  onEverything: (everything: boolean) => void;
}

export function OrderList({ orders, labeling, everything, onEverything }: Props): JSX.Element {
  const { edit, selected, focus, suggestions, select } = labeling;
  const input = useRef<HTMLInputElement>(null);
  const anchor = useRef(0);
  const numbers = orders.map((order) => order.number);
  const relabel = (
    some: Iterable<number>,
    how: (labels: string[], order: number) => string[],
  ): void => edit.set(relabeled(edit.latest(), some, how));
  const open = (selected.size ? [...selected] : numbers).filter(
    (order) => !edit.value.labels[order - 1]?.length && suggestions[order - 1]?.length,
  );
  const accept = (some: number[]): void =>
    relabel(some, (_, order) => suggestions[order - 1] ?? []);
  const clear = (): void => relabel(selected, () => []);

  const pick = (order: NumberedOrder | undefined, extending: boolean, toggling = false): void => {
    if (!order) return;
    if (!extending || selected.size === 0) anchor.current = order.number;
    const [low, high] = [
      Math.min(anchor.current, order.number),
      Math.max(anchor.current, order.number),
    ];
    const toggled = numbers.filter((one) => selected.has(one) !== (one === order.number));
    select(toggling ? toggled : numbers.filter((one) => low <= one && one <= high), order);
  };
  const index = numbers.indexOf(focus?.number ?? 0);
  const alike = (order: NumberedOrder): boolean =>
    order.kind === focus?.kind &&
    order.product === focus.product &&
    order.spell === focus.spell &&
    order.aim === focus.aim &&
    (order.target === undefined) === (focus.target === undefined);
  useShortcuts([
    { keys: "ArrowDown", does: "The next order", run: () => pick(orders[index + 1], false) },
    { keys: "ArrowUp", does: "The order before", run: () => pick(orders[index - 1], false) },
    { keys: "Shift+ArrowDown", does: "Select more", run: () => pick(orders[index + 1], true) },
    { keys: "Shift+ArrowUp", run: () => pick(orders[index - 1], true) },
    { keys: "Ctrl+A", does: "Select all orders", run: () => select(numbers, focus) },
    {
      keys: "S",
      does: "Select all like this one",
      run: () =>
        select(
          orders.filter(alike).map((order) => order.number),
          focus,
        ),
    },
    { keys: "Escape", does: "Select none", run: () => select([]) },
    { keys: "L", does: "Label the selection", run: () => input.current?.focus() },
    { keys: "A", does: "Accept the automatic labels", run: () => accept(open) },
    { keys: "Delete", does: "Clear the selection’s labels", run: clear },
  ]);

  const row = (order: NumberedOrder): JSX.Element => {
    const labels = edit.value.labels[order.number - 1] ?? [];
    const guesses = labels.length ? [] : (suggestions[order.number - 1] ?? []);
    return (
      <div
        key={order.number}
        role="option"
        aria-selected={selected.has(order.number)}
        draggable
        onClick={(event) => pick(order, event.shiftKey, event.ctrlKey || event.metaKey)}
        onDragStart={(event) =>
          event.dataTransfer?.setData(
            orderDrag,
            JSON.stringify(selected.has(order.number) ? [...selected] : [order.number]),
          )
        }
      >
        <span class="time muted figures">{clock(order.cycle)}</span>
        <i class="dot" style={{ background: `var(--order-${groupOf(order)})` }} />
        <span
          class={`order clip ${order.refused ? "muted" : ""}`}
          title={order.refused ?? describeOrder(order)}
        >
          {describeOrder(order)}
        </span>
        <span
          class="labels"
          onClick={(event) =>
            (event.target as Element).closest("button") && event.stopPropagation()
          }
        >
          {labels.map((label) => (
            <span key={label} class="chip" title={label}>
              <span class="clip">{label}</span>
              <button
                aria-label={`Remove ${label}`}
                onClick={() => relabel([order.number], (old) => old.filter((one) => one !== label))}
              >
                <X size={11} />
              </button>
            </span>
          ))}
          {guesses.map((label) => (
            <button
              key={label}
              class="chip guess"
              title={`Accept the automatic label ${label}`}
              onClick={() => accept([order.number])}
            >
              <span class="clip">{label}</span>
            </button>
          ))}
        </span>
      </div>
    );
  };

  return (
    <Panel
      name="Orders"
      tools={
        <>
          <Button
            label={
              open.length ? `Accept ${count(open.length, "suggestion")}` : "Accept suggestions"
            }
            icon={Sparkles}
            keys="A"
            hint="Take the dashed, automatic labels"
            disabled={open.length === 0}
            onClick={() => accept(open)}
          />
          <Button
            label="Clear labels"
            icon={Eraser}
            bare
            keys="Delete"
            disabled={selected.size === 0}
            onClick={clear}
          />
          <Button
            label="Hide orders that came to nothing"
            icon={ListFilter}
            bare
            pressed={!everything}
            onClick={() => onEverything(!everything)}
          />
        </>
      }
    >
      {orders.length === 0 ? (
        <Empty title="No orders">
          Nothing was built, trained, gathered or attacked in this game.
        </Empty>
      ) : (
        <LongList label="Orders" items={orders} focus={index}>
          {row}
        </LongList>
      )}
      <footer>
        <Entry
          label="Label"
          action="Add label"
          into={edit}
          inputRef={input}
          suggestions={labeling.goals}
          disabled={selected.size === 0}
          placeholder={
            selected.size
              ? `A goal for ${count(selected.size, "order")}, such as have(2, farm)`
              : "Select orders to label them"
          }
          onSubmit={(text) =>
            edit.inTurn(async () => {
              if (selected.size === 0) throw new Error("select the orders that it is for");
              const label = await labeling.check(text);
              relabel(selected, (old) => [...old, label]);
            })
          }
        />
      </footer>
    </Panel>
  );
}
