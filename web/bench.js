// Measures the page beside the native program, and prints a Markdown table. Usage: node web/bench.js
// Everything is run in turn, several times over, and the best time of each is kept.

import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { build, launch, visit } from "./tests/browser.js";

const rounds = 5;
const sites = ["contaminated", "poisoned", "fertile", "portal", "radioactive"].map((kind) => `${kind}=0.01`).join(",");
const works = [
  {
    name: "64x64x64, `crossover` and five sites at 0.01",
    cells: 64 ** 3,
    turns: 400,
    settings: { size: "64x64x64", density: "0.25", inheritance: "crossover", sites, seed: "1" },
  },
  { name: "1024x1024", cells: 1024 ** 2, turns: 1000, settings: { size: "1024x1024", density: "0.25", seed: "1" } },
];

function nativeMilliseconds({ settings }, turns) {
  const flags = Object.entries(settings).map(([name, value]) => `--${name}=${value}`);
  const started = performance.now();
  execFileSync(join(build, "vida"), ["run", ...flags, `--turns=${turns}`, "--threads=1", "--simd=sse4", "--quiet"]);
  return performance.now() - started;
}

/** Runs in the page: plays the turns in the page's own worker, with nothing drawn. */
async function pageMilliseconds({ settings, turns }) {
  const text = (id) => document.getElementById(id).textContent;
  if (!window.benchWorker) {
    window.benchWorker = new Worker(URL.createObjectURL(new Blob([text("worker")])));
    window.benchWorker.postMessage(text("core"));
  }
  const ask = (name, request) =>
    new Promise((resolve, reject) => {
      window.benchWorker.onmessage = ({ data }) => (data.failure ? reject(data.failure.message) : resolve(data.answer));
      window.benchWorker.postMessage({ name, request });
    });
  await ask("open", { files: [], settings: Object.entries(settings), edits: [] });
  const started = performance.now();
  const status = await ask("advance", { turns: String(turns), milliseconds: 600_000, untilFrozen: false });
  if (status.turn !== String(turns)) throw new Error(`The page played ${status.turn} turns.`);
  return performance.now() - started;
}

async function best(measure) {
  const times = [];
  for (let round = 0; round < rounds; ++round) times.push(await measure());
  return times[0].map((_, index) => Math.min(...times.map((round) => round[index])));
}

const browser = await launch();
const tab = await visit(browser, "#size=9x9&turn=0");
console.log("| work | page, G cells/s | native, G cells/s | ratio |\n|---|---|---|---|");
for (const work of works) {
  const [page, whole, start] = await best(async () => [
    await tab.page.evaluate(pageMilliseconds, work),
    nativeMilliseconds(work, work.turns),
    nativeMilliseconds(work, 0),
  ]);
  const rate = (milliseconds) => ((work.cells * work.turns) / milliseconds / 1e6).toPrecision(2);
  const native = whole - start;
  console.log(
    `| ${work.name}, ${work.turns} turns | ${rate(page)} | ${rate(native)} | ${(native / page).toFixed(2)} |`,
  );
}
await tab.close();

const [first] = await best(async () => {
  const fresh = await visit(browser);
  const drawn = await fresh.page.evaluate(() => performance.getEntriesByName("board")[0].startTime);
  await fresh.close();
  return [drawn];
});
console.log(`\nFrom opening the file to the first board: ${(first / 1000).toFixed(2)} s`);
await browser.close();
