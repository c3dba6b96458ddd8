// Turns: running, stepping and going back.

import { batch } from "@preact/signals";
import { ask } from "./core";
import { lastTurn } from "./link";
import type { Status } from "./protocol";
import { complain, destination, running, samples, say, setup, speed, status, turnLimit } from "./state";
import { grouped, tr } from "./texts";

/** The core plays for no longer than this at a time, so that whatever is asked next need not wait. */
const sliceMilliseconds = 25;
/** Above 2 to this power of turns a second, a frame has several turns. */
const frameRatePower = 5;
const mostSamples = 1000;

/** Takes what the core says after a change. */
export function show(now: Status): void {
  const turn = Number(now.turn);
  let earlier = samples.value.filter((sample) => sample.turn < turn);
  if (earlier.length >= mostSamples) earlier = earlier.filter((_, index) => index % 2 === 0);
  batch(() => {
    status.value = now;
    samples.value = [...earlier, { turn, alive: Number(now.alive), genes: now.genes }];
    const { edits } = setup.value;
    if (edits.length > now.edits) setup.value = { ...setup.value, edits: edits.slice(0, now.edits) };
  });
}

export function currentTurn(): bigint {
  return BigInt(status.value?.turn ?? 0);
}

/** Counts the runs, so that one that was paused does not go on when the next begins. */
let runs = 0;

export function pause(): void {
  ++runs;
  running.value = false;
  destination.value = undefined;
}

/** Why a run ends here, if it does. */
function ending(now: Status): string | undefined {
  const turn = grouped(now.turn);
  if (now.turn === turnLimit.value || BigInt(now.turn) === lastTurn) return tr("Turn {} is the turn limit.", turn);
  if (!now.frozen || setup.value.edits.some((edit) => BigInt(edit.turn) > BigInt(now.turn))) return undefined;
  return now.alive === "0" ? tr("Turn {}: no cell is left.", turn) : tr("Turn {}: the board is frozen.", turn);
}

async function playFrame(run: number): Promise<void> {
  const started = performance.now();
  const goal = destination.value;
  const limit = BigInt(goal ?? turnLimit.value ?? 0);
  const left = (limit > currentTurn() ? limit : lastTurn) - currentTurn();
  // The way to a link's turn is cut into some dozens of steps, so that it has a plot.
  const power = goal ? limit.toString(2).length - 6 : speed.value - frameRatePower;
  const wanted = 2n ** BigInt(Math.max(power, 0));
  const turns = String(wanted < left ? wanted : left);
  const now = await ask("advance", { turns, milliseconds: sliceMilliseconds, untilFrozen: !goal });
  show(now);
  if (run !== runs) return;
  if (goal) return now.turn === goal ? pause() : undefined;
  const end = ending(now);
  if (end) {
    say(end);
    return pause();
  }
  await rest(started);
}

/** Waits out the rest of a frame that began then. A hidden page waits until it is seen. */
async function rest(started: number): Promise<void> {
  do await new Promise(requestAnimationFrame);
  while (performance.now() - started < 1000 / 2 ** Math.min(speed.value, frameRatePower) - 8);
}

/** Plays at the chosen speed, or at full speed to a turn. With `dwell`, the board as it is gets a frame first. */
export async function run({ to, dwell }: { to?: string; dwell?: boolean } = {}): Promise<void> {
  const mine = ++runs;
  running.value = true;
  destination.value = to;
  try {
    if (dwell) await rest(performance.now());
    // A turn of the run before may still be under way.
    else show(await ask("status", {}));
    while (mine === runs) await playFrame(mine);
  } catch (error) {
    pause();
    complain(error);
  }
}

export function toggle(): void {
  if (running.value) pause();
  else void run();
}

/** Pauses, and shows the result of a call that changes the game. */
export function change(call: Promise<Status>): Promise<void> {
  pause();
  return call.then(show, complain);
}

export function forward(): Promise<void> {
  return change(ask("advance", { turns: "1", milliseconds: 60_000, untilFrozen: false }));
}

export function back(): Promise<void> {
  return change(ask("back", {}));
}

export function restart(): Promise<void> {
  return change(ask("restart", {}));
}
