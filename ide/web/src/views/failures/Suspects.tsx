import type { JSX } from "preact";
import type { Suspect } from "../../api/diagnosis";
import { percent, sentence } from "../../model/format";
import { Meter } from "../../ui/layout";

interface Props {
  blamed: Suspect[];
  /** Gives the address of a behavior, if it has one. */
  linkTo?: (behavior: string) => string;
}

/** The behaviors that share some blame, each with the reason. */
export function Suspects({ blamed, linkTo }: Props): JSX.Element {
  return (
    <ul class="stack" aria-label="Blame">
      {blamed.map(({ behavior, version, share, evidence }) => (
        <li key={behavior} class="suspect">
          <b class="figures">{percent(share)}</b>
          <Meter label="Share of the blame" share={share} />
          <div>
            {linkTo ? <a href={linkTo(behavior)}>{behavior}</a> : behavior}{" "}
            <span class="muted">v{version}</span>
            {evidence && <p class="muted">{sentence(evidence)}</p>}
          </div>
        </li>
      ))}
    </ul>
  );
}
