import { computed } from "@preact/signals";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { useCall } from "../../api/useCall";
import { Minimap } from "../../map/Minimap";
import { stem } from "../../model/format";
import { readFrame } from "../../model/frame";
import { amend } from "../../state/route";
import { workspace } from "../../state/workspace";
import { Panel } from "../../ui/layout";
import { chosenMap } from "../pairing";

export function Maps(): JSX.Element {
  return (
    <Panel name="Maps">
      <div class="scroll">
        <MapGallery />
      </div>
    </Panel>
  );
}

/** The bundled maps and the workspace's. A click chooses one for the next game. */
function MapGallery(): JSX.Element {
  return (
    <div class="gallery">
      {workspace.value.maps.map((name) => (
        <MapCard key={name} name={name} />
      ))}
    </div>
  );
}

function MapCard({ name }: { name: string }): JSX.Element {
  const { data, error } = useCall("map", { map: name }, { steady: true });
  const frame = useMemo(() => computed(() => data && readFrame(data)), [data]);
  return (
    <button
      class="map-card"
      title={error ?? name}
      aria-pressed={name === chosenMap()}
      onClick={() => amend({ map: name })}
    >
      <Minimap frame={frame} slot={0} label="" />
      <span class="clip">{stem(name)}</span>
      {error ? (
        <span class="bad">Unreadable</span>
      ) : (
        <span class="muted">
          {data?.rows ? `${data.rows[0]?.length} × ${data.rows.length}` : "…"}
        </span>
      )}
    </button>
  );
}
