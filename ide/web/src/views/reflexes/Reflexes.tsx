import type { JSX } from "preact";
import type { Answer } from "../../api/calls";
import { change, useCall } from "../../api/useCall";
import { Editor, Verdict } from "../../editor/Editor";
import { GameMap } from "../../map/GameMap";
import { beat } from "../../model/format";
import type { Game } from "../../model/game";
import { readDraft } from "../../state/drafts";
import { amend, route, traceName } from "../../state/route";
import { useShortcuts } from "../../state/shortcuts";
import { useEdit, type Based } from "../../state/useEdit";
import { useUndo } from "../../state/useUndo";
import { driveLanes } from "../../tracks/lanes";
import { Playback } from "../../tracks/Playback";
import { Tracks } from "../../tracks/Tracks";
import { Button, Tabs } from "../../ui/controls";
import { Banner, Empty, Failed, Loading, Panel } from "../../ui/layout";
import { ConflictBanner, SaveButtons } from "../../ui/saving";
import { WithGame } from "../WithGame";
import { PlanTree } from "./PlanTree";

type Stored = Answer<"reflexes/open">;

const tabs = ["Tree", "Text", "Lua"] as const;
const luaHint =
  '-- Senses and acts of your own, such as\nfunction senses.rich() return sensor("stock", "gold") > 2000 end';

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
  const tab = tabs.find((one) => one === route.value.params.tab) ?? tabs[0];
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
  const lua = useEdit(
    "lua",
    { value: stored.lua, base: stored.lua_revision },
    async ({ value, base }, overwrite) => {
      const draft = readDraft<Based<string, string>>(edit.key);
      const plan = { plan: draft?.value, plan_revision: draft?.base };
      await change("reflexes/save-lua", { text: value, revision: base, overwrite, ...plan });
      return (await reload()).lua_revision;
    },
  );
  // The plan calls the Lua, so they are checked and saved together.
  const both = {
    dirty: edit.dirty || lua.dirty,
    discard: (tab === "Lua" && lua.dirty) || !edit.dirty ? lua.discard : edit.discard,
    conflict: lua.conflict || edit.conflict,
    save: async (overwrite = false) =>
      (!lua.dirty || ((await edit.settle()) && (await lua.save(overwrite)))) &&
      (!edit.dirty || edit.save(overwrite)),
  };
  const setTab = (chosen: string): void =>
    void edit.settle().then((settled) => settled && amend({ tab: chosen }));
  const checked = useCall(
    "reflexes/check",
    { text: edit.value, lua: lua.value },
    { delay: tab === "Tree" ? 0 : 150 },
  );
  const { outline, problem, lua_problem: luaProblem, warnings = [] } = checked.data ?? {};
  const [here, there] = tab === "Lua" ? [luaProblem, problem] : [problem, luaProblem];
  useShortcuts([{ keys: "Ctrl+S", does: "Save the reflexes", run: () => void both.save() }]);
  const trashed = "If you save yours, the other goes to the workspace’s trash.";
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
          heading={<Tabs tabs={tabs} value={tab} onChange={setTab} />}
          tools={<SaveButtons edit={both} />}
        >
          <ConflictBanner edit={both} kept={trashed} />
          {tab === "Lua" ? (
            <Editor
              key={tab}
              label="Lua"
              dialect="lua"
              text={lua.value}
              onChange={lua.set}
              hint={luaHint}
              problem={checked.fresh ? luaProblem : undefined}
            />
          ) : tab === "Text" ? (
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
          {there && !here ? (
            <Banner kind="bad">
              {tab === "Lua" ? "In the plan" : "In the Lua"}, line {there.line}: {there.message}
            </Banner>
          ) : (
            <Verdict of={checked} problem={here} warnings={warnings} />
          )}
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
