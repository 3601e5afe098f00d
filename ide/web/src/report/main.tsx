// An HTML report on a game or a run, whose figures are in the page itself.

import { render } from "preact";
import { rules } from "../model/rules";
import { dark, systemIsDark } from "../state/theme";
import "../styles/index.css";
import "../styles/report.css";
import type { Report } from "./data";
import { GamePage } from "./GamePage";
import { RunPage } from "./RunPage";

const report = JSON.parse(document.getElementById("figures")?.textContent ?? "") as Report;
rules.load(report.rules);
document.title = `${report.name} – Jalad`;

// Paper is white, and a canvas keeps the colors that it was drawn in.
const followSystem = (): void => void (dark.value = systemIsDark.matches);
systemIsDark.addEventListener("change", followSystem);
addEventListener("beforeprint", () => (dark.value = false));
addEventListener("afterprint", followSystem);

render(
  <main class="report">
    {report.kind === "game" ? (
      <GamePage name={report.name} period={report.period} game={report} />
    ) : (
      <RunPage name={report.name} period={report.period} run={report} />
    )}
    <footer class="muted">
      Made by Jalad {report.version}. Times are game time. A value is the gold and wood that
      something cost.
    </footer>
  </main>,
  document.body,
);
