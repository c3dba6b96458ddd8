// The set-up form's values, and the set-up that they make. The core alone judges them.

import { Refusal } from "../core";
import { asTurn, type Link } from "../link";
import { overridden, setupOf } from "../opening";
import type { Game, Setting, Setup } from "../protocol";
import { tr } from "../texts";

/** By a setting's name. The form's own are rows, columns, planes, x1, x2, x3, cells and turns. */
export type Values = Record<string, string>;

export const siteKeys = ["contaminated", "poisoned", "fertile", "portal", "radioactive"] as const;

export function valuesOf(game: Game, turnLimit = ""): Values {
  const [rows, columns, planes] = game.shape;
  const sides = { rows: `${rows}`, columns: `${columns}`, planes: `${planes}` };
  return { ...game.values, ...sides, cells: "same", turns: turnLimit };
}

/** A rule and its three numbers follow each other, and a rule for a flat board is none for a cube. */
export function withValue(values: Values, name: string, value: string): Values {
  const next = { ...values, [name]: value };
  const noNumbers = { x1: "", x2: "", x3: "" };
  if (name === "rule") return { ...next, ...noNumbers };
  if (name in noNumbers) return { ...next, rule: `B${next.x1}/S${next.x2}..${next.x3}` };
  if (name === "planes" && value !== "" && (value === "1") !== (values.ruleIsFlat === "yes")) {
    return { ...next, ...noNumbers, rule: "", ruleIsFlat: value === "1" ? "yes" : "no" };
  }
  return next;
}

function settingsOf(values: Values): Setting[] {
  const size = [values.rows, values.columns, ...(values.planes === "1" ? [] : [values.planes])].join("x");
  const genes = values.inheritance !== "none";
  const names = [
    ...["edges", "rule", "seed", "inheritance"],
    ...(genes ? ["mutation"] : []),
    ...(values.inheritance === "clone" ? ["selection"] : []),
    ...[...siteKeys, "redraw", "fertile_birth", "jump"].map((key) => `sites.${key}`),
    ...(values.cells === "density" || values.cells === "count" ? [values.cells] : []),
  ];
  const value = (name: string) => (!genes && /poisoned|radioactive/.test(name) ? "0%" : (values[name]?.trim() ?? ""));
  return [["size", size], ...names.map((name): Setting => [name, value(name)])];
}

/** With the same cells, what was changed is laid over the set-up that is open. Otherwise the form is all there is. */
export function linkOf(values: Values, game: Game, open: Setup): Link {
  const turns = values.turns?.trim() ? asTurn(values.turns.trim()) : undefined;
  if (values.turns?.trim() && !turns) throw new Refusal(tr("The turn limit is a whole number, or empty."), "turns");
  const settings = settingsOf(values);
  if (values.cells !== "same") {
    const given = settings.filter(([name, value]) => name === values.cells || !["", "0%"].includes(value));
    return { setup: setupOf({ settings: given }), turns, turn: values.cells === "none" ? "0" : undefined };
  }
  const before = new Map(settingsOf(valuesOf(game)));
  const changed = settings.filter(([name, value]) => value !== before.get(name));
  const kept = overridden(open.settings, changed).filter(([, value]) => value !== "");
  return { setup: { ...open, settings: kept, edits: open.edits.filter(({ turn }) => turn === "0") }, turns };
}
