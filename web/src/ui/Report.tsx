// The game in words and figures.

import type { JSX } from "preact";
import type { Game, Palette, Status } from "../protocol";
import * as state from "../state";
import { decimal, grouped, tr } from "../texts";
import { siteGlyphs } from "../views/glyphs";
import { Plot } from "./Plot";

function figuresOf(game: Game, status: Status): [label: string, value: string][] {
  const jump = status.jump.slice(0, state.flat.value ? 2 : 3).map((part) => (part > 0 ? `+${part}` : part));
  const ofSites: [site: string, label: string, value: string][] = [
    ["portal", tr("Portals' jump"), `(${jump.join(", ")})`],
    ["portal", tr("Copies"), grouped(status.sites.copies)],
    ["radioactive", tr("Mutations"), grouped(status.sites.mutations)],
    ["poisoned", tr("Genes poisoned"), grouped(status.sites.poisoned)],
    ["contaminated", tr("Births blocked"), grouped(status.sites.blocked)],
    ["fertile", tr("Births helped"), grouped(status.sites.helped)],
  ];
  const shown = ofSites.filter(([site]) => game.sites.some(({ key }) => key === site));
  return [
    [tr("Live cells"), grouped(status.alive)],
    [tr("Births"), grouped(status.born)],
    [tr("Deaths"), grouped(status.died)],
    [tr("Frozen"), status.frozen ? tr("yes") : tr("no")],
    [tr("Mean births"), decimal(status.meanBorn, 2)],
    [tr("Mean deaths"), decimal(status.meanDied, 2)],
    ...shown.map(([, label, value]): [string, string] => [label, value]),
  ];
}

function Figures({ game }: { game: Game }): JSX.Element | null {
  const status = state.status.value;
  return (
    status && (
      <dl class="figures">
        {figuresOf(game, status).map(([label, value]) => (
          <div key={label} class={value.length > 12 ? "wide" : undefined}>
            <dt>{label}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
    )
  );
}

function Legend({ game, palette }: { game: Game; palette: Palette }): JSX.Element {
  const entry = (label: string, sign: JSX.Element) => (
    <li key={label}>
      <svg viewBox="0 0 24 24" aria-hidden="true" style={{ background: palette.dead }}>
        {sign}
      </svg>
      {label}
    </li>
  );
  const square = (colour: string) => <path d="M0 0h24v24H0z" fill={colour} />;
  const ring = (colour: string, r: number) => (
    <circle cx="12" cy="12" r={r} fill="none" stroke={colour} stroke-width="3" />
  );
  const marked = state.marksChanges.value;
  return (
    <ul class="keys">
      {game.genes
        ? entry(tr("alive: its genes are its red, green and blue"), square("#e0527f"))
        : entry(tr("alive"), square(palette.live))}
      {game.fades && entry(tr("fading"), square(palette.fading))}
      {game.inert.length > 0 && entry(tr("inert"), square(palette.inert))}
      {game.sites.map(({ number, label }) =>
        entry(label, <path d={siteGlyphs[number]} fill={palette.sites[number]} />),
      )}
      {game.sites.some(({ key }) => key === "portal") && entry(tr("portal's copy"), ring(palette.copy, 8))}
      {marked && entry(tr("just born"), ring(palette.newborn, 3))}
      {marked && entry(tr("just died"), ring(palette.died, 1.5))}
    </ul>
  );
}

function paragraphs(texts: string[], kind?: string): JSX.Element[] {
  return texts.map((text) => (
    <p key={text} class={kind}>
      {text}
    </p>
  ));
}

export function Report(): JSX.Element | null {
  const game = state.game.value;
  const palette = state.palette.value;
  if (!game || !palette) return null;
  return (
    <>
      {game.preset && <p class="story">{game.preset.lookFor || game.preset.summary}</p>}
      {paragraphs(game.notes, "note")}
      <p class="hint">{tr("Tap a cell to learn why it lives or dies.")}</p>
      <Legend game={game} palette={palette} />
      <label class="check">
        <input
          type="checkbox"
          checked={state.marksChanges.value}
          onChange={(event) => (state.marksChanges.value = event.currentTarget.checked)}
        />
        {tr("Mark births and deaths")}
      </label>
      <Plot genes={game.genes} />
      <Figures game={game} />
      <h2>{tr("The rule")}</h2>
      {paragraphs(game.rule)}
    </>
  );
}
