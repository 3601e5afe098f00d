import { computed } from "@preact/signals";
import { Gamepad2, Tags } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { messageOf } from "../../api/client";
import { once } from "../../api/useCall";
import { clock, sentence } from "../../model/format";
import { forgetGame } from "../../model/game";
import { amend, go, traceName } from "../../state/route";
import { jobs } from "../../state/workspace";
import { Button, Field, submitting } from "../../ui/controls";
import { Banner, Empty, Failed, Loading, Panel } from "../../ui/layout";
import { AddFiles } from "../home/adding";
import { Maps } from "../home/Maps";
import { opponentChoices, usePairing } from "../pairing";
import { Battlefield } from "./Battlefield";
import { Seat } from "./seat";

export function Demonstrate(): JSX.Element {
  const running = jobs.value
    .filter((job) => job.kind === "demonstration" && job.state === "running")
    .map((job) => job.trace);
  const [trace, setTrace] = useState(
    running.find((name) => name === traceName.peek()) ?? running[0],
  );
  return trace ? (
    <Playing key={trace} trace={trace} onAgain={() => setTrace(undefined)} />
  ) : (
    <Setup onStart={setTrace} />
  );
}

function Setup({ onStart }: { onStart: (trace: string) => void }): JSX.Element {
  const { pairing, sound, fields } = usePairing("human", opponentChoices());
  const [name, setName] = useState("");
  const [error, setError] = useState("");
  const start = async (): Promise<void> => {
    const { trace } = await once("games/demonstrate", { ...pairing, name, paused: true });
    forgetGame(trace);
    amend({ trace });
    onStart(trace);
  };
  return (
    <div class="setup">
      <Panel name="Show the agent how to play">
        {error && <Banner kind="bad">{sentence(error)}</Banner>}
        <form
          class="stack padded scroll"
          onSubmit={submitting(
            () => void start().catch((failure: unknown) => setError(messageOf(failure))),
          )}
        >
          <p class="muted">
            You play on the built-in engine, and can give orders while it is paused. A part of a
            game, such as an opening, is enough to learn from.
          </p>
          {fields}
          <Field label="Name">
            <input
              value={name}
              placeholder="Optional"
              onInput={(event) => setName(event.currentTarget.value)}
            />
          </Field>
          <div class="row">
            <Button label="Play" icon={Gamepad2} primary disabled={!sound} />
          </div>
        </form>
      </Panel>
      <Maps tools={<AddFiles />} />
    </div>
  );
}

function Playing({ trace, onAgain }: { trace: string; onAgain: () => void }): JSX.Element {
  const seat = useMemo(() => new Seat(trace), [trace]);
  useEffect(() => () => seat.close(), [seat]);
  const over = useMemo(() => computed(() => seat.live.value === null), [seat]).value;
  const begun = useMemo(() => computed(() => seat.frame.value !== undefined), [seat]).value;
  const job = jobs.value.findLast((one) => one.trace === trace);
  const again = <Button label="Play another" onClick={onAgain} />;
  if (seat.error.value || job?.error)
    return (
      <Failed title="The game broke off" error={job?.error ?? seat.error.value} actions={again} />
    );
  if (!over) return begun ? <Battlefield seat={seat} /> : <Loading what="Setting up the game" />;
  const title =
    job?.result === "win" ? "You won" : job?.result === "loss" ? "You lost" : "The game is over";
  return (
    <Empty
      icon={Gamepad2}
      title={title}
      actions={
        <>
          <Button
            label="Annotate this game"
            icon={Tags}
            primary
            onClick={() => go("annotate", { trace })}
          />
          {again}
        </>
      }
    >
      {clock(job?.cycle ?? 0)} of play are saved as <code>{trace}</code>.
    </Empty>
  );
}
