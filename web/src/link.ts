// A set-up as the fragment of a link. docs/web.md has its keys.

import { fromBase64, gzip, toBase64 } from "./bytes";
import { Refusal } from "./core";
import { plainFile } from "./files";
import type { Edit, Language, NamedBytes, Position, Setup } from "./protocol";
import { asLanguage, tr } from "./texts";

export interface Link {
  setup: Setup;
  /** The turn at which to open it, paused. Without one it plays. */
  turn?: string;
  /** The turn limit. */
  turns?: string;
  language?: Language;
}

export const lastTurn = 2n ** 62n;

/** The whole number that is typed, if it can be a turn. */
export function asTurn(text: string): string | undefined {
  return /^\d{1,19}$/.test(text) && BigInt(text) <= lastTurn ? String(BigInt(text)) : undefined;
}

function damaged(key: string): never {
  throw new Refusal(tr("The link is damaged or cut short, at its part “{}”.", key));
}

function readEdit(kind: Edit["kind"], value: string): Edit {
  const parts = value.split(":");
  const next = (form: RegExp) => form.exec(parts.shift() ?? "")?.[0] ?? damaged(kind);
  const position = () => {
    const [row = 1, column = 1, plane = 1] = next(/^-?\d{1,15}(,-?\d{1,15}){2}$/)
      .split(",")
      .map(Number);
    return [row - 1, column - 1, plane - 1] satisfies Position;
  };
  const cells = () => Array.from({ length: parts.length }, position);
  const turn = asTurn(next(/.+/)) ?? damaged(kind);
  if (kind === "clear") return { kind, turn };
  if (kind === "erase") return { kind, turn, cells: cells() };
  const colour = `#${next(/^[0-9a-f]{6}$/i)}`;
  if (kind === "draw") return { kind, turn, colour, cells: cells() };
  return { kind, turn, colour, pattern: next(/.+/), quarters: Number(next(/^[0-3]$/)), at: position() };
}

function editText(edit: Edit): string {
  const position = (at: Position) => at.map((part) => part + 1).join(",");
  const parts: (string | number)[] = [edit.turn];
  if ("colour" in edit) parts.push(edit.colour.slice(1));
  if (edit.kind === "stamp") parts.push(edit.pattern, edit.quarters, position(edit.at));
  return parts.concat("cells" in edit ? edit.cells.map(position) : []).join(":");
}

async function readFile(value: string): Promise<NamedBytes> {
  const colon = value.lastIndexOf(":");
  if (colon < 0 || !/^([\w-]{4})*([\w-]{2,3})?$/.test(value.slice(colon + 1))) damaged("file");
  return plainFile(value.slice(0, colon), fromBase64(value.slice(colon + 1)));
}

/** Throws a Refusal for a part that cannot be read. The core judges the settings. */
export async function readLink(fragment: string): Promise<Link> {
  const setup: Setup = { files: [], settings: [], edits: [] };
  const link: Link = { setup };
  for (const [key, value] of new URLSearchParams(fragment.replace(/^#/, "").replaceAll("+", "%2B"))) {
    if (key === "preset" || key === "pattern") setup[key] = value;
    else if (key === "turn" || key === "turns") link[key] = asTurn(value) ?? damaged(key);
    else if (key === "lang") link.language = asLanguage(value) ?? damaged(key);
    else if (key === "file") setup.files.push(await readFile(value));
    else if (key === "draw" || key === "erase" || key === "stamp" || key === "clear") {
      const edit = readEdit(key, value);
      if (BigInt(edit.turn) < BigInt(setup.edits.at(-1)?.turn ?? 0)) damaged(key);
      setup.edits.push(edit);
    } else setup.settings.push([key, value]);
  }
  return link;
}

export async function writeLink({ setup, turn, turns, language }: Link): Promise<string> {
  const file = async ({ name, bytes }: NamedBytes) => ["file", `${name}:${toBase64(await gzip(bytes))}`];
  const parts = [
    ["preset", setup.preset],
    ["pattern", setup.pattern],
    ...setup.settings,
    ["turn", turn],
    ["turns", turns],
    ["lang", language],
    ...setup.edits.map((edit) => [edit.kind, editText(edit)]),
    ...(await Promise.all(setup.files.map(file))),
  ];
  const escaped = (text = "") => encodeURIComponent(text).replace(/%(2C|2F|3A)/g, decodeURIComponent);
  const given = parts.filter(([, value]) => value !== undefined);
  return `#${given.map((part) => part.map(escaped).join("=")).join("&")}`;
}
