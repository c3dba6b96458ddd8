// What the tools do to a cell.

import { ask } from "./core";
import { open, overridden } from "./opening";
import { pause, show } from "./play";
import type { Change, Edit, Position, Setting } from "./protocol";
import { colour, complain, cursor, game, plane, setup, stamp, tool, turnLimit } from "./state";

/** Edits wait for each other, as each needs the turn and the edits that the one before left. */
let queue = Promise.resolve();

function inOrder(work: () => Promise<void>): void {
  pause();
  queue = queue.then(work).catch(complain);
}

async function edit(change: Change, continues = false): Promise<void> {
  const edit: Edit = { ...change, turn: (await ask("status", {})).turn };
  const status = await ask("edit", { edit, continues });
  const last = setup.value.edits[status.edits - 1];
  const joined = continues && last && "cells" in last && "cells" in edit;
  const whole = joined ? { ...last, cells: [...last.cells, ...edit.cells] } : edit;
  setup.value = { ...setup.value, edits: [...setup.value.edits.slice(0, status.edits - 1), whole] };
  show(status);
}

/** The cells after `from` on a straight line to `to`, in its plane. */
function line(from: Position, to: Position): Position[] {
  const steps = Math.min(Math.max(Math.abs(to[0] - from[0]), Math.abs(to[1] - from[1])), 1000);
  return Array.from({ length: steps }, (_, step) => {
    const along = (axis: 0 | 1) => Math.round(from[axis] + ((to[axis] - from[axis]) * (step + 1)) / steps);
    return [along(0), along(1), to[2]];
  });
}

/** Inert cells belong to the scenario, so the game starts again. */
function restartWith(settings: Setting[], edits: Edit[]): Promise<void> {
  const changed = { ...setup.value, settings: overridden(setup.value.settings, settings), edits };
  return open({ setup: changed, turn: "0", turns: turnLimit.value }, true);
}

function toggleInert(at: Position): Promise<void> {
  const inert = game.value?.inert ?? [];
  const others = inert.filter((other) => String(other) !== String(at));
  const listed = (others.length < inert.length ? others : [...inert, at]).map((cell) => cell.map((part) => part + 1));
  const atStart = setup.value.edits.filter(({ turn }) => turn === "0");
  return restartWith([["start.inert", JSON.stringify(listed)]], atStart);
}

/** Uses the tool on a cell. A stroke gives the cell that it comes from. */
export function useTool(at: Position, from?: Position): void {
  const kind = tool.value;
  if (kind === "draw" || kind === "erase") {
    const cells = from ? line(from, at) : [at];
    const change: Change = kind === "draw" ? { kind, colour: colour.value, cells } : { kind, cells };
    if (cells.length > 0) inOrder(() => edit(change, from !== undefined));
  } else if (kind === "stamp") {
    inOrder(() => edit({ kind, colour: colour.value, ...stamp.value, at }));
  } else if (kind === "inert") {
    inOrder(() => toggleInert(at));
  } else {
    pause();
    cursor.value = at;
    plane.value = at[2];
  }
}

/** An empty board at turn 0, so that a restart comes back to what is drawn on it. */
export function clearBoard(): void {
  inOrder(() =>
    restartWith([], [...setup.value.edits.filter(({ turn }) => turn === "0"), { kind: "clear", turn: "0" }]),
  );
}

export function undo(): void {
  inOrder(async () => show(await ask("undo", {})));
}
