// Every setting of a game.

import { computed, signal } from "@preact/signals";
import type { JSX } from "preact";
import { Refusal } from "../core";
import { open, showGame } from "../opening";
import * as state from "../state";
import { tr } from "../texts";
import { linkOf, siteKeys, type Values, valuesOf, withValue } from "./form";

/** What was typed lasts until another game opens. */
const typed = signal<{ opened: number; values: Values; fault?: Refusal } | null>(null);
const form = computed(() => {
  if (typed.value?.opened === state.opened.value) return typed.value;
  const game = state.game.value;
  return { opened: state.opened.value, values: game ? valuesOf(game, state.turnLimit.value) : {}, fault: undefined };
});

function set(name: string, value: string): void {
  typed.value = { ...form.value, values: withValue(form.value.values, name, value) };
}

/** Whether the core's complaint is about that field. */
function atFault(name: string): boolean {
  const key = form.value.fault?.key;
  return key === name || key?.endsWith(`.${name}`) || (key === "size" && /^(rows|columns|planes)$/.test(name));
}

interface FieldProps {
  name: string;
  label: string;
  /** What an empty field means. */
  empty?: string;
  whole?: boolean;
  wide?: boolean;
  choices?: [value: string, label: string][];
}

function Field({ name, label, empty, whole, wide, choices }: FieldProps): JSX.Element {
  const common = { name, id: `set-${name}`, value: form.value.values[name] ?? "", "aria-invalid": atFault(name) };
  return (
    <div class={wide || choices ? "field wide" : "field"}>
      <label for={common.id}>{label}</label>
      {choices ? (
        <select {...common} onChange={(event) => set(name, event.currentTarget.value)}>
          {choices.map(([value, text]) => (
            <option key={value} value={value}>
              {text}
            </option>
          ))}
        </select>
      ) : (
        <input
          {...common}
          inputMode={whole ? "numeric" : "text"}
          placeholder={empty}
          autocomplete="off"
          autocapitalize="off"
          spellcheck={false}
          onInput={(event) => set(name, event.currentTarget.value)}
        />
      )}
    </div>
  );
}

function BoardFields(): JSX.Element {
  const { cells } = form.value.values;
  return (
    <fieldset>
      <legend>{tr("The board")}</legend>
      <Field name="rows" label={tr("N, rows")} whole />
      <Field name="columns" label={tr("M, columns")} whole />
      <Field name="planes" label={tr("L, planes")} whole />
      <Field
        name="edges"
        label={tr("Edges")}
        choices={[
          ["wrap", tr("Each wraps to the opposite one")],
          ["walls", tr("Walls")],
          ["none", tr("None: space has no end")],
        ]}
      />
      <Field
        name="cells"
        label={tr("Cells at the start")}
        choices={[
          ["same", tr("Those of this game")],
          ["density", tr("A share of the board, at random")],
          ["count", tr("A number of cells, at random")],
          ["none", tr("None: I will draw them")],
        ]}
      />
      {cells === "density" && <Field name="density" label={tr("Density")} />}
      {cells === "count" && <Field name="count" label={tr("How many")} whole />}
      <Field name="seed" label={tr("Seed")} empty={tr("at random")} whole />
      <Field name="turns" label={tr("Turn limit")} empty={tr("no limit")} whole />
    </fieldset>
  );
}

function RuleFields(): JSX.Element {
  return (
    <fieldset>
      <legend>{tr("The rule")}</legend>
      <Field name="x1" label={tr("X1, born with")} whole />
      <Field name="x2" label={tr("X2, lives from")} whole />
      <Field name="x3" label={tr("X3, lives up to")} whole />
      <Field name="rule" label={tr("Or a whole rule, such as B36/S23, Seeds or 4555")} empty={tr("the usual")} wide />
    </fieldset>
  );
}

function GeneFields(): JSX.Element {
  const { inheritance } = form.value.values;
  return (
    <fieldset>
      <legend>{tr("The genes")}</legend>
      <Field
        name="inheritance"
        label={tr("A newborn gets")}
        choices={[
          ["none", tr("No genes")],
          ["average", tr("Its parents' mean (average)")],
          ["ranked", tr("Highest red, mean green, lowest blue (ranked)")],
          ["peak", tr("255 if a parent has it, else 0 (peak)")],
          ["crossover", tr("Each gene from a parent by lot (crossover)")],
          ["clone", tr("All genes from one parent (clone)")],
        ]}
      />
      {inheritance !== "none" && <Field name="mutation" label={tr("Mutation strength, 0 to 255")} whole wide />}
      {inheritance === "clone" && <Field name="selection" label={tr("The advantage of red, 0 to 255")} whole wide />}
    </fieldset>
  );
}

function SiteFields(): JSX.Element {
  const labels = {
    contaminated: tr("Contaminated: nothing is born"),
    poisoned: tr("Poisoned: a cell loses a gene"),
    fertile: tr("Fertile: births follow another X1"),
    portal: tr("Portal: a newborn is copied elsewhere"),
    radioactive: tr("Radioactive: a newborn mutates"),
  };
  const genes = form.value.values.inheritance !== "none";
  const offered = siteKeys.filter((key) => genes || (key !== "poisoned" && key !== "radioactive"));
  return (
    <fieldset class="listed">
      <legend>{tr("The sites, and the chance of each")}</legend>
      {offered.map((key) => (
        <Field key={key} name={`sites.${key}`} label={labels[key]} />
      ))}
      <Field name="sites.fertile_birth" label={tr("X1 on a fertile site")} empty={tr("the usual")} />
      <Field name="sites.jump" label={tr("Portals' jump")} empty={tr("at random")} />
      <Field
        name="sites.redraw"
        label={tr("Sites are drawn")}
        choices={[
          ["turn", tr("On every turn")],
          ["game", tr("Once")],
        ]}
      />
    </fieldset>
  );
}

async function submit(event: Event): Promise<void> {
  event.preventDefault();
  const { values } = form.value;
  const game = state.game.value;
  if (!game) return;
  try {
    await open(linkOf(values, game, state.setup.value));
    if (values.cells === "none") state.tool.value = "draw";
    showGame();
  } catch (error) {
    typed.value = { ...form.value, fault: error instanceof Refusal ? error : new Refusal(String(error)) };
    requestAnimationFrame(() => document.querySelector<HTMLElement>("[aria-invalid=true]")?.focus());
  }
}

export function SetupForm(): JSX.Element {
  const { fault } = form.value;
  return (
    <form onSubmit={submit}>
      <BoardFields />
      <RuleFields />
      <GeneFields />
      <SiteFields />
      <footer>
        <div role="alert">{fault && <p class="card wrong">{fault.message}</p>}</div>
        <button type="submit" class="main">
          {tr("Start this game")}
        </button>
      </footer>
    </form>
  );
}
