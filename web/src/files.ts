// Files into the page and out of it.

import { gunzip } from "./bytes";
import { Refusal } from "./core";
import type { NamedBytes } from "./protocol";
import { tr } from "./texts";

const mostMegabytes = 64;
const mostBytes = mostMegabytes * 2 ** 20;

function tooLarge(name: string): Refusal {
  return new Refusal(
    tr("{} has more than {} MB, which is too much for the page: use the program", name, mostMegabytes),
  );
}

/** Unzipped if it is a gzip file, and under a name that is no path. */
export async function plainFile(given: string, bytes: Uint8Array<ArrayBuffer>): Promise<NamedBytes> {
  const name = given.replace(/[/\p{Cc}]|^[.-]*$/gu, "_").slice(-120);
  if (bytes[0] !== 0x1f || bytes[1] !== 0x8b) return { name, bytes };
  const plain = await gunzip(bytes, mostBytes).catch(() => {
    throw new Refusal(tr("{} is a gzip file that is damaged or cut short", name));
  });
  if (!plain) throw tooLarge(name);
  return { name, bytes: plain };
}

/** A scenario comes first, as it is the one to open. */
export async function readFiles(files: File[]): Promise<NamedBytes[]> {
  const read = async (file: File) => {
    if (file.size > mostBytes) throw tooLarge(file.name);
    const bytes = await file.arrayBuffer().catch(() => {
      throw new Refusal(tr("{} cannot be read; if it is a folder, choose a file in it", file.name));
    });
    return plainFile(file.name, new Uint8Array(bytes));
  };
  const isScenario = (file: File) => Number(/\.toml(\.|$)/i.test(file.name));
  return Promise.all([...files].sort((a, b) => isScenario(b) - isScenario(a)).map(read));
}

export function download(name: string, content: Blob): void {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(content), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
