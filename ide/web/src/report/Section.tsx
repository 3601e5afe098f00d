import type { ComponentChildren, JSX } from "preact";

interface Props {
  title: string;
  /** How to read it. */
  lead?: ComponentChildren;
  children?: ComponentChildren;
}

export function Section({ title, lead, children }: Props): JSX.Element {
  return (
    <section class="stack" aria-label={title}>
      <h2>{title}</h2>
      {lead && <p class="muted">{lead}</p>}
      {children}
    </section>
  );
}

/** The first `words` columns hold text, and the others figures. */
export function Table({
  label,
  heads,
  words = 1,
  rows,
}: {
  label: string;
  heads: string[];
  words?: number;
  rows: ComponentChildren[][];
}): JSX.Element {
  const look = (column: number): string => (column < words ? "words" : "end figures");
  return (
    <div class="sideways">
      <table aria-label={label}>
        <thead>
          <tr>
            {heads.map((head, column) => (
              <th key={column} class={look(column)}>
                {head}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((cells, row) => (
            <tr key={row}>
              {cells.map((cell, column) => (
                <td key={column} class={look(column)}>
                  {cell}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

export function Key({
  color,
  children,
}: {
  color: string;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <span>
      <i class="dot" style={{ background: `var(--${color})` }} /> {children}
    </span>
  );
}
