// Messages and numbers in the user's language. Each literal given to tr needs an entry under po/es/.

import spanish from "built:spanish";
import { signal } from "@preact/signals";
import type { Language, Position } from "./protocol";

export function asLanguage(code: string | null | undefined): Language | undefined {
  return (["en", "es"] as const).find((known) => code?.toLowerCase().split("-")[0] === known);
}

export const language = signal<Language>(navigator.languages.map(asLanguage).find(Boolean) ?? "en");

/** Translates a message, then fills in its {} or {0} fields. */
export function tr(message: string, ...values: (string | number)[]): string {
  let next = 0;
  const text = (language.value === "es" && spanish[message]) || message;
  return text.replace(/\{(\d*)\}/g, (_, index: string) => String(values[index ? Number(index) : next++]));
}

export function grouped(count: string | bigint | number): string {
  return BigInt(count).toLocaleString(language.value);
}

export function decimal(value: number, digits: number): string {
  return value.toLocaleString(language.value, { minimumFractionDigits: digits, maximumFractionDigits: digits });
}

/** Counted from 1, as in the program's messages. */
export function positionText(at: Position, flat: boolean): string {
  const parts = at.slice(0, flat ? 2 : 3).map((part) => part + 1);
  return `(${parts.join(", ")})`;
}
