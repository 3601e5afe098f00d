import { Redo2, Undo2 } from "lucide-preact";
import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Answer } from "../../api/calls";
import type { Heading } from "../../api/learning";
import { call } from "../../api/client";
import { useCall } from "../../api/useCall";
import { GameMap } from "../../map/GameMap";
import { goalFrom, formsOf } from "../../model/format";
import type { Game, NumberedOrder } from "../../model/game";
import { useShortcuts } from "../../state/shortcuts";
import { barLane, markLanes, orderLane, type Bar, type Lane } from "../../tracks/lanes";
import { Playback } from "../../tracks/Playback";
import { Tracks } from "../../tracks/Tracks";
import { Button, Tabs } from "../../ui/controls";
import { Empty, Failed, Loading, Panel } from "../../ui/layout";
import { ConflictBanner, SaveButtons } from "../../ui/saving";
import { WithGame } from "../WithGame";
import { Cases } from "./Cases";
import { DefineGoals } from "./DefineGoals";
import { GoalGraph } from "./GoalGraph";
import { Learn } from "./Learn";
import { OrderList, type Labeling } from "./OrderList";
import { useAnnotation } from "./useAnnotation";

export function Annotate(): JSX.Element {
  return (
    <WithGame purpose="Here you say which goals a game’s orders served, and the agent learns cases from that.">
      {(game) =>
        game.live.value ? (
          <Empty title="This game is still being played">
            It can be annotated once it is over.
          </Empty>
        ) : (
          <Opening game={game} />
        )
      }
    </WithGame>
  );
}

function Opening({ game }: { game: Game }): JSX.Element {
  const { data, error, reload } = useCall("annotation/open", { trace: game.name });
  if (data) return <Workbench game={game} stored={data} reload={reload} />;
  return error ? (
    <Failed title="This trace cannot be annotated" error={error} />
  ) : (
    <Loading what="Reading the labels" />
  );
}

/** The goals in as few rows as keep them apart. */
function goalLanes(outline: Heading[], onPick: (goal: string) => void): Lane[] {
  const rows: Bar[][] = [];
  for (const { goal, depth, from, to } of outline.filter((heading) => heading.depth > 0)) {
    const bar: Bar = {
      span: [from, to],
      text: goal,
      color: depth === 1 ? "goal" : "subgoal",
      onPick: () => onPick(goal),
    };
    const row = rows.find((bars) => bars.every(({ span }) => span[1] <= from || to <= span[0]));
    if (row) row.push(bar);
    else rows.push([bar]);
  }
  return rows.map((bars, index) => barLane(index === 0 ? "Goals" : "", bars));
}

interface Props {
  game: Game;
  stored: Answer<"annotation/open">;
  reload: () => Promise<Answer<"annotation/open">>;
}

function Workbench({ game, stored, reload }: Props): JSX.Element {
  const trace = game.name;
  const edit = useAnnotation(trace, stored, reload);
  const { goals, labels } = edit.value;
  const suggested = useCall("annotation/suggest", { trace, goals }, { steady: true }).data;
  const preview = useCall(
    "annotation/preview",
    { trace, goals, labels },
    { steady: true, delay: 40 },
  );
  const words = useCall("words", { casebase: "" }, { steady: true }).data;
  const own = useCall("annotation/check", { goals }, { steady: true }).data?.goals ?? [];
  const [tab, setTab] = useState<"Map" | "Goal tree">("Map");
  const [everything, setEverything] = useState(false);
  const [selected, setSelected] = useState<ReadonlySet<number>>(new Set());
  const [focus, setFocus] = useState<NumberedOrder>();

  const effective = useMemo(() => new Set(suggested?.effective), [suggested]);
  const orders = game.orders.filter(
    ({ number }) => everything || effective.has(number) || labels[number - 1]?.length,
  );
  const labeling: Labeling = {
    edit,
    selected,
    focus,
    suggestions: suggested?.labels ?? [],
    goals: [
      ...new Set([
        ...labels.flat(),
        ...(suggested?.labels.flat() ?? []),
        ...[...own, ...(words?.goals ?? [])].flatMap(formsOf),
      ]),
    ],
    select(numbers, order = game.orders[(numbers[0] ?? 0) - 1]) {
      setSelected(new Set(numbers));
      setFocus(order);
      if (order) game.seek(order.cycle);
    },
    check: async (label) =>
      (await call("annotation/check", { goals, labels: [goalFrom(label)] })).labels?.[0] ?? label,
  };

  useShortcuts([
    { keys: "Ctrl+S", does: "Save the labels", run: () => void edit.save() },
    { keys: "T", does: "Map or goal tree", run: () => setTab(tab === "Map" ? "Goal tree" : "Map") },
  ]);

  const numbersOf = (keep: (order: NumberedOrder) => boolean): number[] =>
    orders.filter(keep).map((order) => order.number);
  const lanes = [
    orderLane(
      {
        orders,
        selected,
        onPick: (order) => labeling.select([order.number]),
        brush: ([from, to]) =>
          labeling.select(numbersOf(({ cycle }) => from <= cycle && cycle <= to)),
      },
      10,
    ),
    ...markLanes(game),
    ...goalLanes(preview.data?.outline ?? [], (goal) =>
      labeling.select(numbersOf(({ number }) => labels[number - 1]?.includes(goal) ?? false)),
    ),
  ];
  return (
    <div class="view">
      <div class="toolbar">
        <Playback game={game} />
        <span class="grow" />
        <div class="row tight">
          <Button
            label="Undo"
            repeats
            icon={Undo2}
            bare
            keys="Ctrl+Z"
            disabled={!edit.undo}
            onClick={() => edit.undo?.()}
          />
          <Button
            label="Redo"
            repeats
            icon={Redo2}
            bare
            keys="Ctrl+Shift+Z"
            disabled={!edit.redo}
            onClick={() => edit.redo?.()}
          />
        </div>
        <DefineGoals edit={edit} words={words} />
        <SaveButtons edit={edit} primary={false} />
        <Learn trace={trace} edit={edit} disabled={!preview.data?.cases.length} />
      </div>
      <ConflictBanner
        edit={edit}
        kept="If you save yours, the other goes to the workspace’s trash."
      />
      <div class="panels annotate">
        <OrderList
          orders={orders}
          labeling={labeling}
          everything={everything}
          onEverything={setEverything}
        />
        <Panel
          name={tab}
          heading={<Tabs tabs={["Map", "Goal tree"] as const} value={tab} onChange={setTab} />}
        >
          {tab === "Map" ? (
            <GameMap game={game} order={focus} />
          ) : (
            <GoalGraph
              labeling={labeling}
              outline={preview.fresh ? preview.data?.outline : undefined}
            />
          )}
        </Panel>
        <Cases preview={preview} unusedMarks={suggested?.unused_marks ?? []} />
      </div>
      <Tracks game={game} lanes={lanes} />
    </div>
  );
}
