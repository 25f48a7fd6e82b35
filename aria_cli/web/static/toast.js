// Short messages at the foot of the page.

import { h } from "./dom.js";

const SHOWN_MS = { note: 4000, failure: 9000, undoable: 30000 };
const READING_MS_PER_LETTER = 80;

const stack = document.getElementById("toasts");

export function toast(text, kind = "note", ...controls) {
  const lines = [text].flat().filter(Boolean);
  const words = h("span.words", { dir: "auto" }, lines.map((line) => h("span", line, " ")));
  const message = h(`div.toast.${kind}`, { onclick: () => controls.length || message.remove() }, words, controls);
  [...stack.children].find((other) => other.textContent === message.textContent)?.remove();
  stack.append(message);
  // Showing it anew lifts it above a dialog or the fullscreen map.
  stack.hidePopover();
  stack.showPopover();
  expire(message, kind);
  return message;
}

/** Let a message go once it has been read, but not while the pointer or the keyboard is on it. */
export function expire(message, kind = "note") {
  const leave = () => (message.matches(":hover, :focus-within") ? expire(message) : message.remove());
  setTimeout(leave, Math.max(SHOWN_MS[kind], message.textContent.length * READING_MS_PER_LETTER));
}

/** A message may quote what has just been forgotten. */
export const clearToasts = () => stack.replaceChildren();

export const toastError = (error) => toast(`${error.message} ${error.remedy ?? ""}`.trim(), "failure");
