// The seats and teams of a game of more than two, which games and tournaments share.

import { Plus, X } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { call } from "../api/client";
import { slotsOf } from "../model/frame";
import {
  changed,
  fitted,
  hasEnemies,
  mostSeats,
  withSeat,
  type SeatChoice,
} from "../model/seating";
import { Button, Select } from "../ui/controls";
import { Banner } from "../ui/layout";

const teams = [["0", "None"], "1", "2", "3", "4"] as const;

interface Table {
  /** Those that can be taken. */
  slots: number[];
  /** The two seats of the simple form, to which the first that is added makes a third. */
  pair: SeatChoice[];
  /** For all the seats but the first. */
  players: (readonly [string, string])[];
}

interface Seating {
  /** Nothing while the simple form holds. */
  seats?: SeatChoice[];
  /** Whether a game can be played so. */
  sound: boolean;
  fields: JSX.Element;
}

export function useSeats({ slots: all, pair, players }: Table): Seating {
  const slots = all.filter((slot) => slot < mostSeats);
  const [wanted, setWanted] = useState<SeatChoice[]>([]);
  const usual = players[0]?.[0] ?? "";
  const chosen = fitted(wanted, slots).map((seat, index) =>
    index === 0 || players.some(([name]) => name === seat.player)
      ? seat
      : { ...seat, player: usual },
  );
  const seats = chosen.length > 2 ? chosen : undefined;
  const full = (seats ?? pair).length >= slots.length;
  const sound = !seats || hasEnemies(seats);
  const fields = (
    <>
      {seats && <Seats seats={seats} slots={slots} players={players} onChange={setWanted} />}
      {!sound && <Banner kind="warn">All the seats are in one team. Move one to another.</Banner>}
      {slots.length > 2 && (
        <div class="row">
          <Button
            label="Add a seat"
            repeats
            icon={Plus}
            disabled={full}
            hint={full ? "Every slot is taken" : "For allies, or more enemies"}
            onClick={() => setWanted(withSeat(seats ?? pair, slots, usual))}
          />
        </div>
      )}
    </>
  );
  return { seats, sound, fields };
}

interface SeatsProps extends Omit<Table, "pair"> {
  seats: SeatChoice[];
  onChange: (seats: SeatChoice[]) => void;
}

function Seats({ seats, slots, players, onChange }: SeatsProps): JSX.Element {
  return (
    <div class="seats" role="group" aria-label="Seats">
      <span class="muted">Slot</span>
      <span class="muted">Player</span>
      <span class="muted">Team</span>
      {seats.map(({ slot, player, team }, index) => {
        const set = (change: Partial<SeatChoice>): void => onChange(changed(seats, index, change));
        const seat = `seat ${index + 1}`;
        return (
          <div key={index}>
            <Select
              label={`Slot of ${seat}`}
              value={String(slot)}
              choices={slots.map(String)}
              onChange={(value) => set({ slot: Number(value) })}
            />
            {index === 0 ? (
              <span>{player === "human" ? "You" : "The agent"}</span>
            ) : (
              <Select
                label={`Player of ${seat}`}
                value={player}
                choices={players}
                onChange={(value) => set({ player: value })}
              />
            )}
            <Select
              label={`Team of ${seat}`}
              value={String(team)}
              choices={teams}
              onChange={(value) => set({ team: Number(value) })}
            />
            {index > 0 && (
              <Button
                label={`Remove ${seat}`}
                icon={X}
                bare
                onClick={() => onChange(seats.filter((_, other) => other !== index))}
              />
            )}
          </div>
        );
      })}
    </div>
  );
}

/** The slots that have units on all of some maps. A map that cannot be read has none. */
export function useCommonSlots(maps: string[]): number[] {
  const [slots, setSlots] = useState<number[]>([]);
  useEffect(() => {
    let wanted = true;
    void Promise.all(
      maps.map((map) => call("map", { map }).then(slotsOf, (): number[] => [])),
    ).then(
      ([first = [], ...rest]) =>
        wanted && setSlots(first.filter((slot) => rest.every((more) => more.includes(slot)))),
    );
    return () => void (wanted = false);
  }, [maps]);
  return slots;
}
