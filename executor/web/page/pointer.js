// Keeps the game's idea of the pointer and the focus true.
//
// The game asks for the pointer and takes it as granted. But a browser may refuse it, and takes it
// back at Esc without passing on the key.

import { hideNotice, notify } from "./messages.js";

export function watchPointer(canvas) {
  const isWanted = () => canvas.style.cursor === "none";
  const isLocked = () => document.pointerLockElement === canvas;
  // The game pauses when it loses the focus.
  const pause = () => {
    canvas.blur();
    canvas.focus();
  };

  // A refusal also rejects a promise, which the game would leave unhandled.
  const request = canvas.requestPointerLock;
  canvas.requestPointerLock = () => void request?.call(canvas)?.catch(() => {});
  document.addEventListener("pointerlockerror", () => notify("Click to look with the mouse."));
  canvas.addEventListener("pointerdown", () => isWanted() && !isLocked() && canvas.requestPointerLock());
  document.addEventListener("pointerlockchange", () => {
    if (isLocked()) hideNotice();
    else if (isWanted()) pause();
  });
  document.addEventListener("visibilitychange", () => document.hidden && pause());
}
