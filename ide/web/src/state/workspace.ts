import { computed, effect, signal } from "@preact/signals";
import type { Workspace } from "../api/calls";
import type { Job } from "../api/jobs";
import { call, outage } from "../api/client";
import { revision } from "../api/useCall";
import { forgetGame } from "../model/game";
import { route } from "./route";

export const workspace = signal<Workspace>({
  folder: "",
  started: 0,
  traces: [],
  replays: [],
  casebases: [],
  maps: [],
  wargus_maps: [],
  players: [],
  models: [],
  engines: [],
  stratagus: false,
});
export const jobs = signal<Job[]>([]);

/** The one that the address names, or else the first. Empty if there is none. */
export const caseBase = computed(
  () =>
    route.value.params.casebase ??
    workspace.value.casebases.find((entry) => !entry.error)?.name ??
    "",
);

const busyPoll = 300;
const idlePoll = 3000;
let asked = 0;
let timer: number | undefined;

function ended(list: Job[]): string {
  return list
    .filter((job) => job.state !== "running")
    .map((job) => job.id)
    .join();
}

async function pollJobs(): Promise<void> {
  const wasOut = outage.peek() !== "";
  try {
    const list = await call("jobs", {});
    const changed = wasOut || ended(list) !== ended(jobs.peek());
    if (JSON.stringify(list) !== JSON.stringify(jobs.peek())) jobs.value = list;
    if (changed) revision.value++;
  } catch {
    // The outage is shown, and the next poll finds out whether it is over.
  }
  clearTimeout(timer);
  const busy = jobs.peek().some((job) => job.state === "running");
  timer = setTimeout(() => void pollJobs(), busy ? busyPoll : idlePoll);
}

async function refresh(): Promise<void> {
  const turn = ++asked;
  const answer = await call("workspace", {});
  if (turn !== asked) return;
  const listed = new Set(answer.traces.map((trace) => trace.name));
  for (const { name } of workspace.peek().traces) {
    if (!listed.has(name)) forgetGame(name, `${name} has been removed`);
  }
  workspace.value = answer;
}

/** Waits until a job has ended. */
export async function endOf(job: number): Promise<void> {
  while ((await call("jobs", {})).some(({ id, state }) => id === job && state === "running"))
    await new Promise((resolve) => setTimeout(resolve, busyPoll / 3));
}

/** Loads the workspace and the jobs, and keeps both up to date. */
export async function followWorkspace(): Promise<void> {
  await Promise.all([refresh(), pollJobs()]);
  effect(() => {
    if (revision.value > 0) refresh().catch(() => undefined);
    void pollJobs();
  });
}
