// Opening a game, and keeping it through a reload.

import { batch, effect } from "@preact/signals";
import { ask } from "./core";
import { readFiles } from "./files";
import { type Link, readLink, writeLink } from "./link";
import { pause, run, show } from "./play";
import type { Setting, Setup } from "./protocol";
import * as state from "./state";
import { language, tr } from "./texts";

export function setupOf(parts: Partial<Setup>): Setup {
  return { files: [], settings: [], edits: [], ...parts };
}

/** The settings, with those of `changes` in place of any with the same key. */
export function overridden(settings: Setting[], changes: Setting[]): Setting[] {
  return [...settings.filter(([key]) => !changes.some(([changed]) => changed === key)), ...changes];
}

/** Replaces the game, or throws and leaves it as it is. With `sameBoard` the views and the tool stay as they are. */
export async function open({ setup, turn, turns }: Link, sameBoard = false): Promise<void> {
  const wasRunning = state.running.value;
  pause();
  const game = await ask("open", setup).catch((error) => {
    if (wasRunning) void run();
    throw error;
  });
  const status = await ask("status", {});
  const seed: Setting[] = game.seedDrawn ? [["seed", game.values.seed ?? ""]] : [];
  batch(() => {
    state.setup.value = { ...setup, settings: overridden(setup.settings, seed) };
    state.game.value = game;
    state.turnLimit.value = turns;
    state.message.value = null;
    state.samples.value = [];
    show(status);
    if (sameBoard) return;
    const { corner, shape } = status.bounds ?? { corner: [0, 0, 0], shape: game.shape };
    state.plane.value = corner[2] + Math.floor(shape[2] / 2);
    state.cursor.value = state.hovered.value = null;
    state.wantsCut.value = false;
    state.tool.value = "look";
    state.speed.value = Math.max(game.shape[0], game.shape[1]) > 100 ? 4 : game.shape[2] > 1 ? 1 : 2;
    ++state.opened.value;
  });
  if (turn === undefined && !state.reducedMotion.matches) void run({ dwell: true });
  else if (turn !== undefined && turn !== "0") void run({ to: turn });
}

/** Opens what the user chose, and shows it or says what is wrong. */
export async function choose(chosen: Setup | Promise<Setup>, turn?: string): Promise<void> {
  try {
    await open({ setup: await chosen, turn });
    showGame();
  } catch (error) {
    state.complain(error);
  }
}

export function showGame(): void {
  state.tab.value = "game";
  scrollTo(0, 0);
}

export function openFiles(files: File[]): Promise<void> {
  const read = readFiles(files).then((named) => setupOf({ files: named }));
  return choose(read, "0");
}

/** Takes a link to a game too. */
export async function openText(text: string): Promise<void> {
  const fragment = /^\s*(?:https?|file):\S*?(#\S+)\s*$/.exec(text)?.[1];
  if (fragment) await openLink(fragment);
  else await openFiles([new File([text], tr("pasted text"))]);
}

function firstStory(): Setup {
  const { presets } = state.catalogue.value;
  const stories = presets.filter((preset) => preset.story);
  return setupOf({ preset: (stories.find(({ name }) => name === "crystal") ?? stories[0] ?? presets[0])?.name });
}

async function openLink(fragment: string): Promise<void> {
  try {
    const link = await readLink(fragment);
    const { preset, pattern, files, settings } = link.setup;
    if (!preset && !pattern && files.length + settings.length === 0) link.setup.preset = firstStory().preset;
    if (link.language) language.value = link.language;
    await open(link);
  } catch (error) {
    state.complain(error);
  }
}

export function currentLink(): Link {
  const turn = state.destination.value ?? state.status.value?.turn;
  return { setup: state.setup.value, turn, turns: state.turnLimit.value, language: language.value };
}

/** The address holds a set-up whose files are small. The history's entry holds any, and outlasts a reload too. */
async function remember(): Promise<void> {
  const link = currentLink();
  if (state.running.value && !state.destination.value) link.turn = link.setup.edits.at(-1)?.turn;
  const small = link.setup.files.every((file) => file.bytes.length < 100_000);
  try {
    history.replaceState(link, "", small ? await writeLink(link) : "#");
  } catch {
    // Browsers limit the size and the rate of such entries. The game goes on without one.
  }
}

/** Opens the game of before a reload, or the address's, or else a story. */
export async function openFirst(): Promise<void> {
  const kept: Link | null = history.state;
  if (kept?.language) language.value = kept.language;
  await (kept ? open(kept).catch(state.complain) : openLink(location.hash));
  if (!state.game.value) {
    const complaint = state.message.value;
    await open({ setup: firstStory() });
    state.message.value = complaint;
  }

  addEventListener("hashchange", () => void openLink(location.hash).then(remember));
  let timer = 0;
  let known = state.setup.value;
  effect(() => {
    const drawn = known !== state.setup.value;
    known = state.setup.value;
    void [language.value, state.running.value || state.status.value];
    clearTimeout(timer);
    timer = window.setTimeout(remember, drawn ? 100 : 300);
  });
  addEventListener("pagehide", () => history.replaceState({ ...history.state, setup: state.setup.value }, ""));
}
