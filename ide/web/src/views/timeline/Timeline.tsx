import { effect } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { Camera } from "../../map/camera";
import { GameMap } from "../../map/GameMap";
import { clock, outcomeOf, stem } from "../../model/format";
import { openGame, type Game } from "../../model/game";
import { route } from "../../state/route";
import { useShortcuts } from "../../state/shortcuts";
import { workspace } from "../../state/workspace";
import {
  barLane,
  markLanes,
  orderLane,
  planningLanes,
  squadLanes,
  type Lane,
} from "../../tracks/lanes";
import { Playback } from "../../tracks/Playback";
import { Tracks } from "../../tracks/Tracks";
import { Badge, Banner, Failed, Panel } from "../../ui/layout";
import { Provenance } from "../Provenance";
import { ReportButton } from "../ReportButton";
import { useOrigin, WithGame } from "../WithGame";
import { CompareWith, Comparison, Resume } from "./Comparison";
import { GoalTree } from "./GoalTree";
import { Inspector } from "./Inspector";
import { LiveControls, UnplayedEdits } from "./LiveControls";
import { plotLanes } from "./plots";
import { resolve, type Subject } from "./subject";

export function Timeline(): JSX.Element {
  return (
    <WithGame purpose="The timeline shows a game at any moment, with the agent’s goals and its reasons.">
      {(game) => <Profile game={game} />}
    </WithGame>
  );
}

function lanesOf(
  game: Game,
  other: Game | undefined,
  subject: Subject,
  ask: (subject: Subject) => void,
): Lane[] {
  const failures = game.history.failures.map((failure) => ({
    span: [failure.cycle, failure.cycle] as [number, number],
    color: "bad",
    onPick() {
      game.seek(failure.cycle);
      ask({ node: failure.node, failure });
    },
  }));
  return [
    ...plotLanes(game, other),
    orderLane({
      orders: game.orders,
      selected: new Set(subject.order && [subject.order.number]),
      onPick(order) {
        game.seek(order.cycle);
        ask({ order });
      },
    }),
    ...(failures.length > 0 ? [barLane("Failed nodes", failures)] : []),
    ...planningLanes(game, (node) => ask({ node })),
    ...squadLanes(game),
    ...markLanes(game),
  ];
}

function Profile({ game }: { game: Game }): JSX.Element {
  const [subject, ask] = useState<Subject>({});
  const origin = useOrigin(game.name);
  const otherName = route.value.params.compare;
  const other = useMemo(() => (otherName ? openGame(otherName) : undefined), [otherName]);
  const camera = useMemo(() => new Camera(), []);
  useEffect(
    () => other && effect(() => void (other.length.value && other.seek(game.position.value))),
    [game, other],
  );

  const live = game.live.value;
  const hit = live?.hit;
  useEffect(() => {
    if (!hit) return;
    game.seek(hit.cycle);
    ask({ node: game.history.nodes.get(hit.node ?? 0) });
  }, [game, hit]);

  const jump = (way: 1 | -1) => (): void => {
    const order = subject.order
      ? game.orders[subject.order.number - 1 + way]
      : way > 0
        ? game.orders.find(({ cycle }) => cycle >= game.cycle.peek())
        : game.orders.findLast(({ cycle }) => cycle <= game.cycle.peek());
    if (!order) return;
    game.seek(order.cycle);
    ask({ order });
  };
  useShortcuts([
    { keys: "]", does: "The next order", run: jump(1) },
    { keys: "[", does: "The order before", run: jump(-1) },
    { keys: "Escape", does: "Select nothing", run: () => ask({}) },
  ]);

  const otherLength = other?.length.value;
  const lanes = game.length.value > 0 ? lanesOf(game, other, subject, ask) : [];
  return (
    <div class="view">
      <div class="toolbar">
        <Playback game={game} />
        <span class="grow clip end">
          <Provenance trace={workspace.value.traces.find(({ name }) => name === game.name)} />
        </span>
        {live ? (
          <LiveControls game={game} live={live} />
        ) : (
          <>
            <CompareWith game={game} />
            <Resume game={game} />
            <ReportButton about={{ trace: game.name }} />
          </>
        )}
      </div>
      {hit && (
        <Banner kind="warn">
          Stopped at cycle {hit.cycle} ({clock(hit.cycle)}): {hit.reason}.
        </Banner>
      )}
      {live?.breakpoints && <UnplayedEdits game={game} live={live} />}
      {game.ending?.error && <Banner kind="bad">This game broke off: {game.ending.error}</Banner>}
      {other && otherLength ? <Comparison game={game} other={other} origin={origin} /> : null}
      <div class={`panels timeline ${other ? "comparing" : ""}`}>
        <GoalTree game={game} subject={subject} ask={ask} />
        <Panel
          name="Map"
          heading={<h2 class="clip">{other ? stem(game.name) : game.header?.map}</h2>}
          tools={<Badge text={outcomeOf(game.ending, live !== null)} />}
        >
          <SubjectMap game={game} camera={camera} subject={subject} ask={ask} />
        </Panel>
        {other && (
          <Panel
            name="The other game"
            heading={<h2 class="clip">{stem(other.name)}</h2>}
            tools={<Badge text={outcomeOf(other.ending, other.live.value !== null)} />}
          >
            {other.error.value ? (
              <Failed title="It cannot be opened" error={other.error.value} />
            ) : (
              <GameMap
                game={other}
                label="The other game’s map"
                camera={other.header?.map === game.header?.map ? camera : undefined}
              />
            )}
          </Panel>
        )}
        <Inspector game={game} subject={subject} ask={ask} />
      </div>
      <Tracks game={game} lanes={lanes} end={otherLength} />
    </div>
  );
}

function SubjectMap({
  game,
  camera,
  subject,
  ask,
}: {
  game: Game;
  camera: Camera;
  subject: Subject;
  ask: (subject: Subject) => void;
}): JSX.Element {
  const { unit, order } = resolve(subject, game, subject.unit === undefined ? 0 : game.cycle.value);
  return (
    <GameMap
      game={game}
      camera={camera}
      unit={unit}
      order={order}
      onPick={(picked) => ask({ unit: picked?.id })}
    />
  );
}
