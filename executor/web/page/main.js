// Downloads the game, and starts it at a click. `?check=LEVEL` plays that level's par run instead.

import { download } from "./download.js";
import { notify, stop } from "./messages.js";
import init, { start } from "./planetwalk.js";
import { watchPointer } from "./pointer.js";

const canvas = document.querySelector("canvas");
const startScreen = document.querySelector("#start");
const progress = startScreen.querySelector("progress");
const playButton = startScreen.querySelector("button");

// What the game calls. src/page.rs describes each.
globalThis.planetwalkPage = {
  download,
  showGame() {
    startScreen.hidden = true;
    canvas.focus();
  },
  showCrash(details) {
    console.error(details);
    stop(`Planetwalk has crashed. What it saved before is kept. (${details})`);
  },
  showRun: stop,
  waitForCard() {
    const gl = canvas.getContext("webgl2");
    const bound = gl.getParameter(gl.READ_FRAMEBUFFER_BINDING);
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, null);
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, bound);
  },
};

/** What this browser lacks, if anything. */
function missingFeature() {
  const gl = document.createElement("canvas").getContext("webgl2");
  if (!gl) return "WebGL 2";
  if (!gl.getExtension("EXT_color_buffer_float")) return "WebGL 2 with floating-point targets";
  return ["WebAssembly", "DecompressionStream"].find((name) => !globalThis[name]);
}

/** Downloads the code and the start file under one progress bar, and gives the start file. */
async function downloadGame() {
  const received = [0, 0];
  progress.max = document.querySelector("[data-bytes]").dataset.bytes;
  const counted = (address, index) =>
    download(address, (bytes) => {
      received[index] = bytes;
      progress.value = received[0] + received[1];
    });
  const [code, startFile] = await Promise.all(["code.bin", "start.bin"].map(counted));
  await init({ module_or_path: code });
  return startFile;
}

/** A browser plays no sound until the page has been clicked. */
async function waitForClick() {
  [progress.hidden, playButton.hidden] = [true, false];
  playButton.focus();
  await new Promise((resolve) => startScreen.addEventListener("click", resolve, { once: true }));
  [progress.hidden, playButton.hidden] = [false, true];
  progress.removeAttribute("value");
}

async function run() {
  const missing = missingFeature();
  if (missing) {
    return stop(
      `Planetwalk needs ${missing}, which this browser does not offer. ` +
        "Turn on its hardware acceleration, or try a newer browser.",
    );
  }
  canvas.addEventListener("webglcontextlost", () =>
    stop("The browser has taken the graphics card away from the game. What it saved before is kept."),
  );
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    notify("Level packs open only in the desktop game.");
  });
  document.querySelector("dialog").addEventListener("close", () => canvas.focus());
  watchPointer(canvas);

  const startFile = await downloadGame();
  const checkedLevel = new URLSearchParams(location.search).get("check");
  if (!checkedLevel) await waitForClick();
  await start(canvas, startFile, checkedLevel);
}

run().catch((error) => {
  console.error(error);
  stop(`Planetwalk could not start. (${error.message ?? error})`);
});
