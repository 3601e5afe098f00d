import { FileClock, GitCompareArrows, Stethoscope, Tags, Trash2 } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { TraceEntry } from "../../api/calls";
import { change } from "../../api/useCall";
import { clock, count, outcomeOf, playerName, sentence, stem } from "../../model/format";
import { traceKey, typedKey } from "../../state/draftKeys";
import { bringBack, draftsUnder, withdraw, writeDraft } from "../../state/drafts";
import { attempt } from "../../state/notices";
import { amend, go, link, traceName } from "../../state/route";
import { offerUndo } from "../../state/trash";
import { workspace } from "../../state/workspace";
import { Button, Field, Select } from "../../ui/controls";
import { Badge, Dialog, Empty } from "../../ui/layout";
import { Likeness } from "../Likeness";
import { caseBaseOf, RunLink } from "../Provenance";

const mostShown = 200;

function searchText(trace: TraceEntry): string {
  const { name, header, ending, live } = trace;
  return [
    name,
    caseBaseOf(trace),
    header?.map,
    header?.fog && "fog",
    header?.players.map((one) => one.player),
    outcomeOf(ending, live),
  ]
    .join(" ")
    .toLowerCase();
}

export function Traces({ filter }: { filter: string }): JSX.Element {
  const { traces, replays, folder } = workspace.value;
  const [compared, setCompared] = useState("");
  const found = traces.filter((trace) =>
    filter
      .toLowerCase()
      .split(" ")
      .every((word) => searchText(trace).includes(word)),
  );
  return (
    <>
      {replays.length > 0 && (
        <p class="aside muted">
          The workspace also has{" "}
          <a href={link("home", { tab: "Replays" })}>{count(replays.length, "replay")} of Wargus</a>
          . An import makes a trace of one.
        </p>
      )}
      {traces.length === 0 ? (
        <Empty
          icon={FileClock}
          title="No traces yet"
          actions={<Button label="Demonstrate a game" onClick={() => go("demonstrate")} />}
        >
          Every game leaves one. You can also drop replays, saved games, maps, traces and case bases
          here, or copy them into <code>{folder}</code>.
        </Empty>
      ) : (
        <div class="scroll">
          <table class="traces">
            <thead>
              <tr>
                <th>Trace</th>
                <th>Map</th>
                <th>Players</th>
                <th>Run</th>
                <th>Result</th>
                <th class="end">Length</th>
                <th />
              </tr>
            </thead>
            <tbody>
              {found.slice(0, mostShown).map((trace) => (
                <Row key={trace.name} trace={trace} onCompare={() => setCompared(trace.name)} />
              ))}
            </tbody>
          </table>
          {found.length === 0 && <p class="padded muted">No trace matches.</p>}
          {found.length > mostShown && (
            <p class="padded muted">The filter finds the {found.length - mostShown} older ones.</p>
          )}
        </div>
      )}
      {compared && <Compare trace={compared} onClose={() => setCompared("")} />}
    </>
  );
}

function Compare({ trace, onClose }: { trace: string; onClose: () => void }): JSX.Element {
  const [demonstration, setDemonstration] = useState("");
  // Any game can be learned from, but those of the agent seldom are.
  const choices = workspace.value.traces
    .filter(({ name, error, live }) => name !== trace && !error && !live)
    .sort((a, b) => Number(a.agent) - Number(b.agent))
    .map(({ name }) => [name, stem(name)] as const);
  return (
    <Dialog title={`Compare ${stem(trace)}`} onClose={onClose}>
      <Field label="With the demonstration">
        <Select
          value={demonstration}
          choices={choices}
          placeholder={choices.length ? "Choose one" : "There is no other trace"}
          onChange={setDemonstration}
        />
      </Field>
      {demonstration && <Likeness demonstration={demonstration} trace={trace} />}
      <div class="row">
        <Button
          label="Show them side by side"
          disabled={!demonstration}
          onClick={() => go("timeline", { trace, compare: demonstration })}
        />
      </div>
    </Dialog>
  );
}

async function remove({ name: trace, modified }: TraceEntry): Promise<void> {
  const { kept } = await change("traces/remove", { trace, modified });
  // Another game may get its name.
  const labels = traceKey("annotation", trace);
  const typed = draftsUnder(typedKey(labels)).map((field) => typedKey(labels, field));
  const drafts = [labels, ...typed].flatMap((key) => withdraw(key) ?? []);
  writeDraft(traceKey("editing", trace), null);
  if (traceName.value === trace) amend({ trace: "" });
  offerUndo(stem(trace), kept, (name) => {
    for (const draft of drafts) bringBack({ ...draft, key: draft.key.replace(trace, () => name) });
  });
}

function Row({ trace, onCompare }: { trace: TraceEntry; onCompare: () => void }): JSX.Element {
  const { name, header, ending, live, agent, error } = trace;
  const view = live && !agent ? "demonstrate" : "timeline";
  const side = (ours: boolean): string | undefined =>
    header?.players
      .filter(({ ally }, index) => (index === 0 || ally === true) === ours)
      .map((one, index) => (ours && index === 0 && caseBaseOf(trace)) || playerName(one.player))
      .join(" and ");
  const players = [side(true), side(false)].filter(Boolean).join(" v ");
  return (
    <tr>
      <td>
        {error ? (
          stem(name)
        ) : (
          <a
            href={link(view, { trace: name })}
            title={`${name}, ${new Date(trace.modified).toLocaleString()}`}
          >
            {stem(name)}
          </a>
        )}
      </td>
      {error ? (
        <td colSpan={5} class="bad" title={error}>
          {sentence(error)}
        </td>
      ) : (
        <>
          <td title={`${header?.engine}, seed ${header?.seed}`}>
            {header?.map}
            {header?.fog && <span class="muted"> fog</span>}
          </td>
          <td title={players}>{players}</td>
          <td>
            <RunLink run={trace.run} />
          </td>
          <td>
            <Badge text={outcomeOf(ending, live)} />
            {header?.exact === false && (
              <small class="muted" title={header.note}>
                {" "}
                not exact
              </small>
            )}
          </td>
          <td class="end figures">{ending && clock(ending.cycles)}</td>
        </>
      )}
      <td class="end">
        {!error && (
          <Button
            label="Annotate"
            icon={Tags}
            bare
            disabled={live}
            onClick={() => go("annotate", { trace: name })}
          />
        )}
        {!error && (
          <Button
            label="Failures"
            icon={Stethoscope}
            bare
            onClick={() => go("failures", { trace: name })}
          />
        )}
        {!error && (
          <Button
            label="Compare with a demonstration"
            icon={GitCompareArrows}
            bare
            disabled={live}
            onClick={onCompare}
          />
        )}
        <Button
          label="Move to the trash"
          icon={Trash2}
          bare
          disabled={live}
          onClick={() => attempt(() => remove(trace))}
        />
      </td>
    </tr>
  );
}
