// The buttons under the board.

import { computed } from "@preact/signals";
import type { JSX } from "preact";
import { clearBoard, undo } from "../drawing";
import { back, forward, pause, restart, toggle } from "../play";
import * as state from "../state";
import { grouped, language, tr } from "../texts";
import { Button } from "./Button";

/** The highest speeds, as powers of two. HashLife may play a game without edges, and can go on doubling. */
const fastest = { bounded: 14, endless: 50 };

const atStart = computed(() => (state.status.value?.turn ?? "0") === "0");

export function Transport(): JSX.Element {
  const running = state.running.value;
  const power = state.speed.value;
  const rate =
    power < 17
      ? grouped(2 ** power)
      : (2 ** power).toLocaleString(language.value, { notation: "scientific", maximumFractionDigits: 0 });
  const rateText = power === 0 ? tr("1 turn/s") : tr("{} turns/s", rate);
  return (
    <div class="transport">
      <Button icon="restart" label={tr("Restart")} onClick={restart} />
      <Button icon="back" label={tr("A turn back")} disabled={atStart.value} onClick={back} />
      <Button
        icon={running ? "pause" : "play"}
        class="main"
        label={running ? tr("Pause") : tr("Run")}
        onClick={toggle}
      />
      <Button icon="forward" label={tr("A turn forward")} onClick={forward} />
      <label class="speed">
        <span>{rateText}</span>
        <input
          type="range"
          aria-label={tr("Speed")}
          aria-valuetext={rateText}
          min={0}
          max={state.game.value?.endless && !state.game.value.genes ? fastest.endless : fastest.bounded}
          value={power}
          onInput={(event) => (state.speed.value = event.currentTarget.valueAsNumber)}
        />
      </label>
    </div>
  );
}

function StampPicker(): JSX.Element {
  const stamp = state.stamp.value;
  const patterns = state.catalogue.value.patterns.filter((pattern) => pattern.flat || !state.flat.value);
  return (
    <>
      <select
        aria-label={tr("The pattern to stamp")}
        value={stamp.pattern}
        onChange={(event) => (state.stamp.value = { pattern: event.currentTarget.value, quarters: 0 })}
      >
        {patterns.map(({ name }) => (
          <option key={name}>{name}</option>
        ))}
      </select>
      <Button
        icon="turn"
        label={tr("Turn the pattern")}
        onClick={() => (state.stamp.value = { ...stamp, quarters: (stamp.quarters + 1) % 4 })}
      />
    </>
  );
}

function take(tool: state.Tool): void {
  if (tool !== "look") pause();
  if (state.tool.value === "look") state.cursor.value = null;
  if (tool === "stamp") state.stamp.value = { pattern: state.flat.value ? "glider" : "glider-4555", quarters: 0 };
  state.tool.value = tool;
}

export function Tools(): JSX.Element {
  const chosen = state.tool.value;
  const tools: [state.Tool, string][] = [
    ["look", tr("Ask why")],
    ["draw", tr("Draw")],
    ["erase", tr("Erase")],
    ["stamp", tr("Stamp")],
    ["inert", tr("Inert cells")],
  ];
  const status = state.status.value;
  const undoable = status !== null && state.setup.value.edits.at(-1)?.turn === status.turn;
  return (
    <div class="tools">
      <div class="group">
        {tools.map(([tool, label]) => (
          <Button key={tool} icon={tool} label={label} worded pressed={tool === chosen} onClick={() => take(tool)} />
        ))}
      </div>
      {chosen !== "look" && (
        <div class="options">
          {chosen === "stamp" && <StampPicker />}
          {(chosen === "draw" || chosen === "stamp") && state.game.value?.genes && (
            <input
              type="color"
              aria-label={tr("The colour, which is the genes")}
              title={tr("The colour, which is the genes")}
              value={state.colour.value}
              onInput={(event) => (state.colour.value = event.currentTarget.value)}
            />
          )}
          {chosen === "inert" && <small>{tr("A tap sets or removes one, and restarts the game.")}</small>}
          <Button icon="undo" label={tr("Undo")} disabled={!undoable} onClick={undo} />
          <Button icon="clear" label={tr("Restart with an empty board")} onClick={clearBoard} />
        </div>
      )}
    </div>
  );
}
