// What the page asks of the core, and what it answers. web/core/calls.cpp is the other side.
// Positions count from 0. Whole numbers that may pass 2^53 are decimal strings.

export type Position = [row: number, column: number, plane: number];
export type Language = "en" | "es";
export type Theme = "dark" | "light";
/** As #rrggbb. */
export type Colour = string;

export interface Box {
  corner: Position;
  shape: Position;
}

export type Change =
  | { kind: "draw"; colour: Colour; cells: Position[] }
  | { kind: "erase"; cells: Position[] }
  | { kind: "stamp"; colour: Colour; pattern: string; quarters: number; at: Position }
  | { kind: "clear" };
export type Edit = Change & { turn: string };

export interface NamedBytes {
  name: string;
  bytes: Uint8Array<ArrayBuffer>;
}

/** A game flag's name or a scenario's key, with its value as one would type it. */
export type Setting = [key: string, value: string];

/** All that decides a game. */
export interface Setup {
  preset?: string;
  /** A built-in pattern's name. */
  pattern?: string;
  /** The first is opened. If it is a scenario, it may name the others. */
  files: NamedBytes[];
  settings: Setting[];
  /** In the order of their turns. */
  edits: Edit[];
}

export interface Preset {
  name: string;
  title: string;
  summary: string;
  lookFor: string;
  story: boolean;
}

export interface Catalogue {
  presets: Preset[];
  patterns: { name: string; flat: boolean }[];
}

export interface Palette {
  page: Colour;
  dead: Colour;
  live: Colour;
  inert: Colour;
  fading: Colour;
  outline: Colour;
  copy: Colour;
  newborn: Colour;
  died: Colour;
  line: Colour;
  text: Colour;
  /** By a site's number. 0 is a plain one. */
  sites: Colour[];
}

/** What stays the same while a game is played. */
export interface Game {
  preset: Preset | null;
  shape: Position;
  endless: boolean;
  genes: boolean;
  fades: boolean;
  inert: Position[];
  sites: { number: number; key: string; label: string }[];
  /** The value of each field of the set-up form. */
  values: Record<string, string>;
  seedDrawn: boolean;
  rule: string[];
  notes: string[];
}

export interface Status {
  turn: string;
  alive: string;
  born: string;
  died: string;
  meanBorn: number;
  meanDied: number;
  frozen: boolean;
  sites: Record<"copies" | "mutations" | "poisoned" | "blocked" | "helped", string>;
  jump: Position;
  genes: [number, number, number] | null;
  bounds: Box | null;
  /** How many of the set-up's edits still stand. */
  edits: number;
}

/** A box to draw, in blocks of `side` cells. */
export interface Sight {
  kind: "plane" | "cube";
  box: Box;
  side: number;
}

/**
 * A plane is four bytes of RGBA for each block, clear where nothing is, and then a byte of marks for
 * each. A cube is eight bytes for each block that is not empty: its row, column, plane and size, its RGB and its marks.
 */
export interface Scene extends Sight {
  bytes: Uint8Array<ArrayBuffer>;
}

/** The bits of a byte of marks. */
export const Marks = { site: 7, copy: 8, newborn: 16, died: 32, faint: 64, filled: 128 } as const;

export interface Explanation {
  sentences: string[];
  neighbours: Position[];
  parents: Position[];
}

export type TextFormat = "scenario" | "pattern" | "cells";
type Nothing = Record<string, never>;
type Bytes = { bytes: Uint8Array<ArrayBuffer> };

/** Each call's request and answer. */
export interface Calls {
  speak: [{ language: Language }, Catalogue];
  paint: [{ theme: Theme }, Palette];
  thumbnail: [{ preset: string }, { width: number; height: number } & Bytes];
  stamp: [{ pattern: string; quarters: number }, { cells: Position[] }];
  open: [Setup, Game];
  describe: [Nothing, Game];
  status: [Nothing, Status];
  advance: [{ turns: string; milliseconds: number; untilFrozen: boolean }, Status];
  back: [Nothing, Status];
  restart: [Nothing, Status];
  /** With `continues`, its cells are more of the last edit. */
  edit: [{ edit: Edit; continues: boolean }, Status];
  undo: [Nothing, Status];
  look: [Sight & { changes: boolean }, Bytes];
  explain: [{ at: Position }, Explanation];
  write: [{ format: TextFormat }, { extension: string; warnings: string[] } & Bytes];
}

export type Call = { [Name in keyof Calls]: { name: Name; request: Calls[Name][0] } }[keyof Calls];

/** `key` is the setting at fault, if one is, or "memory". After a `fatal` failure the core answers no more. */
export interface Failure {
  message: string;
  key?: string;
  fatal?: boolean;
}
export type Reply = { answer: unknown } | { failure: Failure };
