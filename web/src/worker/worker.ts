// Runs the core. Its first message is the WebAssembly, gzipped and in base 64; each later one is a call.

import load, { type Module } from "built:core";
import { fromBase64, gunzip } from "../bytes";
import type { Call, Reply } from "../protocol";

async function start(packed: string): Promise<Module> {
  const wasmBinary = (await gunzip(fromBase64(packed))) ?? new Uint8Array();
  const core = await load({ wasmBinary, locateFile: (name) => name });
  // A game may name any file. These would never end, and the folder for its own files must be empty.
  for (const device of ["/dev/random", "/dev/urandom"]) core.FS.unlink(device);
  core.FS.chdir("/tmp");
  return core;
}

function output(core: Module, which: number): Uint8Array<ArrayBuffer> {
  const first = core._vida_output(which);
  return core.HEAPU8.slice(first, first + core._vida_output_size(which));
}

function exchange(core: Module, call: object): Reply {
  const text = new TextEncoder().encode(JSON.stringify(call));
  const place = core._vida_request(text.length);
  core.HEAPU8.set(text, place);
  core._vida_call();
  const reply = JSON.parse(new TextDecoder().decode(output(core, 0)));
  if (reply.answer?.bytes) reply.answer.bytes = output(core, 1);
  return reply;
}

/** The core finds a set-up's files by name, in a folder in memory. */
function answer(core: Module, call: Call): Reply {
  if (call.name !== "open") return exchange(core, call);
  const { files } = call.request;
  const names = files.map((file) => file.name);
  for (const file of files) core.FS.writeFile(file.name, file.bytes);
  const reply = exchange(core, { name: call.name, request: { ...call.request, files: names } });
  for (const name of new Set(names)) core.FS.unlink(name);
  return reply;
}

let started: Promise<Module> | undefined;

self.onmessage = async ({ data }: MessageEvent<string | Call>) => {
  if (typeof data === "string") {
    started = start(data);
    return;
  }
  try {
    if (started) self.postMessage(answer(await started, data));
  } catch (error) {
    self.postMessage({ failure: { message: String(error), fatal: true } } satisfies Reply);
  }
};
