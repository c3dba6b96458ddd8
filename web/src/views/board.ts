// Keeps the view that is shown up to date with the game.

import { effect, untracked } from "@preact/signals";
import { ask } from "../core";
import * as state from "../state";
import { CubeView } from "./cube";
import { PlaneView } from "./plane";
import type { View } from "./view";

const plane = new PlaneView();
const cube = CubeView.ifPossible();
state.hasWebGl.value = cube !== undefined;
const views = cube ? [plane, cube] : [plane];

export function shownView(): View {
  return state.cubeShown.value && cube ? cube : plane;
}

let stale = true;
let asking = false;
let drawing = false;
let shown = false;

function redraw(): void {
  if (drawing) return;
  drawing = true;
  requestAnimationFrame(() => {
    drawing = false;
    shownView().draw();
    // For the benchmark, and for tests that wait for a board.
    if (shown && performance.getEntriesByName("board").length === 0) performance.mark("board");
  });
}

/** One request is under way at a time, and what changes meanwhile is asked for after it. */
async function look(): Promise<void> {
  if (asking || !state.game.value) return;
  asking = true;
  try {
    for (let known = ""; ; ) {
      const view = shownView();
      const sight = view.sight();
      if (!stale && JSON.stringify(sight) === known) break;
      stale = false;
      known = JSON.stringify(sight);
      const { bytes } = await ask("look", { ...sight, changes: state.marksChanges.value });
      view.show({ ...sight, bytes });
      shown = true;
      redraw();
      await new Promise(requestAnimationFrame);
    }
  } catch (error) {
    state.complain(error);
  } finally {
    asking = false;
  }
}

/** After the view was moved. Turning the cube needs nothing new from the core. */
export function viewMoved(): void {
  redraw();
  if (!state.cubeShown.value) void look();
}

export function fit(): void {
  for (const view of views) view.fit();
  redraw();
  void look();
}

/** The view as it is on the screen. */
export function picture(): Promise<Blob | null> {
  shownView().draw();
  return new Promise((resolve) => shownView().canvas.toBlob(resolve));
}

export function mountBoard(holder: HTMLElement): void {
  holder.append(...views.map((view) => view.canvas));
  const resize = () => {
    for (const view of views) view.resize(Math.max(holder.clientWidth, 1), Math.max(holder.clientHeight, 1));
    shownView().draw();
    void look();
  };
  resize();
  new ResizeObserver(resize).observe(holder);
  cube?.canvas.addEventListener("webglcontextrestored", redraw);

  const on = (signals: { value: unknown }[], act: () => void) =>
    effect(() => {
      for (const signal of signals) void signal.value;
      untracked(act);
    });
  on([state.opened], fit);
  on([state.status, state.palette, state.cubeShown, state.plane, state.cut, state.marksChanges], () => {
    for (const view of views) view.canvas.hidden = view !== shownView();
    stale = true;
    void look();
  });
  on([state.cursor, state.hovered, state.explanation, state.stampCells, state.tool], redraw);
}
