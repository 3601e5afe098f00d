import type { JSX } from "preact";
import { glyphOf } from "../../map/glyphs";

export function Emblem({ type }: { type: string }): JSX.Element {
  return (
    <svg class="emblem" viewBox="0 0 24 24" aria-hidden="true">
      <path d={glyphOf(type)} />
    </svg>
  );
}
