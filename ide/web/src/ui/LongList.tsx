import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { useSize } from "./canvas";

interface Props<Item> {
  label: string;
  items: readonly Item[];
  /** The index of one that is to be in view. */
  focus: number;
  /** Gives an element with the role "option", and a key. */
  children: (item: Item) => JSX.Element;
}

/** As in the style sheet. */
const rowHeight = 26;
const spareRows = 8;

/** A list of which only the rows in view exist. */
export function LongList<Item>({ label, items, focus, children }: Props<Item>): JSX.Element {
  const box = useRef<HTMLDivElement>(null);
  const { height } = useSize(box).value;
  const [top, setTop] = useState(0);
  useLayoutEffect(() => {
    const element = box.current;
    const y = focus * rowHeight;
    if (
      !element ||
      focus < 0 ||
      (y >= element.scrollTop && y + rowHeight <= element.scrollTop + height)
    )
      return;
    element.scrollTop = y - height / 2;
    setTop(element.scrollTop);
  }, [focus, height]);

  const first = Math.max(0, Math.floor(top / rowHeight) - spareRows);
  return (
    <div ref={box} class="scroll" onScroll={(event) => setTop(event.currentTarget.scrollTop)}>
      <div
        class="long-list"
        role="listbox"
        aria-multiselectable
        aria-label={label}
        style={{ height: items.length * rowHeight, paddingTop: first * rowHeight }}
      >
        {items.slice(first, first + Math.ceil(height / rowHeight) + 2 * spareRows).map(children)}
      </div>
    </div>
  );
}
