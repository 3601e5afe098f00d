import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Answer } from "../../api/calls";
import { change, useCall } from "../../api/useCall";
import { Editor, Verdict } from "../../editor/Editor";
import { GameMap } from "../../map/GameMap";
import { beat } from "../../model/format";
import type { Game } from "../../model/game";
import { hasRemarks } from "../../model/posh";
import { traceName } from "../../state/route";
import { useShortcuts } from "../../state/shortcuts";
import { useEdit } from "../../state/useEdit";
import { useUndo } from "../../state/useUndo";
import { driveLanes } from "../../tracks/lanes";
import { Playback } from "../../tracks/Playback";
import { Tracks } from "../../tracks/Tracks";
import { Button, Tabs } from "../../ui/controls";
import { Empty, Failed, Loading, Panel } from "../../ui/layout";
import { ConflictBanner, SaveButtons } from "../../ui/saving";
import { WithGame } from "../WithGame";
import { PlanTree } from "./PlanTree";

type Stored = Answer<"reflexes/open">;

export function Reflexes(): JSX.Element {
  const { data, error, reload } = useCall("reflexes/open", {});
  if (!data)
    return error ? (
      <Failed title="The reflexes cannot be opened" error={error} />
    ) : (
      <Loading what="Opening the reflexes" />
    );
  const view = (game?: Game): JSX.Element => (
    <Workbench stored={data} reload={reload} game={game} />
  );
  return traceName.value ? <WithGame purpose="">{view}</WithGame> : view();
}

/** The drives that did something in the last second. */
function activeDrives(game?: Game): string[] {
  const now = game?.cycle.value ?? 0;
  return (
    game?.firings
      .filter(({ cycle, succeeded }) => succeeded && cycle <= now && cycle > now - 2 * beat)
      .map(({ drive }) => drive) ?? []
  );
}

function Workbench({
  stored,
  reload,
  game,
}: {
  stored: Stored;
  reload: () => Promise<Stored>;
  game?: Game;
}): JSX.Element {
  const [tab, setTab] = useState<"Tree" | "Text">("Tree");
  const edit = useUndo(
    useEdit(
      "reflexes",
      { value: stored.text, base: stored.revision },
      async ({ value, base }, overwrite) => {
        await change("reflexes/save", { text: value, revision: base, overwrite });
        return (await reload()).revision;
      },
    ),
  );
  const checked = useCall(
    "reflexes/check",
    { text: edit.value },
    { delay: tab === "Text" ? 150 : 0 },
  );
  const { outline, problem, warnings = [] } = checked.data ?? {};
  useShortcuts([{ keys: "Ctrl+S", does: "Save the reflexes", run: () => void edit.save() }]);
  const remarks =
    tab === "Tree" && hasRemarks(edit.value)
      ? ["an edit in the tree drops the remarks after ‘;’"]
      : [];
  return (
    <div class="view">
      {game && (
        <div class="toolbar">
          <Playback game={game} />
        </div>
      )}
      <div class="panels reflexes">
        <Panel
          name="Reflexes"
          heading={<Tabs tabs={["Tree", "Text"] as const} value={tab} onChange={setTab} />}
          tools={<SaveButtons edit={edit} />}
        >
          <ConflictBanner
            edit={edit}
            kept="If you save yours, the other goes to the workspace’s trash."
          />
          {tab === "Text" ? (
            <Editor
              label="Plan"
              dialect="lap"
              text={edit.value}
              onChange={edit.set}
              names={[...stored.acts, ...stored.senses]}
              problem={checked.fresh ? problem : undefined}
            />
          ) : outline ? (
            <PlanTree
              outline={outline}
              acts={stored.acts}
              fresh={checked.fresh}
              active={activeDrives(game)}
              edit={edit}
            />
          ) : (
            checked.data && (
              <Empty
                title="The text is not a plan"
                actions={<Button label="Mend it as text" onClick={() => setTab("Text")} />}
              />
            )
          )}
          <Verdict problem={problem} warnings={[...warnings, ...remarks]} />
        </Panel>
        <Panel name="Map">
          {game ? (
            <GameMap game={game} />
          ) : (
            <Empty title="No trace is open">
              Choose one of the agent’s games above, to see which drive fired when.
            </Empty>
          )}
        </Panel>
      </div>
      {game && game.length.value > 0 && <Tracks game={game} lanes={driveLanes(game)} />}
    </div>
  );
}
