// The mouse, fingers and keys on the board.

import { useTool } from "../drawing";
import type { Position } from "../protocol";
import * as state from "../state";
import { fit, shownView, viewMoved } from "./board";
import { onBoard, perAxis } from "./view";

interface Point {
  x: number;
  y: number;
}

/** A press that moves less than this is a tap. */
const tapPixels = 6;

export function zoomBy(factor: number): void {
  const view = shownView();
  view.zoom(factor, view.canvas.clientWidth / 2, view.canvas.clientHeight / 2);
  viewMoved();
}

/** One pointer taps, drags the view or draws a stroke. Two, or another button, always move the view. */
export function listenToPointers(board: HTMLElement): void {
  const pointers = new Map<number, Point>();
  let press: { from: Point; tap: boolean; strokes: boolean; last?: Position } | undefined;

  const pointOf = ({ clientX, clientY }: MouseEvent): Point => {
    const { left, top } = board.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  };
  const cellAt = ({ x, y }: Point) => shownView().cellAt(x, y, state.tool.value !== "look");
  const apart = (a: Point, b: Point) => Math.hypot(a.x - b.x, a.y - b.y);

  const stroke = (point: Point) => {
    const at = cellAt(point);
    if (!press || !at) return;
    useTool(at, press.last);
    press.last = at;
  };

  board.onpointerdown = (event) => {
    const from = pointOf(event);
    board.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, from);
    const plain = pointers.size === 1 && event.button === 0 && !event.shiftKey;
    press = { from, tap: plain, strokes: plain && ["draw", "erase"].includes(state.tool.value) };
  };

  board.onpointermove = (event) => {
    const now = pointOf(event);
    const before = pointers.get(event.pointerId);
    if (event.pointerType !== "touch") state.hovered.value = state.tool.value === "look" ? null : cellAt(now);
    if (!press || !before || (press.tap && apart(now, press.from) < tapPixels)) return;
    pointers.set(event.pointerId, now);
    // A stroke starts only now, as the first of two fingers must not draw.
    if (press.tap && press.strokes) stroke(press.from);
    press.tap = false;
    if (press.strokes) return stroke(now);
    shownView().drag((now.x - before.x) / pointers.size, (now.y - before.y) / pointers.size);
    const other = [...pointers.values()].find((point) => point !== now);
    if (other && apart(before, other) > 0) {
      shownView().zoom(apart(now, other) / apart(before, other), (now.x + other.x) / 2, (now.y + other.y) / 2);
    }
    viewMoved();
  };

  board.onpointerup = board.onpointercancel = (event) => {
    pointers.delete(event.pointerId);
    if (!press?.tap || event.type !== "pointerup") return;
    const at = cellAt(press.from);
    if (at) useTool(at);
    else state.cursor.value = null;
  };
  board.onpointerleave = () => {
    state.hovered.value = null;
  };
  board.oncontextmenu = (event) => event.preventDefault();

  board.onwheel = (event) => {
    event.preventDefault();
    const { x, y } = pointOf(event);
    // A touchpad's pinch comes as small steps with Ctrl.
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30) * (event.ctrlKey ? 5 : 1);
    shownView().zoom(2 ** (-Math.max(Math.min(pixels, 200), -200) / 300), x, y);
    viewMoved();
  };
}

const steps: Record<string, Position> = {
  ArrowUp: [-1, 0, 0],
  ArrowDown: [1, 0, 0],
  ArrowLeft: [0, -1, 0],
  ArrowRight: [0, 1, 0],
  PageUp: [0, 0, -1],
  PageDown: [0, 0, 1],
};

/** The cursor starts in the middle of what is shown. */
function moveCursor(step: Position): void {
  const { corner, shape } = shownView().sight().box;
  const from = state.cursor.value;
  const at = perAxis((axis) => (from ? from[axis] + step[axis] : corner[axis] + Math.floor(shape[axis] / 2)));
  at[2] = state.plane.value + (from ? step[2] : 0);
  if (!onBoard(at)) return;
  state.hovered.value = null;
  state.cursor.value = at;
  state.plane.value = at[2];
}

export function onBoardKey(event: KeyboardEvent): void {
  const step = steps[event.key];
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (step && event.shiftKey) {
    shownView().drag(-40 * step[1], -40 * step[0]);
    viewMoved();
  } else if (step) moveCursor(step);
  else if (event.key === "Enter" && state.cursor.value) useTool(state.cursor.value);
  else if (event.key === "Enter") moveCursor([0, 0, 0]);
  else if (event.key === "Escape") state.cursor.value = null;
  else if (event.key === "+" || event.key === "=") zoomBy(1.5);
  else if (event.key === "-") zoomBy(1 / 1.5);
  else if (event.key === "0") fit();
  else return;
  event.preventDefault();
}
