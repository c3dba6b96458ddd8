// The stories, the presets and the built-in patterns.

import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { ask } from "../core";
import { choose, setupOf } from "../opening";
import type { Preset } from "../protocol";
import { catalogue, complain, palette, setup } from "../state";
import { tr } from "../texts";

/** Pictures are asked for one by one, so that the game's own calls get in between. */
let pictures = Promise.resolve();

function Card({ preset }: { preset: Preset }): JSX.Element {
  const picture = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    const draw = async () => {
      const canvas = picture.current;
      if (!canvas) return;
      const { width, height, bytes } = await ask("thumbnail", { preset: preset.name });
      Object.assign(canvas, { width, height });
      canvas.getContext("2d")?.putImageData(new ImageData(new Uint8ClampedArray(bytes.buffer), width, height), 0, 0);
    };
    pictures = pictures.then(draw).catch(complain);
  }, [preset.name, palette.value]);
  return (
    <li>
      <button
        type="button"
        aria-current={setup.value.preset === preset.name}
        onClick={() => choose(setupOf({ preset: preset.name }))}
      >
        <canvas ref={picture} />
        <span>
          <b>{preset.title}</b> {preset.summary}
        </span>
      </button>
    </li>
  );
}

export function Gallery(): JSX.Element {
  const { presets, patterns } = catalogue.value;
  const cards = (story: boolean) => (
    <ul class="gallery">
      {presets.flatMap((preset) => (preset.story === story ? <Card key={preset.name} preset={preset} /> : []))}
    </ul>
  );
  return (
    <>
      <h2>{tr("Stories: one idea each")}</h2>
      {cards(true)}
      <h2>{tr("Crowded boards")}</h2>
      {cards(false)}
      <h2>{tr("Famous patterns, in space without edges")}</h2>
      <div class="row">
        {patterns.map(({ name }) => (
          <button key={name} type="button" onClick={() => choose(setupOf({ pattern: name }))}>
            {name}
          </button>
        ))}
      </div>
    </>
  );
}
