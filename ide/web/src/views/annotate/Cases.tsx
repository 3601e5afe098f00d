import type { JSX } from "preact";
import type { Preview } from "../../api/learning";
import type { Asked } from "../../api/useCall";
import { Code } from "../../editor/Editor";
import { count, describeKept, sentence } from "../../model/format";
import { Empty, Failed, Panel } from "../../ui/layout";
import { Overruled } from "./Overruled";

/** What the labels would teach, as they stand. */
export function Cases({
  preview,
  unusedMarks,
}: {
  preview: Asked<Preview>;
  unusedMarks: string[];
}): JSX.Element {
  const { cases = [], overruled = [], shortcomings = [] } = preview.data ?? {};
  const remarks = [
    ...unusedMarks.map((mark) => `Not used: ${mark}`),
    ...(shortcomings.length ? [`Not yet a whole game: ${shortcomings.join("; ")}`] : []),
  ];
  return (
    <Panel
      name="Cases"
      tools={cases.length > 0 && <span class="muted">{count(cases.length, "behavior")}</span>}
    >
      {preview.error ? (
        <Failed title="No cases" error={preview.error} />
      ) : cases.length === 0 ? (
        <Empty title="No cases yet">
          They appear here as soon as an order has a label. {remarks.map(sentence).join(" ")}
        </Empty>
      ) : (
        <div class="scroll stack padded">
          <p class="muted">{sentence(describeKept(preview.data ?? {}))}</p>
          <Overruled overruled={overruled} />
          {remarks.map((remark) => (
            <p key={remark} class="warn">
              {sentence(remark)}
            </p>
          ))}
          {cases.map(({ name, text }) => (
            <Code key={name} text={text.replace(/^ {2}from .*\n/m, "")} />
          ))}
        </div>
      )}
    </Panel>
  );
}
