import { Bug, Play as PlayIcon, Trophy } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { once, useCall } from "../../api/useCall";
import { count } from "../../model/format";
import { followGame } from "../../model/game";
import { lineupOf } from "../../model/seating";
import { attempt } from "../../state/notices";
import { go } from "../../state/route";
import { caseBase, workspace } from "../../state/workspace";
import { Checks } from "../../ui/Checks";
import { Button, Field, NumberInput, Select, submitting, Tabs } from "../../ui/controls";
import { Banner, Panel } from "../../ui/layout";
import { useHandicaps } from "../handicaps";
import {
  chosenMap,
  mapChoices,
  opponentChoices,
  ResourcesField,
  usePairing,
  useTickedMaps,
} from "../pairing";
import { useCommonSlots, useSeats } from "../seats";
import { TrainingForm } from "./Training";

interface FormProps {
  engine: string;
  opponents: (readonly [string, string])[];
}

const forms = {
  Game: GameForm,
  Tournament: (props: FormProps): JSX.Element => <ManyGames {...props} league={false} />,
  League: (props: FormProps): JSX.Element => <ManyGames {...props} league />,
  Training: TrainingForm,
};

export function Play(): JSX.Element {
  const [tab, setTab] = useState<keyof typeof forms>("Game");
  const [engine, setEngine] = useState("builtin");
  const { engines } = workspace.value;
  const hasAis = engines.some((one) => one.name === engine && one.stock_ais);
  const stock = useCall("stock-ais", hasAis ? { engine } : null, { steady: true });
  const Form = forms[tab];
  return (
    <Panel
      name="Play"
      tools={
        <Tabs
          tabs={["Game", "Tournament", "League", "Training"] as const}
          value={tab}
          onChange={setTab}
        />
      }
    >
      {stock.error && <Banner kind="bad">{stock.error}</Banner>}
      <div class="stack padded">
        <p class="muted">
          {tab === "League" ? (
            "Each two players meet on every map, from both slots."
          ) : caseBase.value ? (
            <>
              {tab === "Training" ? "Searches for stronger plans for" : "The agent plays with"}{" "}
              <b>{caseBase.value}</b>.
            </>
          ) : (
            "The agent needs a case base before it can play."
          )}
        </p>
        {engines.length > 1 && (
          <Field label={tab === "Training" ? "Confirm on" : "Engine"}>
            <Select
              value={engine}
              choices={engines.map((one) => [one.name, one.title] as const)}
              onChange={setEngine}
            />
          </Field>
        )}
        <Form engine={engine} opponents={opponentChoices(stock.data?.names)} />
      </div>
    </Panel>
  );
}

function GameForm({ engine, opponents }: FormProps): JSX.Element {
  const { pairing, sound, fields } = usePairing("jalad", opponents);
  const ready = sound && caseBase.value !== "";
  const [think, setThink] = useState("");
  const start = (paused: boolean): void =>
    attempt(async () => {
      const casebase = caseBase.value;
      const { trace } = await once("games/start", {
        ...pairing,
        casebase,
        engine,
        paused,
        think: think ? Number(think) : undefined,
      });
      followGame(trace);
      go("timeline", { trace, casebase });
    });
  return (
    <form class="stack" onSubmit={submitting(() => start(false))}>
      {fields}
      <Field label="Planning work a beat">
        <Select
          value={think}
          choices={[["", "As usual"], "0", "1", "3", "10", "30", "100", "300"]}
          onChange={setThink}
        />
      </Field>
      <div class="row">
        <Button label="Start game" icon={PlayIcon} primary disabled={!ready} />
        <Button
          label="Start paused"
          icon={Bug}
          hint="To set breakpoints first"
          disabled={!ready}
          onClick={() => start(true)}
        />
      </div>
    </form>
  );
}

function ManyGames({ engine, opponents, league }: FormProps & { league: boolean }): JSX.Element {
  const [maps, setMaps] = useTickedMaps([chosenMap()]);
  const [wanted, setWanted] = useState(opponents.slice(0, league ? 4 : 2).map(([name]) => name));
  const [games, setGames] = useState(5);
  const [seed, setSeed] = useState(1);
  const [resources, setResources] = useState("default");
  const against = wanted.filter((name) => opponents.some(([one]) => one === name));
  const slots = useCommonSlots(maps);
  const pair = ["jalad", against[0] ?? ""].map((player, index) => ({
    slot: slots[index] ?? index,
    player,
    team: index + 1,
  }));
  // In a tournament, no seat has the bundled cases.
  const players = opponents.filter(([name]) => name !== "jalad");
  const { seats, sound, fields: seatFields } = useSeats({ slots, pair, players });
  const [handicaps, handicapFields] = useHandicaps();
  const pairings = seats ? 1 : (league ? against.length - 1 : 2) * against.length;
  const total = pairings * (games || 0) * maps.length;
  const schedule = { maps, games, seed, engine, resources, ...handicaps };
  const start = (): void =>
    attempt(() =>
      league
        ? once("leagues/start", { ...schedule, players: against })
        : once("tournaments/start", {
            ...schedule,
            casebase: caseBase.value,
            ...(seats ? lineupOf(seats) : { opponents: against }),
          }),
    );
  return (
    <form class="stack" onSubmit={submitting(start)}>
      <Checks
        label="Maps"
        choices={mapChoices().map((name) => [name, name] as const)}
        chosen={maps}
        onChange={setMaps}
      />
      {!seats && (
        <Checks
          label={league ? "Players" : "Opponents"}
          choices={opponents}
          chosen={against}
          onChange={setWanted}
        />
      )}
      {!league && seatFields}
      <div class="pair">
        <Field label="Seeds">
          <NumberInput value={games} min={1} max={1000} onChange={setGames} />
        </Field>
        <Field label="First seed">
          <NumberInput value={seed} onChange={setSeed} />
        </Field>
      </div>
      <ResourcesField value={resources} onChange={setResources} />
      {handicapFields}
      <div class="row">
        <Button
          label={league ? "Start league" : "Start tournament"}
          icon={Trophy}
          primary
          disabled={!(league || caseBase.value) || total === 0 || !sound}
        />
        <span class="muted">{count(total, "game")}</span>
      </div>
    </form>
  );
}
