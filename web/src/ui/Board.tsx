// The board, with the controls of its view.

import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import * as state from "../state";
import { grouped, positionText, tr } from "../texts";
import { fit, mountBoard } from "../views/board";
import { listenToPointers, onBoardKey, zoomBy } from "../views/input";
import { frame } from "../views/view";
import { Button } from "./Button";

function Counter(): JSX.Element | null {
  const status = state.status.value;
  const destination = state.destination.value;
  if (!status) return null;
  const turn = grouped(status.turn);
  return <p class="counter">{destination ? tr("Turn {} of {}", turn, grouped(destination)) : tr("Turn {}", turn)}</p>;
}

function PlanePicker(): JSX.Element {
  const plane = state.plane.value;
  const endless = state.game.value?.endless;
  const { corner, shape } = frame();
  const cube = state.cubeShown.value;
  return (
    <div class="planes">
      {cube && (
        <label>
          <input
            type="checkbox"
            checked={state.cut.value}
            disabled={state.tool.value !== "look"}
            onChange={(event) => (state.wantsCut.value = event.currentTarget.checked)}
          />
          {tr("Cut open")}
        </label>
      )}
      <input
        type="range"
        aria-label={tr("The plane to show")}
        min={Math.min(corner[2], plane) + 1}
        max={Math.max(corner[2] + shape[2], plane + 1)}
        value={plane + 1}
        onInput={(event) => {
          state.plane.value = event.currentTarget.valueAsNumber - 1;
          if (cube) state.wantsCut.value = true;
        }}
      />
      <span>{endless ? tr("Plane {}", plane + 1) : tr("Plane {} of {}", plane + 1, shape[2])}</span>
    </div>
  );
}

/** Tells a screen reader where the keys have put a tool. */
function Place(): JSX.Element {
  const at = state.tool.value === "look" ? null : state.cursor.value;
  return (
    <p class="unseen" aria-live="polite">
      {at && positionText(at, state.flat.value)}
    </p>
  );
}

export function Board(): JSX.Element {
  const holder = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (!holder.current) return;
    mountBoard(holder.current);
    listenToPointers(holder.current);
  }, []);
  const cube = state.cubeShown.value;
  return (
    <div class="stage">
      <div
        ref={holder}
        class={`board ${state.tool.value}`}
        role="application"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the board takes keys.
        tabIndex={0}
        aria-label={tr(
          "The board. Arrows choose a cell, Page Up and Page Down a plane, and Enter uses the tool. Shift and arrows move the view.",
        )}
        onKeyDown={onBoardKey}
      />
      <Place />
      <Counter />
      {!state.flat.value && state.hasWebGl.value && (
        <div class="group views">
          <Button icon="cube" label={tr("Cube")} worded pressed={cube} onClick={() => (state.wantsCube.value = true)} />
          <Button
            icon="plane"
            label={tr("One plane")}
            worded
            pressed={!cube}
            onClick={() => (state.wantsCube.value = false)}
          />
        </div>
      )}
      <div class="group zoom">
        <Button icon="nearer" label={tr("Zoom in")} onClick={() => zoomBy(1.5)} />
        <Button icon="farther" label={tr("Zoom out")} onClick={() => zoomBy(1 / 1.5)} />
        <Button icon="fit" label={tr("Show it all")} onClick={fit} />
      </div>
      {!state.flat.value && <PlanePicker />}
    </div>
  );
}
