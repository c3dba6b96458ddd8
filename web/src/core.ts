// The page's end of the worker. Calls are answered one at a time, in order.

import type { Calls, Failure, Reply } from "./protocol";
import { tr } from "./texts";

/** Something that the user can be told about. */
export class Refusal extends Error {
  constructor(
    message: string,
    readonly key?: string,
  ) {
    super(message);
  }
}

export function embedded(id: string): string {
  return document.getElementById(id)?.textContent ?? "";
}

const waiting: ((reply: Reply) => void)[] = [];
const worker = new Worker(URL.createObjectURL(new Blob([embedded("worker")], { type: "text/javascript" })));
worker.onmessage = ({ data }: MessageEvent<Reply>) => waiting.shift()?.(data);
worker.postMessage(embedded("core"));

function refusal({ message, key, fatal }: Failure): Refusal {
  if (key === "memory") return new Refusal(tr("The browser has too little memory for that."));
  if (!fatal) return new Refusal(message, key);
  return new Refusal(tr("vida cannot go on in this browser. Reload the page, or try a newer browser. ({})", message));
}

export async function ask<Name extends keyof Calls>(name: Name, request: Calls[Name][0]): Promise<Calls[Name][1]> {
  worker.postMessage({ name, request });
  const reply = await new Promise<Reply>((resolve) => waiting.push(resolve));
  if ("failure" in reply) throw refusal(reply.failure);
  return reply.answer as Calls[Name][1];
}
