// What the page says over the game.

const dialog = document.querySelector("dialog");
const notice = document.querySelector("#notice");
const NOTICE_MILLISECONDS = 5000;
let noticeTimer;
let hasStopped = false;

// Esc must not close a message that the game cannot go on without.
dialog.addEventListener("keydown", (event) => event.key === "Escape" && event.preventDefault());

/** Shows a sentence and a button. Resolves when the button is pressed. */
export function ask(sentence, label) {
  if (hasStopped) return new Promise(() => {});
  const button = dialog.querySelector("button");
  dialog.querySelector("p").textContent = sentence;
  button.textContent = label;
  document.exitPointerLock?.();
  if (!dialog.open) dialog.showModal();
  return new Promise((resolve) => {
    const close = () => {
      dialog.close();
      resolve();
    };
    button.addEventListener("click", close, { once: true });
  });
}

/** Says why the game cannot go on. Only the first reason is shown. */
export function stop(sentence) {
  ask(sentence, "Reload").then(() => location.reload());
  hasStopped = true;
}

/** Shows a line for a few seconds. */
export function notify(sentence) {
  notice.textContent = sentence;
  notice.togglePopover?.(true);
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(hideNotice, NOTICE_MILLISECONDS);
}

export function hideNotice() {
  notice.togglePopover?.(false);
}
