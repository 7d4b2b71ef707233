// The packaged page in Chromium. `./run test-web` runs this, and leaves screenshots beside the zip.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { after, test } from "node:test";
import { camera, enterLevel, frames, message, press, startGame, stored, untilMoved, untilPlaying } from "./player.js";
import { openSite, screenshot } from "./site.js";

const LEVELS = new URL("../../data/levels/", import.meta.url);
const site = await openSite();
after(() => site.close());

test("the title needs at most 15 MB, of which 10 are code, and only one level", async (t) => {
  site.sent.clear();
  const { page } = await site.visit(t);
  await page.getByRole("button", { name: "Play" }).waitFor();
  await screenshot(page, "start");
  await startGame(page);
  // What goes on downloading behind the title is counted too.
  for (let count; count !== site.sent.size; await frames(page, 10)) count = site.sent.size;
  const megabytes = (pattern) => [...site.sent].reduce((sum, [file, bytes]) => sum + pattern.test(file) * bytes, 0) / 1e6;
  const [code, all] = [/code\.bin|\.js$/, /./].map(megabytes);
  t.diagnostic(`${code.toFixed(2)} MB of code, and ${all.toFixed(2)} MB in all`);
  assert.ok(code <= 10 && all <= 15);
  assert.equal([...site.sent.keys()].filter((file) => /levels.*\.rgs/.test(file)).length, 1);
});

test("a player walks, looks and jumps, and a setting and progress outlive a reload", async (t) => {
  const { page, errors } = await site.visit(t);
  await startGame(page);
  await screenshot(page, "first-start");
  await enterLevel(page);
  await screenshot(page, "spawn");

  const spawn = await camera(page);
  await page.keyboard.down("Space");
  await untilMoved(page, spawn.position, spawn.up, 0.7);
  await page.keyboard.up("Space");
  await page.keyboard.down("w");
  await untilMoved(page, spawn.position, spawn.forward, 3);
  await page.keyboard.up("w");
  await frames(page, 10);
  const walked = await camera(page);
  await page.mouse.move(600, 180, { steps: 8 });
  await frames(page);
  const { forward } = await camera(page);
  assert.ok(forward.reduce((sum, part, axis) => sum + part * walked.forward[axis], 0) < 0.99, "the view has turned");
  await screenshot(page, "walked");

  // This is what a browser does at Esc.
  await page.evaluate(() => document.exitPointerLock());
  await untilPlaying(page, false);
  await screenshot(page, "paused");
  await press(page, "ArrowDown", "ArrowDown", "Enter", "ArrowDown", "ArrowRight");
  await screenshot(page, "settings");
  assert.match(await stored(page, "settings.toml"), /field_of_view = 101/);
  await press(page, "Escape", "ArrowDown", "ArrowDown", "Enter");
  await page.waitForFunction(() => localStorage.getItem("planetwalk/progress.toml")?.includes("skipped"));
  const progress = await stored(page, "progress.toml");

  await page.reload();
  await startGame(page);
  await screenshot(page, "title");
  // The game has read the setting if the next step starts from it.
  await press(page, "ArrowDown", "ArrowDown", "Enter", "ArrowDown", "ArrowRight");
  assert.match(await stored(page, "settings.toml"), /field_of_view = 102/);
  assert.equal(await stored(page, "progress.toml"), progress);
  await press(page, "Escape", "ArrowUp", "Enter");
  await frames(page, 10);
  await screenshot(page, "levels");
  assert.deepEqual(errors, []);
});

test("the picture follows the window and full screen, a pad walks, and a hidden tab pauses", async (t) => {
  const addPad = () => {
    const buttons = Array.from({ length: 17 }, () => ({ pressed: false, touched: false, value: 0 }));
    const fields = { id: "Test pad", index: 0, connected: true, mapping: "standard", axes: [0, 0, 0, 0], buttons };
    globalThis.pad = fields;
    navigator.getGamepads = () => [{ ...fields, axes: [...fields.axes] }];
  };
  const { page, errors } = await site.visit(t, { prepare: (page) => page.addInitScript(addPad) });
  await startGame(page);
  await page.setViewportSize({ width: 800, height: 400 });
  await page.waitForFunction(() => document.querySelector("canvas").width === 800);
  await enterLevel(page);
  await screenshot(page, "resized");

  const spawn = await camera(page);
  // A pad is heard once one of its buttons has been pressed.
  await page.evaluate(() => ([pad.buttons[0].pressed, pad.axes[1]] = [true, -1]));
  await untilMoved(page, spawn.position, spawn.forward, 2);
  await page.evaluate(() => (pad.axes[1] = 0));

  await page.evaluate(() => {
    Object.defineProperty(document, "hidden", { value: true, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
    delete document.hidden;
  });
  await untilPlaying(page, false);

  await press(page, "F11");
  await page.waitForFunction(() => document.fullscreenElement);
  await frames(page);
  await page.evaluate(() => document.exitFullscreen());
  await page.waitForFunction(() => !localStorage.getItem("planetwalk/settings.toml").includes("full_screen = true"));
  await frames(page);
  assert.deepEqual(errors, []);
});

for (const [name, breakStorage, reason] of [
  ["refused", () => Object.defineProperty(window, "localStorage", { get: () => atob("!") }), /refuses storage/],
  ["full", () => {
    for (let key = 0, size = 1 << 22; size >= 1; ) {
      try {
        localStorage.setItem(key++, "x".repeat(size));
      } catch {
        size /= 2;
      }
    }
  }, /storage is full/],
]) {
  test(`when storage is ${name}, the game says so and plays on`, async (t) => {
    const lines = [];
    const prepare = (page) => page.on("console", (it) => lines.push(it.text())).addInitScript(breakStorage);
    const { page, errors } = await site.visit(t, { prepare });
    await startGame(page);
    await screenshot(page, `storage-${name}`);
    await enterLevel(page);
    assert.match(lines.join("\n"), reason);
    assert.deepEqual(errors, []);
  });
}

test("a browser with no WebGL 2 is told so", async (t) => {
  const prepare = (page) => page.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
  const { page } = await site.visit(t, { prepare });
  assert.match(await message(page), /needs WebGL 2/);
  await screenshot(page, "no-webgl");
});

test("a failed download can be tried again, and a lost context is explained", async (t) => {
  const prepare = (page) => page.route("**/code.bin", (route) => route.abort(), { times: 1 });
  const { page } = await site.visit(t, { prepare });
  assert.match(await message(page), /could not be downloaded/);
  await page.route("**/levels/*.rgs.bin", (route) => route.fulfill({ body: "an error page" }), { times: 1 });
  await page.getByRole("button", { name: "Try again" }).click();
  const started = startGame(page);
  assert.match(await message(page), /could not be downloaded/);
  await screenshot(page, "failed-download");
  await page.getByRole("button", { name: "Try again" }).click();
  await started;

  const lose = () => document.querySelector("canvas").getContext("webgl2").getExtension("WEBGL_lose_context").loseContext();
  await page.evaluate(lose);
  assert.match(await message(page), /graphics card/);
});

for (const file of readdirSync(LEVELS).filter((file) => file.endsWith(".replay"))) {
  const level = file.replace(".replay", "");
  test(`the par run of ${level} gives the hash that it does on the desktop`, async (t) => {
    const [, hash] = readFileSync(new URL(file, LEVELS), "utf8").match(/state:"(\w+)"/);
    const { page, errors } = await site.visit(t, { query: `?check=${level}` });
    assert.match(await message(page), new RegExp(`^finished in .* state ${hash}$`));
    assert.deepEqual(errors, []);
  });
}
