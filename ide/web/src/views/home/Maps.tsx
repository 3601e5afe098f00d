import { computed } from "@preact/signals";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { useCall } from "../../api/useCall";
import { Minimap } from "../../map/Minimap";
import { stem } from "../../model/format";
import { readFrame } from "../../model/frame";
import { amend, route } from "../../state/route";
import { workspace } from "../../state/workspace";
import { Switch } from "../../ui/controls";
import { Panel } from "../../ui/layout";
import { chooseMap, chosenMaps } from "../pairing";
import { WithStandpoint } from "../sketches";
import { TerrainAnalysis } from "./TerrainAnalysis";

export function Maps({ tools }: { tools?: JSX.Element }): JSX.Element {
  const analyzed = route.value.params.panel === "Terrain";
  return (
    <Panel
      name="Maps"
      tools={
        <>
          {tools}
          <label class="row muted">
            Terrain
            <Switch
              label="Terrain analysis"
              on={analyzed}
              onChange={(on) => amend({ panel: on ? "Terrain" : "" })}
            />
          </label>
        </>
      }
    >
      {analyzed ? (
        <WithStandpoint>
          {(standpoint) => <TerrainAnalysis standpoint={standpoint} />}
        </WithStandpoint>
      ) : (
        <div class="scroll">
          <MapGallery />
        </div>
      )}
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
      aria-pressed={chosenMaps().includes(name)}
      onClick={() => chooseMap(name)}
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
