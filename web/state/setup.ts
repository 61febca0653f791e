// The set-up: all that the next answer is written with. The server holds it with the conversation. A change shows
// here at once, and changes that come while one is being written go together in the next write.
import { create } from "zustand";

import { setupApi, type SetupState } from "../api/setup";
import type { Dials } from "../api/types";
import { look } from "./looking";
import { dismissProblem, report } from "./problem";
import { modelOf, onNewModel, untilFeed, useFeed } from "./server";
import { untilTables } from "./tables";
import { until } from "./until";

export type { SetupState };

/** With `reset`, the other fields are applied to the usual set-up. */
export type SetupChange = Partial<Omit<SetupState, "revision" | "missing_files" | "notices" | "next_chat">> & {
  reset?: boolean;
  next_chat?: NonNullable<SetupState["next_chat"]>;
};

// Each write is saved and has the book counted again, so a dragged dial is written when it rests.
const REST_MS = 150;

const useStore = create<{ setup?: SetupState }>(() => ({}));
let stored: SetupState | undefined;
let sent: SetupChange | undefined;
let unsent: SetupChange | undefined;
let due = false;
let writing = Promise.resolve();
let resting: number | undefined;
let lastMove = -Infinity;

function publish(): void {
  if (stored) useStore.setState({ setup: { ...stored, ...sent, ...unsent } });
}

function receive(state: SetupState): void {
  // A refusal such as "does not fit" was about the set-up as it stood.
  if (stored && state.revision > stored.revision) dismissProblem();
  if (!stored || state.revision >= stored.revision) stored = state;
  publish();
}

useFeed.subscribe(({ setup }, before) => setup && setup !== before.setup && receive(setup));
onNewModel(() => void setupApi.get().then(receive, report));

async function writeAll(): Promise<void> {
  try {
    while (unsent && due) {
      [sent, unsent, due] = [unsent, undefined, false];
      const state = await setupApi.change({ ...sent, ...(sent.seed === null && { seed: -1 }) });
      sent = undefined;
      receive(state);
    }
  } catch (refusal) {
    // The page goes back to what the server holds, since that is what would be sent.
    sent = unsent = undefined;
    publish();
    throw refusal;
  }
}

function write(): void {
  due = unsent !== undefined;
  if (sent || !due) return;
  writing = writeAll();
  writing.catch(report);
}

function known({ setup }: { setup?: SetupState }): SetupState {
  if (!setup) throw new Error("This part of the page needs a loaded model.");
  return setup;
}

export const currentSetup = (): SetupState => known(useStore.getState());
export const useIsSetupKnown = (): boolean => useStore(({ setup }) => setup !== undefined);

export function useSetup<Part>(select: (setup: SetupState) => Part): Part {
  return useStore((state) => select(known(state)));
}

function show(fields: SetupChange): void {
  const { usual_system, system, ...others } = { ...(fields.reset ? {} : unsent), ...fields };
  // Of a system prompt and a return to the usual one, the later holds.
  const backToUsual = fields.usual_system ?? (fields.system === undefined && usual_system);
  unsent = { ...others, ...(backToUsual ? { usual_system: true } : system !== undefined && { system }) };
  publish();
}

export function changeSetup(change: SetupChange | ((now: SetupState) => SetupChange)): void {
  show(typeof change === "function" ? change(currentSetup()) : change);
  write();
}

/** Waits until the server has every change that was made here. It fails if one of them is refused. */
export function setupWritten(): Promise<void> {
  write();
  return sent ? writing : Promise.resolve();
}

/** Sets the dials, and has the funnel show what they would do. */
export function setDials(dials: Dials): void {
  show({ dials });
  clearTimeout(resting);
  if (performance.now() - lastMove > REST_MS) write();
  else resting = window.setTimeout(write, REST_MS);
  lastMove = performance.now();
  look({ whatIf: true });
}

/** Waits until the model, the tables and the set-up have come. */
export async function untilSetupKnown(): Promise<void> {
  await untilFeed(modelOf);
  await untilTables();
  await until(useStore, (state) => state.setup);
}
