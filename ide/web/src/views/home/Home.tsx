import type { JSX } from "preact";
import { CaseBases } from "./CaseBases";
import { Jobs } from "./Jobs";
import { Maps } from "./Maps";
import { Play } from "./Play";
import { Traces } from "./Traces";

export function Home(): JSX.Element {
  return (
    <div class="home">
      <div class="column">
        <Play />
        <Jobs />
      </div>
      <div class="column">
        <Traces />
        <div class="pair">
          <CaseBases />
          <Maps />
        </div>
      </div>
    </div>
  );
}
