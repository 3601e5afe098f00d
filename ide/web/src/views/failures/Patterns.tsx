import { Plus } from "lucide-preact";
import type { JSX } from "preact";
import type { Answer } from "../../api/calls";
import type { Match } from "../../api/diagnosis";
import { change, useCall } from "../../api/useCall";
import { Code, Editor, Verdict } from "../../editor/Editor";
import { GameMap } from "../../map/GameMap";
import { count, period } from "../../model/format";
import type { Game } from "../../model/game";
import { useShortcuts } from "../../state/shortcuts";
import { useEdit } from "../../state/useEdit";
import { caseBase } from "../../state/workspace";
import { barLane } from "../../tracks/lanes";
import { Tracks } from "../../tracks/Tracks";
import { Button } from "../../ui/controls";
import { Empty, Failed, Loading, Panel } from "../../ui/layout";
import { ConflictBanner, SaveButtons } from "../../ui/saving";

type Stored = Answer<"patterns/open">;

const mostSpans = 12;

function example(text: string): string {
  const name = `my_pattern_${text.split("pattern ").length}`;
  return `pattern ${name} "Gold piled up" {\n  when stock(gold) >= 1500 for 10s\n  lacking count(army)\n}\n`;
}

export function Patterns({ game }: { game?: Game }): JSX.Element {
  const { data, error, reload } = useCall("patterns/open", {});
  if (data) return <PatternEditor game={game} stored={data} reload={reload} />;
  return error ? (
    <Failed title="The patterns cannot be opened" error={error} />
  ) : (
    <Loading what="Opening the patterns" />
  );
}

function PatternEditor({
  game,
  stored,
  reload,
}: {
  game?: Game;
  stored: Stored;
  reload: () => Promise<Stored>;
}): JSX.Element {
  const casebase = caseBase.value;
  const edit = useEdit(
    "patterns",
    { value: stored.text, base: stored.revision },
    async ({ value, base }, overwrite) => {
      await change("patterns/save", {
        casebase,
        trace: game?.name,
        text: value,
        revision: base,
        overwrite,
      });
      return (await reload()).revision;
    },
  );
  const tried = useCall(
    "patterns/try",
    { casebase, trace: game?.name, text: edit.value },
    { delay: 150 },
  );
  const words = useCall("words", { casebase }).data;
  const { matches = [], fixes = [], problem } = tried.data ?? {};
  useShortcuts([{ keys: "Ctrl+S", does: "Save the patterns", run: () => void edit.save() }]);
  return (
    <>
      <div class="panels patterns">
        <Panel
          name="Your patterns and fixes"
          tools={
            <>
              <Button
                label="Add an example"
                icon={Plus}
                onClick={() => edit.set(`${edit.value}${edit.value && "\n"}${example(edit.value)}`)}
              />
              <SaveButtons edit={edit} />
            </>
          }
        >
          <ConflictBanner
            edit={edit}
            kept="If you save yours, the other goes to the workspace’s trash."
          />
          <Editor
            label="Patterns"
            dialect="patterns"
            text={edit.value}
            onChange={edit.set}
            words={words}
            problem={tried.fresh ? problem : undefined}
            hint={'pattern NAME "What went wrong" { when … }'}
          />
          <Verdict of={tried} problem={problem} />
        </Panel>
        <Panel name="Matches">
          <div class="scroll stack padded">
            {matches.length + fixes.length === 0 && (
              <Empty title="No matches">
                {problem
                  ? "They come back once the text has no error."
                  : "Each pattern that you type is sought in the open trace at once."}
              </Empty>
            )}
            {matches.map((match) => (
              <Matches key={match.pattern} match={match} game={game} />
            ))}
            {fixes.map(({ name, fate }) => (
              <p key={name}>
                The fix <code>{name}</code> is {fate}.
              </p>
            ))}
            <details>
              <summary>The bundled patterns and fixes</summary>
              <Code dialect="patterns" text={stored.bundled} />
            </details>
          </div>
        </Panel>
        {game && (
          <Panel name="Map">
            <GameMap game={game} />
          </Panel>
        )}
      </div>
      {game && (
        <Tracks
          game={game}
          lanes={matches.map(({ pattern, spans }) =>
            barLane(
              pattern,
              spans.map((span) => ({ span, color: "bad" })),
            ),
          )}
        />
      )}
    </>
  );
}

function Matches({ match, game }: { match: Match; game?: Game }): JSX.Element {
  return (
    <article class="stack tight" aria-label={match.pattern}>
      <div class="row">
        <b class="grow">{match.description}</b>
        <span class="muted nowrap">{game ? count(match.times, "time") : "No trace is open"}</span>
      </div>
      <div class="row wrap tight">
        {match.spans.slice(0, mostSpans).map(([from, to]) => (
          <button key={from} class="chip figures" onClick={() => game?.seek(from)}>
            {period(from, to)}
          </button>
        ))}
        {match.spans.length > mostSpans && (
          <span class="muted">and {match.spans.length - mostSpans} more</span>
        )}
      </div>
    </article>
  );
}
