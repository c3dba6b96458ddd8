// Opens the built page in Chromium, for the tests and the benchmark.

import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const build = resolve(process.env.VIDA_BUILD ?? join(root, "build"));
export const address = pathToFileURL(join(build, "web/vida.html")).href;

export const sizes = {
  laptop: { viewport: { width: 1280, height: 760 } },
  phone: { viewport: { width: 360, height: 740 }, deviceScaleFactor: 2, isMobile: true, hasTouch: true },
};

export function launch(...flags) {
  const places = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
  const executablePath = process.env.CHROMIUM ?? places.find(existsSync);
  assert.ok(executablePath, "Chromium is not on the PATH, and $CHROMIUM does not name it.");
  return chromium.launch({ executablePath, args: ["--disable-quic", "--enable-unsafe-swiftshader", ...flags] });
}

/** A tab with the page's controls by their labels. Closing it fails if the page logged an error or asked a network. */
export async function visit(browser, fragment = "", options = sizes.laptop) {
  const context = await browser.newContext({ locale: "en-US", colorScheme: "dark", ...options });
  const page = await context.newPage();
  page.setDefaultTimeout(60_000);
  const faults = [];
  page.on("pageerror", (error) => faults.push(String(error)));
  page.on("console", (line) => line.type() === "error" && faults.push(line.text()));
  page.on("request", (request) => /^(file|blob|data):/.test(request.url()) || faults.push(request.url()));
  await page.goto(address + fragment);

  const touch = options.hasTouch;
  const button = (name) => page.getByRole("button", { name, exact: true });
  const tab = {
    page,
    button,
    drawn: () => page.waitForFunction(() => performance.getEntriesByName("board").length > 0),
    press: (name) => (touch ? button(name).tap() : button(name).click()),
    sees: (text) => page.getByText(text).first().waitFor(),
    atTurn: (turn) =>
      page
        .locator(".counter")
        .getByText(new RegExp(`^Turno? ${turn}$`))
        .waitFor(),
    figure: (name) => page.locator(`dt:text-is("${name}") + dd`),
    alive: (count) => tab.figure("Live cells").getByText(String(count), { exact: true }).waitFor(),
    /** The point that far across and down the board. */
    async point(across = 0.5, down = 0.5) {
      await page.locator(".board").scrollIntoViewIfNeeded();
      const { x, y, width, height } = await page.locator(".board").boundingBox();
      return [x + width * across, y + height * down];
    },
    async tap(across, down) {
      const point = await tab.point(across, down);
      await (touch ? page.touchscreen.tap(...point) : page.mouse.click(...point));
    },
    async pick(name, content) {
      await tab.press("Files");
      await page.locator("[type=file]").setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(content) });
    },
    async saved(what) {
      await tab.press("Files");
      const [download] = await Promise.all([page.waitForEvent("download"), tab.press(what)]);
      const bytes = readFileSync(await download.path());
      await tab.press("This game");
      return bytes;
    },
    async close() {
      await context.close();
      assert.deepEqual(faults, []);
    },
  };
  await tab.drawn();
  return tab;
}
