import type { JSX } from "preact";
import { Zoomable } from "./Zoomable";

export interface TreeRow {
  key: string | number;
  depth: number;
  content: JSX.Element;
}

interface Props {
  label: string;
  rows: TreeRow[];
  focus?: number;
  onMove?: () => void;
}

const rowHeight = 26;
const indent = 18;
const longestRow = 440;

/** A tree with a node to each row. Each node's children follow it, one deeper. */
export function IndentedTree({ label, rows, focus = -1, onMove }: Props): JSX.Element {
  const latestAt: number[] = [];
  const edges = rows.map(({ depth }, index) => {
    latestAt[depth] = index;
    const parent = latestAt[depth - 1];
    return parent === undefined
      ? ""
      : `M${depth * indent - 8} ${(parent + 1) * rowHeight - 3}V${(index + 0.5) * rowHeight - 5}q0 4 4 4h4`;
  });
  return (
    <Zoomable
      width={latestAt.length * indent + longestRow}
      height={rows.length * rowHeight}
      focus={focus < 0 ? undefined : focus * rowHeight}
      onMove={onMove}
    >
      <svg class="edges" aria-hidden="true">
        <path d={edges.join("")} />
      </svg>
      <div role="tree" aria-label={label}>
        {rows.map(({ key, depth, content }) => (
          <div key={key} class="tree-row" role="none" style={{ marginLeft: depth * indent }}>
            {content}
          </div>
        ))}
      </div>
    </Zoomable>
  );
}
