// What the plane and the cube have in common.

import type { Box, Colour, Position, Scene, Sight } from "../protocol";
import * as state from "../state";

/** Points are in CSS pixels from the canvas's corner. */
export interface View {
  readonly canvas: HTMLCanvasElement;
  resize(width: number, height: number): void;
  /** Shows the whole board, and follows the cells of one without edges. */
  fit(): void;
  drag(right: number, down: number): void;
  zoom(factor: number, x: number, y: number): void;
  /** What it needs from the core. */
  sight(): Sight;
  show(scene: Scene): void;
  draw(): void;
  /** With `onPlane`, only on the chosen plane. */
  cellAt(x: number, y: number, onPlane: boolean): Position | null;
}

export function perAxis(part: (axis: 0 | 1 | 2) => number): Position {
  return [part(0), part(1), part(2)];
}

export function contains({ corner, shape }: Box, at: Position): boolean {
  return perAxis((axis) => Number(at[axis] >= corner[axis] && at[axis] < corner[axis] + shape[axis])).every(Boolean);
}

export function onBoard(at: Position): boolean {
  const game = state.game.value;
  if (!game) return false;
  return game.endless ? !state.flat.value || at[2] === 0 : contains({ corner: [0, 0, 0], shape: game.shape }, at);
}

/** The board; or without edges a box around the cells, which is `before` for as long as they stay in it. */
export function frame(before?: Box): Box {
  const game = state.game.value;
  const bounds = state.status.value?.bounds;
  const home: Box = { corner: [0, 0, 0], shape: game?.shape ?? [1, 1, 1] };
  if (!game?.endless) return home;
  if (!bounds) return before ?? home;
  const last = perAxis((axis) => bounds.corner[axis] + bounds.shape[axis] - 1);
  if (before && contains(before, bounds.corner) && contains(before, last)) return before;
  const room = Math.max(Math.ceil(Math.max(...bounds.shape) / 4), state.flat.value ? 12 : 5);
  const margin = perAxis((axis) => (axis === 2 && state.flat.value ? 0 : room));
  return {
    corner: perAxis((axis) => bounds.corner[axis] - margin[axis]),
    shape: perAxis((axis) => bounds.shape[axis] + 2 * margin[axis]),
  };
}

/** The smallest box around that one whose corner and sides are multiples of `side`, as HashLife reads fastest. */
export function aligned(box: Box, side: number): Box {
  const corner = perAxis((axis) => Math.floor(box.corner[axis] / side) * side);
  return {
    corner,
    shape: perAxis((axis) => Math.ceil((box.corner[axis] + box.shape[axis] - corner[axis]) / side) * side),
  };
}

export const litColours = { neighbour: "#f59e0b", parent: "#ec4899" };

/** The cells to outline, the most important last. */
export function litCells(): { at: Position; colour: Colour }[] {
  const text = state.palette.value?.text ?? "";
  const lit = (cells: Position[], colour: Colour) => cells.map((at) => ({ at, colour }));
  if (state.tool.value !== "look") {
    const target = state.hovered.value ?? state.cursor.value;
    if (!target) return [];
    const offsets: Position[] = state.tool.value === "stamp" ? state.stampCells.value : [[0, 0, 0]];
    const cells = offsets.map((offset) => perAxis((axis) => target[axis] + offset[axis]));
    return lit(cells, text);
  }
  const cursor = state.cursor.value;
  if (!cursor) return [];
  const { neighbours = [], parents = [] } = state.explanation.value ?? {};
  return [...lit(neighbours, litColours.neighbour), ...lit(parents, litColours.parent), ...lit([cursor], text)];
}
