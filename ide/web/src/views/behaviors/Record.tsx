import { mean } from "d3-array";
import type { JSX } from "preact";
import type { Behavior, GameRecord } from "../../api/behaviors";
import { count, describeSituation, percent } from "../../model/format";
import { amend, link, route } from "../../state/route";
import { caseBase } from "../../state/workspace";
import { Button, Tabs } from "../../ui/controls";
import { Diff, Empty, Meter, Panel } from "../../ui/layout";
import { Places } from "./Places";

interface Props {
  behavior: Behavior;
  onRestore: (text: string) => void;
}

const allTabs = ["Versions", "Episodes", "Places", "Descent"] as const;

/** A behavior's versions with their win rates, its episodes, its descent, and the places of `text`. */
export function Record({ behavior, onRestore, text }: Props & { text?: string }): JSX.Element {
  const tabs = allTabs.filter((one) => one !== "Descent" || behavior.descent.length > 0);
  const tab = tabs.find((one) => one === route.value.params.panel) ?? allTabs[0];
  return (
    <Panel
      name={tab}
      heading={<Tabs tabs={tabs} value={tab} onChange={(panel) => amend({ panel })} />}
    >
      {tab === "Versions" && <Versions behavior={behavior} onRestore={onRestore} />}
      {tab === "Episodes" && <Episodes behavior={behavior} />}
      {tab === "Places" && <Places text={text} />}
      {tab === "Descent" && <Descent behavior={behavior} />}
    </Panel>
  );
}

function WinRate({ record: { games, wins } }: { record: GameRecord }): JSX.Element {
  if (games === 0) return <p class="muted">No finished game in the workspace has used it.</p>;
  return (
    <div class="row">
      <Meter label="Win rate" share={wins / games} />
      <span>
        Won {wins} of {count(games, "game")} ({percent(wins / games)})
      </span>
    </div>
  );
}

function Versions({ behavior, onRestore }: Props): JSX.Element {
  return (
    <ul class="scroll rows">
      {behavior.versions.toReversed().map(({ version, text, diff, record }) => (
        <li key={version} class="stack tight">
          <div class="row">
            <b class="grow">Version {version}</b>
            {version === behavior.version ? (
              <span class="muted">In use</span>
            ) : (
              <Button
                label="Restore"
                hint="Put this text in the editor"
                onClick={() => onRestore(text)}
              />
            )}
          </div>
          <WinRate record={record} />
          {diff && <Diff text={diff} />}
        </li>
      ))}
    </ul>
  );
}

function Descent({ behavior: { descent } }: { behavior: Behavior }): JSX.Element {
  return (
    <ul class="scroll rows">
      {descent.map(({ behavior, note, diff }, index) => (
        <li key={index} class="stack tight">
          <p>
            {index === 0 ? "Trained from " : "That was trained from "}
            {diff === undefined ? (
              <b>{behavior}</b>
            ) : (
              <a href={link("behaviors", { casebase: caseBase.value, behavior })}>{behavior}</a>
            )}{" "}
            {note}
          </p>
          {diff === undefined && <p class="muted">This case base does not have it.</p>}
          {diff === "" && <p class="muted">Their steps are the same.</p>}
          {diff && <Diff text={diff} />}
        </li>
      ))}
    </ul>
  );
}

function Episodes({ behavior: { episodes } }: { behavior: Behavior }): JSX.Element {
  if (episodes.length === 0)
    return (
      <Empty title="No episodes">
        It scores 0.5 in retrieval, which is below a behavior that was demonstrated.
      </Empty>
    );
  return (
    <ul class="scroll rows">
      <li class="muted">
        {count(episodes.length, "episode")}, with a mean outcome of{" "}
        {mean(episodes, (episode) => episode.outcome)?.toFixed(2)}
      </li>
      {episodes.toReversed().map(({ goal, outcome, situation }, index) => (
        <li key={index}>
          <div class="row">
            <code class="grow clip">{goal}</code>
            <Meter label="Outcome" share={outcome} />
            <span class="figures">{outcome.toFixed(2)}</span>
          </div>
          <small class="muted">{describeSituation(situation)}</small>
        </li>
      ))}
    </ul>
  );
}
