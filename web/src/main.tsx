// Starts the page, and asks the core again for whatever depends on the language, the theme or the chosen cell.

import { effect } from "@preact/signals";
import { render } from "preact";
import { ask } from "./core";
import { openFiles, openFirst, openText } from "./opening";
import { back, forward, toggle } from "./play";
import * as state from "./state";
import { language } from "./texts";
import { Page } from "./ui/Page";

function listen(): void {
  const typing = (event: Event) => event.target instanceof Element && event.target.closest("input, textarea, select");
  addEventListener("keydown", (event) => {
    if (typing(event) || event.ctrlKey || event.metaKey || event.altKey) return;
    const presses = event.target instanceof Element && event.target.closest("button, summary");
    if (event.key === " " && !presses) toggle();
    else if (event.key === ".") void forward();
    else if (event.key === ",") void back();
    else return;
    event.preventDefault();
  });

  const take = (event: Event, data: DataTransfer | null) => {
    if (!data || (typing(event) && data.files.length === 0)) return;
    event.preventDefault();
    const text = data.getData("text/plain");
    if (data.files.length > 0) void openFiles([...data.files]);
    else if (text.trim()) void openText(text);
  };
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => take(event, event.dataTransfer));
  addEventListener("paste", (event) => take(event, event.clipboardData));
}

async function speak(): Promise<void> {
  document.documentElement.lang = language.value;
  state.catalogue.value = await ask("speak", { language: language.value });
  if (state.game.peek()) state.game.value = await ask("describe", {});
}

async function paint(): Promise<void> {
  document.documentElement.dataset.theme = state.theme.value;
  state.palette.value = await ask("paint", { theme: state.theme.value });
}

async function explain(): Promise<void> {
  const at = state.cursor.value;
  const wanted = at && state.status.value && state.game.value && state.tool.value === "look";
  const explanation = wanted ? await ask("explain", { at }) : null;
  if (at === state.cursor.peek()) state.explanation.value = explanation;
}

async function cutStamp(): Promise<void> {
  if (state.tool.value === "stamp") state.stampCells.value = (await ask("stamp", state.stamp.value)).cells;
}

for (const follow of [speak, paint, explain, cutStamp]) effect(() => void follow().catch(state.complain));
render(<Page />, document.getElementById("page") ?? document.body);
speak().then(openFirst).then(listen, state.complain);
