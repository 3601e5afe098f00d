import { render } from "preact";
import { call, messageOf, takeToken } from "./api/client";
import { App } from "./App";
import { rules } from "./model/rules";
import { loadDrafts } from "./state/drafts";
import { followWorkspace, workspace } from "./state/workspace";
import "./styles/index.css";
import { Failed } from "./ui/layout";

async function start(root: HTMLElement): Promise<void> {
  takeToken();
  try {
    const [data] = await Promise.all([call("rules", {}), followWorkspace()]);
    rules.load(data);
    await loadDrafts(workspace.value.folder, workspace.value.started);
    render(<App />, root);
  } catch (error) {
    render(<Failed title="Jalad cannot start" error={messageOf(error)} />, root);
  }
}

void start(document.getElementById("app") ?? document.body);
