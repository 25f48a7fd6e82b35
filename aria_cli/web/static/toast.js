// Short messages at the foot of the page.

import { h } from "./dom.js";

const SHOWN_MS = { note: 4000, failure: 9000 };
const READING_MS_PER_LETTER = 80;

export function toast(text, kind = "note") {
  const stack = document.getElementById("toasts");
  const message = h(`p.toast.${kind}`, { onclick: () => message.remove() }, text);
  [...stack.children].find((other) => other.textContent === text)?.remove();
  stack.append(message);
  // Showing it anew lifts it above a dialog or the fullscreen map.
  stack.hidePopover();
  stack.showPopover();
  setTimeout(() => message.remove(), Math.max(SHOWN_MS[kind], text.length * READING_MS_PER_LETTER));
}

export const toastError = (error) => toast(`${error.message} ${error.remedy ?? ""}`.trim(), "failure");
