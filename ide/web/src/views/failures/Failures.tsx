import { CircleCheck } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Finding } from "../../api/diagnosis";
import { useCall } from "../../api/useCall";
import { Warnings } from "../../editor/Editor";
import { GameMap } from "../../map/GameMap";
import { count, period } from "../../model/format";
import type { Game } from "../../model/game";
import { amend, route, traceName } from "../../state/route";
import { useShortcuts } from "../../state/shortcuts";
import { caseBase } from "../../state/workspace";
import { barLane } from "../../tracks/lanes";
import { Playback } from "../../tracks/Playback";
import { Tracks } from "../../tracks/Tracks";
import { Button, Tabs } from "../../ui/controls";
import { Empty, Failed, Loading, Panel } from "../../ui/layout";
import { NoGame, useOrigin, WithGame } from "../WithGame";
import { FindingDetail } from "./FindingDetail";
import { Patterns } from "./Patterns";

const purpose =
  "Failure patterns find what went wrong in a game, which behavior is to blame, and how to fix it.";

export function Failures(): JSX.Element {
  const tab = route.value.params.tab === "Patterns" ? "Patterns" : "Findings";
  const view = (game?: Game): JSX.Element => (
    <div class="view">
      <div class="toolbar">
        <Tabs
          tabs={["Findings", "Patterns"] as const}
          value={tab}
          onChange={(chosen) => amend({ tab: chosen })}
        />
        {game && <Playback game={game} />}
      </div>
      {tab === "Patterns" ? (
        <Patterns game={game} />
      ) : game ? (
        <Findings game={game} />
      ) : (
        <NoGame purpose={purpose} />
      )}
    </div>
  );
  // Patterns can be written without any game.
  return traceName.value ? <WithGame purpose={purpose}>{view}</WithGame> : view();
}

function Findings({ game }: { game: Game }): JSX.Element {
  useOrigin(game.name);
  const { data, error } = useCall("diagnosis", { trace: game.name, casebase: caseBase.value });
  const patterns = <Button label="Open the patterns" onClick={() => amend({ tab: "Patterns" })} />;
  if (error)
    return <Failed title="This game cannot be diagnosed" error={error} actions={patterns} />;
  if (!data) return <Loading what="Looking for failures" />;
  const [first, ...more] = data.findings;
  if (!first)
    return (
      <Empty icon={CircleCheck} title="No failure pattern occurs in this game" actions={patterns}>
        If you saw something go wrong, describe it in a pattern of your own.
      </Empty>
    );
  return (
    <>
      <Warnings
        warnings={data.left_out.map(
          ({ name, error: why }) => `your fix '${name}' is left out with this case base: ${why}`,
        )}
      />
      <Browser game={game} identity={data.game} findings={[first, ...more]} />
    </>
  );
}

function Browser({
  game,
  identity,
  findings,
}: {
  game: Game;
  identity: string;
  findings: [Finding, ...Finding[]];
}): JSX.Element {
  const [number, setNumber] = useState(1);
  const chosen = findings[number - 1] ?? findings[0];
  const choose = (finding?: Finding): void => {
    if (!finding) return;
    setNumber(finding.finding);
    game.seek(finding.from);
  };
  useShortcuts([
    { keys: "ArrowDown", does: "The next finding", run: () => choose(findings[number]) },
    { keys: "ArrowUp", does: "The finding before", run: () => choose(findings[number - 2]) },
  ]);
  const lanes = findings.map((finding) =>
    barLane(
      `${finding.finding}. ${finding.pattern}`,
      finding.spans.map((span) => ({
        span,
        color: finding === chosen ? "bad" : "warn-soft",
        onPick: () => setNumber(finding.finding),
      })),
    ),
  );
  return (
    <>
      <div class="panels failures">
        <Panel name="Findings" tools={<span class="muted">The weightiest first</span>}>
          <div class="scroll">
            {findings.map((finding) => (
              <button
                key={finding.finding}
                class="list-row finding"
                aria-current={finding === chosen}
                onClick={() => choose(finding)}
              >
                <span class="muted figures">{finding.finding}</span>
                <span class="grow">
                  {finding.description}
                  <small class="muted clip">
                    {period(finding.from, finding.to)}
                    {finding.times > 1 && `, ${count(finding.times, "time")}`}
                    {finding.blamed[0] && ` · ${finding.blamed[0].behavior}`}
                  </small>
                </span>
              </button>
            ))}
          </div>
        </Panel>
        <FindingDetail trace={game.name} game={identity} finding={chosen} />
        <Panel name="Map">
          <GameMap game={game} />
        </Panel>
      </div>
      <Tracks game={game} lanes={lanes} />
    </>
  );
}
