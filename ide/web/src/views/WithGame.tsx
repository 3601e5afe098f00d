import { effect } from "@preact/signals";
import { FileClock } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useMemo } from "preact/hooks";
import type { Origin } from "../api/calls";
import { useCall } from "../api/useCall";
import { stem } from "../model/format";
import { openGame, type Game } from "../model/game";
import { amend, go, route, traceName } from "../state/route";
import { workspace } from "../state/workspace";
import { Button } from "../ui/controls";
import { Empty, Failed, Loading } from "../ui/layout";

interface Props {
  /** What the view does with a game, as a sentence. */
  purpose: string;
  children: (game: Game) => JSX.Element;
}

const addressDelay = 300;
/** The trace whose case base was last chosen for the user, who may have chosen another since. */
let adopted = route.peek().params.casebase ? traceName.peek() : "";

/** Shows its children once the chosen trace is open, and otherwise why it is not. */
export function WithGame({ purpose, children }: Props): JSX.Element {
  const name = traceName.value;
  return name ? (
    <Opened key={name} name={name}>
      {children}
    </Opened>
  ) : (
    <NoGame purpose={purpose} />
  );
}

export function NoGame({ purpose }: { purpose: string }): JSX.Element {
  const latest = workspace.value.traces.find((trace) => !trace.error);
  return (
    <Empty
      icon={FileClock}
      title="No trace is open"
      actions={
        <>
          {latest && (
            <Button
              primary
              label={`Open ${stem(latest.name)}`}
              onClick={() => amend({ trace: latest.name })}
            />
          )}
          <Button primary={!latest} label="Have the agent play" onClick={() => go("home")} />
          <Button label="Play one yourself" onClick={() => go("demonstrate")} />
        </>
      }
    >
      {purpose}
    </Empty>
  );
}

/** How the IDE had a game played. On opening it, its case base becomes the chosen one. */
export function useOrigin(trace: string): Origin | undefined {
  const { data } = useCall("traces/origin", { trace }, { steady: true });
  useEffect(() => {
    const casebase = data?.casebase;
    if (adopted === trace || !data) return;
    adopted = trace;
    if (workspace.peek().casebases.some(({ name }) => name === casebase)) amend({ casebase });
  }, [trace, data]);
  return data;
}

function Opened({ name, children }: { name: string; children: Props["children"] }): JSX.Element {
  const game = useMemo(() => openGame(name), [name]);
  const ready = game.length.value > 0;
  useLayoutEffect(() => {
    const cycle = Number(route.peek().params.cycle);
    if (ready && cycle > 0) game.seek(cycle);
  }, [game, ready]);
  useEffect(
    () =>
      effect(() => {
        const cycle = game.live.value ? 0 : game.cycle.value;
        const timer = setTimeout(
          () => ready && amend({ cycle: cycle > 1 ? String(cycle) : "" }),
          addressDelay,
        );
        return () => clearTimeout(timer);
      }),
    [game, ready],
  );

  if (game.error.value)
    return (
      <Failed
        title="This trace cannot be opened"
        error={game.error.value}
        actions={<Button label="Choose another" onClick={() => go("home", { trace: "" })} />}
      />
    );
  if (!ready && game.live.value)
    return (
      <Empty
        title="This game has not begun"
        actions={<Button primary label="Go to it" onClick={() => go("demonstrate")} />}
      />
    );
  return ready ? children(game) : <Loading what={`Opening ${stem(name)}`} />;
}
