import type { JSX } from "preact";
import { CaseBases } from "./CaseBases";
import { Games } from "./Games";
import { Jobs } from "./Jobs";
import { Maps } from "./Maps";
import { Play } from "./Play";

export function Home(): JSX.Element {
  return (
    <div class="home">
      <div class="column">
        <Play />
        <Jobs />
      </div>
      <div class="column">
        <Games />
        <div class="pair">
          <CaseBases />
          <Maps />
        </div>
      </div>
    </div>
  );
}
