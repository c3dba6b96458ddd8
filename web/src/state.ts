// What the page shows. play.ts, drawing.ts and opening.ts change it.

import { computed, signal } from "@preact/signals";
import type { Catalogue, Explanation, Game, Palette, Position, Setup, Status, Theme } from "./protocol";

export const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
export const theme = signal<Theme>(matchMedia("(prefers-color-scheme: light)").matches ? "light" : "dark");
export const palette = signal<Palette | null>(null);
export const catalogue = signal<Catalogue>({ presets: [], patterns: [] });

export const setup = signal<Setup>({ files: [], settings: [], edits: [] });
export const game = signal<Game | null>(null);
export const status = signal<Status | null>(null);
export const flat = computed(() => (game.value?.shape[2] ?? 1) === 1);
/** Counts the games that were opened, so that the views know when to start afresh. */
export const opened = signal(0);

export const running = signal(false);
/** The turn that a link leads to, while the game is on its way there. */
export const destination = signal<string | undefined>(undefined);
export const turnLimit = signal<string | undefined>(undefined);
/** The speed is 2 to this power, in turns a second. */
export const speed = signal(2);

export interface Sample {
  turn: number;
  alive: number;
  genes: Status["genes"];
}
export const samples = signal<Sample[]>([]);

export const hasWebGl = signal(true);
export const wantsCube = signal(true);
export const cubeShown = computed(() => wantsCube.value && hasWebGl.value && !flat.value);
/** The plane that is shown, at which the cube is cut, and on which one draws. */
export const plane = signal(0);
export const wantsCut = signal(false);
export const marksChanges = signal(false);

export type Tool = "look" | "draw" | "erase" | "stamp" | "inert";
export const tool = signal<Tool>("look");
export const cut = computed(() => wantsCut.value || tool.value !== "look");
export const colour = signal("#ff5470");
export const stamp = signal({ pattern: "glider", quarters: 0 });
/** The stamp's cells, around its middle. */
export const stampCells = signal<Position[]>([]);

/** The cell that was tapped, or that the keys have reached. */
export const cursor = signal<Position | null>(null);
export const hovered = signal<Position | null>(null);
export const explanation = signal<Explanation | null>(null);

export type Tab = "game" | "gallery" | "setup" | "files";
export const tab = signal<Tab>("game");
export const message = signal<{ text: string; wrong: boolean } | null>(null);

export function say(text: string): void {
  message.value = { text, wrong: false };
}

export function complain(error: unknown): void {
  message.value = { text: error instanceof Error ? error.message : String(error), wrong: true };
}
