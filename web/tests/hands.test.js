// The page as it is used: with a mouse at a laptop's size, with fingers at a phone's, and with keys alone.

import assert from "node:assert/strict";
import { after, describe, test } from "node:test";
import { launch, sizes, visit } from "./browser.js";

const browser = await launch();
after(() => browser.close());

/** Waits until the board looks different after that. */
async function changesBoard(tab, act) {
  const board = tab.page.locator(".board");
  const before = await board.screenshot();
  await act();
  for (let tries = 0; before.equals(await board.screenshot()); ++tries) assert.ok(tries < 50, "the board is the same");
}

/** Moves a finger, or the mouse, along each path at once. A path's points are shares of the board's sides. */
async function drag(tab, touch, ...paths) {
  const at = (step) => Promise.all(paths.map((path) => tab.point(...path[step])));
  if (!touch) {
    await tab.page.mouse.move(...(await at(0))[0]);
    await tab.page.mouse.down();
    await tab.page.mouse.move(...(await at(1))[0], { steps: 3 });
    return tab.page.mouse.up();
  }
  const screen = await tab.page.context().newCDPSession(tab.page);
  const send = (type, points) =>
    screen.send("Input.dispatchTouchEvent", { type, touchPoints: points.map(([x, y], id) => ({ x, y, id })) });
  await send("touchStart", await at(0));
  await send("touchMove", await at(1));
  await send("touchEnd", []);
}

const across = (from, to) => [from, to].map((share) => [share, 0.5]);

for (const [name, size] of Object.entries(sizes)) {
  describe(`on a ${name}`, () => {
    test("it opens on a story that plays, and the buttons move through its turns", async () => {
      const tab = await visit(browser, "", size);
      await tab.page.locator(".story").waitFor();
      await tab.page
        .locator(".counter")
        .getByText(/Turn [1-9]/)
        .waitFor();
      await tab.press("Pause");
      await tab.press("Restart");
      await tab.atTurn(0);
      await tab.press("A turn forward");
      await tab.atTurn(1);
      const first = await tab.page.locator("dd").allTextContents();
      await changesBoard(tab, () => tab.press("A turn forward"));
      await tab.atTurn(2);
      await tab.press("A turn back");
      await tab.atTurn(1);
      assert.deepEqual(await tab.page.locator("dd").allTextContents(), first);
      assert.equal((await tab.page.locator("polyline.alive").getAttribute("points")).split(" ").length, 2);

      for (const panel of ["Set up", "Files", "More games"]) {
        await tab.press(panel);
        assert.equal(await tab.page.evaluate(() => document.documentElement.scrollWidth), size.viewport.width);
      }
      assert.ok((await tab.page.locator(".gallery button").count()) >= 11);
      await tab.page.getByRole("button", { name: "Wildfire" }).click();
      await tab.sees("Births blocked");
      await tab.close();
    });

    test("the cube and a plane turn, zoom and cut, and a tap explains a cell", async () => {
      const tab = await visit(browser, "#preset=2&turn=2", size);
      await tab.atTurn(2);
      for (const view of ["Cube", "One plane"]) {
        await tab.press(view);
        await changesBoard(tab, () => drag(tab, size.hasTouch, across(0.5, 0.6)));
        await changesBoard(tab, () =>
          size.hasTouch ? drag(tab, true, across(0.4, 0.2), across(0.6, 0.8)) : tab.page.mouse.wheel(0, -200),
        );
        await changesBoard(tab, () => tab.page.getByLabel("The plane to show").fill(view === "Cube" ? "2" : "4"));
        await tab.press("Show it all");
        await tab.tap();
        await tab.page
          .locator(".why")
          .getByText(/Next turn/)
          .waitFor();
        await tab.press("Close");
      }
      await tab.close();
    });

    test("what is drawn can be undone, and outlasts a reload and a link", async () => {
      const tab = await visit(browser, "#size=15x15x9&inheritance=clone&seed=1&turn=0", size);
      await tab.press("Draw");
      await tab.page.getByLabel("The colour").fill("#102030");
      await tab.tap();
      await tab.alive(1);
      assert.match(String(await tab.saved("The cells and their genes")), /\n8,8,5,16,32,48\n$/);
      await tab.press("Erase");
      await tab.tap();
      await tab.alive(0);

      await tab.press("One plane");
      await tab.press("Draw");
      await drag(tab, size.hasTouch, across(0.5, 0.65));
      await tab
        .figure("Live cells")
        .getByText(/^[3-9]$/)
        .waitFor();
      await tab.press("Undo");
      await tab.alive(0);
      await tab.press("Stamp");
      await tab.tap();
      await tab.alive(10);
      await tab.press("A turn forward");
      await tab.press("Draw");
      await tab.tap(0.35, 0.3);
      await tab.page.waitForURL(/draw=1:/);
      const cells = String(await tab.saved("The cells and their genes"));

      await tab.page.reload();
      await tab.atTurn(1);
      assert.equal(String(await tab.saved("The cells and their genes")), cells);
      await tab.press("Files");
      await tab.press("Copy a link");
      const link = new URL(await tab.page.getByLabel("The link").inputValue());
      await tab.close();

      const other = await visit(browser, link.hash, size);
      await other.atTurn(1);
      assert.equal(String(await other.saved("The cells and their genes")), cells);
      await other.press("Restart");
      await other.alive(10);
      await other.press("Inert cells");
      await other.press("Restart with an empty board");
      await other.alive(0);
      await other.tap();
      await other.page.locator(".keys").getByText("inert").waitFor();
      await other.close();
    });

    test("the set-up points at a wrong field with the program's message, and then starts", async () => {
      const tab = await visit(browser, "#preset=1&turn=0", size);
      const fill = (label, value) => tab.page.getByLabel(label, { exact: true }).fill(value);
      await tab.press("Set up");
      await tab.page.getByLabel("Cells at the start").selectOption("count");
      const values = { "N, rows": "20", "M, columns": "30", "L, planes": "1", "How many": "601", "Turn limit": "2" };
      for (const [label, value] of Object.entries(values)) await fill(label, value);
      await tab.press("Start this game");
      await tab.page.getByRole("alert").getByText(/600/).waitFor();
      assert.equal(await tab.page.locator("[aria-invalid=true]").getAttribute("name"), "count");
      await fill("How many", "200");
      await tab.press("Start this game");
      await tab.sees("Turn 2 is the turn limit.");
      await tab.press("Restart");
      await tab.alive(200);
      await tab.close();
    });
  });
}

test("keys alone draw a blinker, play it and ask about it", async () => {
  const tab = await visit(browser, "#size=9x9&turn=0");
  const keys = async (...names) => {
    for (const name of names) await tab.page.keyboard.press(name);
  };
  const tabTo = async (label) => {
    const focused = () => tab.page.evaluate(() => document.activeElement.getAttribute("aria-label") ?? "");
    for (let presses = 0; !(await focused()).startsWith(label); ++presses) {
      assert.ok(presses < 60, `Tab never reaches ${label}`);
      await keys("Tab");
    }
  };
  await tabTo("Draw");
  await keys("Enter");
  await tabTo("The board.");
  await keys("Enter", "Enter", "ArrowRight", "Enter", "ArrowRight", "Enter");
  await tab.alive(3);
  await tabTo("Ask why");
  await keys("Space");
  await tab.page
    .locator(".why")
    .getByText(/loneliness/)
    .waitFor();
  await keys(".");
  await tab.atTurn(1);
  await tab.figure("Births").getByText("2").waitFor();
  for (const panel of ["This game", "More games", "Set up", "Files"]) {
    await tab.press(panel);
    const tree = await tab.page.locator("body").ariaSnapshot();
    assert.doesNotMatch(tree, /- (button|slider|textbox|combobox|checkbox|img)(?! ")/, "a control has no name");
  }
  await tab.close();
});

test("it follows the browser's language, colours and wish for less motion", async () => {
  const options = { ...sizes.phone, locale: "es-AR", colorScheme: "light", reducedMotion: "reduce" };
  const tab = await visit(browser, "#preset=2", options);
  await tab.page.getByRole("heading", { name: "Acuarela" }).waitFor();
  await tab.button("Ejecutar").waitFor();
  const theme = () => tab.page.locator("html").getAttribute("data-theme");
  assert.equal(await theme(), "light");
  await changesBoard(tab, () => tab.press("Tema oscuro"));
  assert.equal(await theme(), "dark");
  await tab.press("English");
  await tab.page.getByRole("heading", { name: "Watercolour" }).waitFor();
  await tab.atTurn(0);
  await tab.close();
});
