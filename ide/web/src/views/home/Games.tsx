import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { go, route } from "../../state/route";
import { workspace } from "../../state/workspace";
import { Tabs } from "../../ui/controls";
import { Panel } from "../../ui/layout";
import { AddFiles } from "./adding";
import { Replays } from "./Replays";
import { Runs } from "./Runs";
import { Traces } from "./Traces";
import { Trash } from "./Trash";

const tabs = ["Traces", "Runs", "Replays"] as const;

/** All the games that the workspace has. */
export function Games(): JSX.Element {
  const { tab: wanted, map } = route.value.params;
  const tab = tabs.find((one) => one === wanted) ?? tabs[0];
  const [filter, setFilter] = useState("");
  return (
    <Panel
      name={tab}
      heading={
        <Tabs tabs={tabs} value={tab} onChange={(chosen) => go("home", { tab: chosen, map })} />
      }
      tools={
        <>
          {tab === "Traces" && workspace.value.traces.length > 0 && (
            <input
              type="search"
              aria-label="Filter the traces"
              placeholder="Filter"
              value={filter}
              onInput={(event) => setFilter(event.currentTarget.value)}
            />
          )}
          <AddFiles />
          <Trash />
        </>
      }
    >
      {tab === "Traces" ? <Traces filter={filter} /> : tab === "Runs" ? <Runs /> : <Replays />}
    </Panel>
  );
}
