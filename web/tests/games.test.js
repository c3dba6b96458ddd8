// The page plays the program's games: without WebGL, where the planes must still work.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import { address, build, launch, root, sizes, visit } from "./browser.js";

const browser = await launch("--disable-3d-apis");
after(() => browser.close());

const vectors = join(root, "tests/vectors");
const worked = (name) => readFileSync(join(vectors, name), "utf8");
const glider = "x = 3, y = 3\nbo$2bo$3o!\n";

/** The cells that the native program ends with. */
function native(input, ...flags) {
  const command = ["run", ...flags, "--quiet", "--out=-"];
  return execFileSync(join(build, "vida"), command, { input, encoding: "utf8" });
}

test("the page is one file of at most 3 MB, with its licences", () => {
  assert.ok(statSync(new URL(address)).size <= 3e6);
  for (const author of ["three.js authors", "Jason Miller", "Victor Zverovich", "Mark Gillard", "Yann Collet"]) {
    assert.ok(readFileSync(new URL(address), "utf8").includes(author), author);
  }
});

test("the worked games give every figure of every turn, and the last board", async () => {
  const tab = await visit(browser, "#preset=1&turn=0");
  assert.equal(await tab.button("Cube").count(), 0);
  const games = readdirSync(vectors).flatMap((name) => /(.*)\.toml$/.exec(name)?.[1] ?? []);
  assert.ok(games.length >= 27);
  for (const game of games) {
    await tab.pick(`${game}.toml`, worked(`${game}.toml`));
    await tab.page.getByRole("heading", { name: `${game}.toml` }).waitFor();
    for (const line of worked(`${game}.stats.csv`).trim().split("\n").slice(1)) {
      const [turn, alive, born, died, meanBorn, meanDied, frozen] = line.split(",").map(Number);
      if (turn > 0) await tab.page.keyboard.press(".");
      await tab.atTurn(turn);
      const shown = (await tab.page.locator("dd").allTextContents()).map((text) => text.replaceAll(",", ""));
      assert.deepEqual(shown.slice(0, 4), [`${alive}`, `${born}`, `${died}`, frozen ? "yes" : "no"], `${game} ${turn}`);
      assert.ok(Math.abs(shown[4] - meanBorn) + Math.abs(shown[5] - meanDied) < 0.011, `${game} ${turn}`);
    }
    assert.equal(String(await tab.saved("The cells and their genes")), worked(`${game}.cells.csv`), game);
  }
  await tab.close();
});

test("a link with the flags' names gives the program's cells", async () => {
  const flags = {
    size: "37x130x9",
    density: "0.3",
    inheritance: "average",
    sites: "portal=1%,radioactive=2%",
    seed: 5,
  };
  const tab = await visit(browser, `#${new URLSearchParams(flags)}&turn=40`);
  await tab.atTurn(40);
  const typed = Object.entries(flags).map(([name, value]) => `--${name}=${value}`);
  assert.equal(String(await tab.saved("The cells and their genes")), native("", ...typed, "--turns=40"));
  await tab.close();
});

test("a pattern without edges goes as far as only HashLife can", async () => {
  const tab = await visit(browser, "#pattern=gosper-gun&turn=1000000");
  await tab.alive("166,713");
  await tab.page.goto(`${address}#pattern=gosper-gun&turn=1000000000000`);
  await tab.atTurn("1,000,000,000,000");
  await tab.close();
});

test("the program opens a saved scenario, with what was drawn, and a saved pattern", async () => {
  const tab = await visit(browser, "#preset=2&erase=0:1,1,1:1,2,1&stamp=0:ff0000:glider-4555:1:6,8,2&turn=7");
  await tab.atTurn(7);
  const cells = String(await tab.saved("The cells and their genes"));
  assert.notEqual(cells, native("", "--preset=2", "--turns=7"));
  assert.equal(native(await tab.saved("The scenario"), "-", "--turns=7"), cells);
  const places = (list) => list.replace(/^((?:\w+,){2}\w+).*/gm, "$1");
  assert.equal(places(native(await tab.saved("The pattern"), "-", "--turns=0")), places(cells));
  assert.equal((await tab.saved("A picture")).subarray(1, 4).toString(), "PNG");
  await tab.close();
});

test("a file opens picked, zipped, dropped or pasted, and its name stays text", async () => {
  const tab = await visit(browser, "#preset=1&turn=0");
  const title = (name) => tab.page.getByRole("heading", { name, exact: true }).waitFor();
  const files = {
    "<img src=x onerror=alert(1)>.rle": glider,
    "ñandú.rle.gz": gzipSync(glider),
    "windows.cells": Buffer.from("\ufeff!Planeador ñ\r\n.O.\r\n..O\r\nOOO\r\n", "utf16le"),
    "latin.rle": Buffer.from(`#N Planeador ñ\n${glider}`, "latin1"),
  };
  for (const [name, content] of Object.entries(files)) {
    await tab.pick(name, content);
    await title(name);
    await tab.alive(5);
  }
  await tab.page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File(["x = 3, y = 1\n3o!"], "line.rle"));
    dataTransfer.items.add(new File(['size = [9, 9]\n[start]\npattern = "line.rle"'], "both.toml"));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  });
  await title("both.toml");
  await tab.alive(3);
  await tab.page.evaluate(() => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", "1,1\n1,2\n2,1\n2,2\n");
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  });
  await title("pasted text");
  await tab.alive(4);
  await tab.close();
});

test("a wrong file or link gets a message, and the game stays", async () => {
  const tab = await visit(browser, "#preset=2&turn=3");
  await tab.atTurn(3);
  const refused = async (text) => {
    await tab.page.locator(".message.wrong").getByText(text).waitFor();
    await tab.press("Close");
    await tab.page.getByRole("heading", { name: "Watercolour" }).waitFor();
    await tab.atTurn(3);
  };
  const files = [
    ["typo.toml", "size = [5, 5]\nsead = 1\n", /typo.toml.*2.*sead/],
    ["cut.rle.gz", gzipSync(glider).subarray(0, 20), "damaged or cut short"],
    ["bomb.rle.gz", gzipSync(Buffer.alloc(70e6, "b")), "more than 64 MB"],
    ["old.vida", readFileSync(join(root, "tests/data/saved/version-1-frozen.vida")), "is a saved game"],
  ];
  for (const [name, content, text] of files) {
    await tab.pick(name, content);
    await refused(text);
  }
  const links = {
    "preset=<b>9</b>": "<b>9</b>",
    "size=5x5&rule=B9/S9": "rule",
    "size=5x5&draw=0:ffffff:9,9,1": /9, 9/,
    "size=5x5&draw=0:fff": "damaged or cut short",
    "preset=1&turn=soon": "damaged or cut short",
    "size=4000x4000x4000&density=0.5": /needs .*GB/,
  };
  for (const [link, text] of Object.entries(links)) {
    await tab.page.goto(`${address}#${link}`);
    await refused(text);
  }
  await tab.close();
});

test("Pause answers while a turn of a large board is under way", async () => {
  const tab = await visit(browser, "#size=400x400x400&density=0.25&inheritance=crossover&turn=100000", sizes.laptop);
  await tab.button("Pause").waitFor();
  // No message of the worker's can arrive between the click and the end of its task.
  const label = await tab.button("Pause").evaluate(async (button) => {
    button.click();
    await new Promise((resolve) => queueMicrotask(resolve));
    return button.getAttribute("aria-label");
  });
  assert.equal(label, "Run");
  await tab.close();
});
