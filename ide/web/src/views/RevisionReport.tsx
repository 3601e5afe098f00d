import type { JSX } from "preact";
import type { Revision } from "../api/learning";
import { capitalized, sentence } from "../model/format";
import { Diff } from "../ui/layout";

/** What forgetting a game changed, or learning it again. */
export function RevisionReport({ revision }: { revision: Revision }): JSX.Element {
  return (
    <>
      {revision.remarks.map((remark) => (
        <p key={remark}>{sentence(capitalized(remark))}</p>
      ))}
      {revision.lost_edits.map(({ behavior, diff }) => (
        <div key={behavior} class="stack tight">
          <p class="warn">This edit of {behavior} is lost. Copy it if you still want it.</p>
          <Diff text={diff} />
        </div>
      ))}
    </>
  );
}
