// What a player does in the page, by real events, and what can be seen of it.

/** Waits for this many frames, since the game reads some input only between two of them. */
export function frames(page, count = 3) {
  return page.evaluate(async (count) => {
    while (count-- > 0) await new Promise(requestAnimationFrame);
  }, count);
}

export async function press(page, ...keys) {
  for (const key of keys) {
    await page.keyboard.press(key);
    await frames(page);
  }
}

/** Clicks Play, and waits until a level is behind the first screen. */
export async function startGame(page) {
  await page.getByRole("button", { name: "Play" }).click();
  await page.evaluate(async () => {
    const script = document.querySelector("script[src]").src;
    globalThis.view = (await import(new URL("planetwalk.js", script))).view;
  });
  await page.waitForFunction(() => view().length > 0);
  await frames(page);
}

/** From the first start's comfort choices, goes through the title into the first level. */
export async function enterLevel(page) {
  await press(page, "Enter", "Enter");
  await untilPlaying(page, true);
  await frames(page);
}

/** The game has the pointer just while it is being played. */
export function untilPlaying(page, isPlaying) {
  return page.waitForFunction((isPlaying) => {
    const isHidden = document.querySelector("canvas").style.cursor === "none";
    return isHidden === isPlaying && Boolean(document.pointerLockElement) === isPlaying;
  }, isPlaying);
}

/** The camera's place and axes. */
export async function camera(page) {
  const numbers = await page.evaluate(() => [...view()]);
  return { position: numbers.slice(0, 3), forward: numbers.slice(3, 6), up: numbers.slice(6) };
}

/** Waits until the camera has gone this many metres from a place, along a direction. */
export function untilMoved(page, from, direction, metres) {
  const hasMoved = ([from, direction, metres]) =>
    direction.reduce((sum, part, axis) => sum + part * (view()[axis] - from[axis]), 0) > metres;
  return page.waitForFunction(hasMoved, [from, direction, metres]);
}

export function stored(page, file) {
  return page.evaluate((file) => localStorage.getItem(`planetwalk/${file}`), file);
}

/** The sentence that the page shows over the game, once it shows one. */
export function message(page) {
  return page.locator("dialog[open] p").textContent();
}
