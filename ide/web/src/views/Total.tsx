import type { JSX } from "preact";
import type { Standings } from "../api/jobs";
import { percent } from "../model/format";

export function Total({ standings }: { standings: Standings }): JSX.Element {
  const { wins, games, errors, win_rate: rate } = standings;
  return (
    <span>
      <b>
        Won {wins} of {games}
      </b>{" "}
      <span class="muted" title="With its 95% interval">
        {percent(rate.value)} ({percent(rate.low)} to {percent(rate.high)})
      </span>
      {errors > 0 && <span class="bad"> {errors} broke off</span>}
    </span>
  );
}
