// The page's layout: a header, the board with its controls, and a panel of tabs.

import { useSignalEffect } from "@preact/signals";
import type { JSX } from "preact";
import { cursor, explanation, flat, game, message, setup, type Tab, tab, theme } from "../state";
import { language, positionText, tr } from "../texts";
import { litColours } from "../views/view";
import { Board } from "./Board";
import { Button } from "./Button";
import { Tools, Transport } from "./Controls";
import { Files } from "./Files";
import { Gallery } from "./Gallery";
import { Report } from "./Report";
import { SetupForm } from "./SetupForm";

function title(): string {
  if (!game.value) return "";
  return game.value.preset?.title ?? setup.value.files[0]?.name ?? setup.value.pattern ?? tr("Your own game");
}

function Header(): JSX.Element {
  useSignalEffect(() => {
    document.title = game.value ? `${title()} · vida` : "vida";
  });
  const other = language.value === "es" ? "en" : "es";
  const dark = theme.value === "dark";
  return (
    <header>
      <span class="logo">vida</span>
      <h1>{title()}</h1>
      <button type="button" lang={other} onClick={() => (language.value = other)}>
        {other === "es" ? "Español" : "English"}
      </button>
      <Button
        icon="theme"
        label={dark ? tr("Light theme") : tr("Dark theme")}
        onClick={() => (theme.value = dark ? "light" : "dark")}
      />
    </header>
  );
}

function Message(): JSX.Element {
  const shown = message.value;
  return (
    <div aria-live="assertive">
      {shown && (
        <div class={shown.wrong ? "card message wrong" : "card message"}>
          <p>{shown.text}</p>
          <Button icon="close" label={tr("Close")} onClick={() => (message.value = null)} />
        </div>
      )}
    </div>
  );
}

function Why(): JSX.Element {
  const why = explanation.value;
  const key = (colour: string, label: string) => (
    <li>
      <i class="swatch" style={{ borderColor: colour }} />
      {label}
    </li>
  );
  return (
    <div aria-live="polite">
      {why && (
        <div class="card why">
          <div>
            <h2>{cursor.value && tr("The cell at {}", positionText(cursor.value, flat.value))}</h2>
            {why.sentences.map((sentence) => (
              <p key={sentence}>{sentence}</p>
            ))}
            <ul class="keys" aria-hidden="true">
              {why.neighbours.length > 0 && key(litColours.neighbour, tr("live neighbours now"))}
              {why.parents.length > 0 && key(litColours.parent, tr("its parents, a turn ago"))}
            </ul>
          </div>
          <Button icon="close" label={tr("Close")} onClick={() => (cursor.value = null)} />
        </div>
      )}
    </div>
  );
}

const panels: Record<Tab, () => JSX.Element | null> = {
  game: Report,
  gallery: Gallery,
  setup: SetupForm,
  files: Files,
};

function Tabs(): JSX.Element {
  const labels: [Tab, string][] = [
    ["game", tr("This game")],
    ["gallery", tr("More games")],
    ["setup", tr("Set up")],
    ["files", tr("Files")],
  ];
  const Panel = panels[tab.value];
  return (
    <>
      <nav>
        {labels.map(([name, label]) => (
          <button key={name} type="button" aria-current={tab.value === name} onClick={() => (tab.value = name)}>
            {label}
          </button>
        ))}
      </nav>
      <div class="panel">{game.value && <Panel />}</div>
    </>
  );
}

export function Page(): JSX.Element {
  return (
    <>
      <Header />
      <main>
        <section class="table" aria-label={tr("The board")}>
          <Board />
          <div class="controls">
            <Transport />
            <Tools />
          </div>
        </section>
        <section class="side" aria-label={tr("About the game")}>
          <Message />
          <Why />
          <Tabs />
        </section>
      </main>
    </>
  );
}
