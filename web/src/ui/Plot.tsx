// The population and the genes' means, turn by turn.

import type { JSX } from "preact";
import { type Sample, samples } from "../state";
import { grouped, tr } from "../texts";

interface Line {
  kind: string;
  value: (sample: Sample) => number | undefined;
}

function Chart({ title, top, lines }: { title: string; top: number; lines: Line[] }): JSX.Element {
  const all = samples.value;
  const lastTurn = Math.max(all.at(-1)?.turn ?? 0, 10);
  const points = ({ value }: Line) =>
    all.flatMap((sample) => {
      const height = value(sample);
      return height === undefined ? [] : `${(100 * sample.turn) / lastTurn},${100 - (100 * height) / top}`;
    });
  return (
    <figure>
      <figcaption>
        {title} <small>{tr("0 to {}, over {} turns", grouped(top), grouped(lastTurn))}</small>
      </figcaption>
      <svg class="chart" viewBox="0 -3 100 106" preserveAspectRatio="none" role="img" aria-label={title}>
        {lines.map((line) => (
          <polyline key={line.kind} class={line.kind} points={points(line).join(" ")} />
        ))}
      </svg>
    </figure>
  );
}

export function Plot({ genes }: { genes: boolean }): JSX.Element {
  const most = Math.max(1, ...samples.value.map((sample) => sample.alive));
  const means = ["red", "green", "blue"].map((kind, gene): Line => ({ kind, value: (sample) => sample.genes?.[gene] }));
  return (
    <>
      <Chart title={tr("Population")} top={most} lines={[{ kind: "alive", value: (sample) => sample.alive }]} />
      {genes && <Chart title={tr("The genes' means")} top={255} lines={means} />}
    </>
  );
}
