// Buttons, and the busy, empty and error states that every view shares.

import { fill, focusOn, h, set } from "./dom.js";
import { icon } from "./icons.js";
import { toastError } from "./toast.js";

const DOUBLE_CLICK_MS = 600;
let release;

/**
 * Keep the pointer off all buttons for a moment. A press often puts another button in the same spot (the next
 * proposal's, a dialog's), and the second half of a double click must not land on that one.
 */
function holdButtons() {
  set(document.body, { "data-just-pressed": true });
  clearTimeout(release);
  release = setTimeout(() => set(document.body, { "data-just-pressed": false }), DOUBLE_CLICK_MS);
}

document.addEventListener("click", ({ target }) => target.closest(".button") && holdButtons(), { capture: true });

/** Run an action while its control shows that it is busy. A failure is reported, not thrown. */
export async function whileBusy(control, action) {
  if (control.ariaBusy) return;
  control.ariaBusy = "true";
  try {
    await action();
  } catch (error) {
    toastError(error);
  } finally {
    control.ariaBusy = null;
  }
}

/** `style` is "primary", "danger" or "quiet". */
export function button(label, action, style = "plain") {
  const element = h(`button.button.${style}`, { type: "button", onclick: () => whileBusy(element, action) }, label);
  return element;
}

export const iconButton = (name, label, onclick) =>
  h("button.icon-button", { type: "button", title: label, "aria-label": label, onclick }, icon(name));

/** A field whose words go to `act`. It is free for the next entry at once, and entries are sent in order. */
export function entryForm({ label, placeholder, verb, act }) {
  const field = h("input.field", { required: true, dir: "auto", placeholder, "aria-label": label });
  const submit = h("button.button.primary", verb);
  const refused = h("div.refused");
  let queue = Promise.resolve();

  function keep(text) {
    if (!field.value) return (field.value = text);
    refused.append(h("p.problem", { dir: "auto" }, `Not saved: ${text}`));
  }

  function onsubmit(event) {
    event.preventDefault();
    const text = field.value;
    field.value = "";
    fill(refused);
    const send = () => act(text).catch((error) => (keep(text), Promise.reject(error)));
    queue = queue.then(() => whileBusy(submit, send));
  }
  return h("div", h("form.inline", { onsubmit }, field, submit), refused);
}

export const badge = (text, tone = "neutral") => h(`span.badge.${tone}`, text);

export const empty = (name, title, ...advice) => h("div.empty", icon(name), h("h2", title), h("p", advice));

export const failure = (error, retry) =>
  h("div.empty.failed", { role: "alert" }, icon("warning"), h("h2", error.message), h("p", error.remedy), button("Try again", retry));

const latest = new WeakMap();

/** Fill an element with what `render` resolves to. Of overlapping calls, the last one wins. */
export async function load(element, render) {
  const call = Symbol();
  latest.set(element, call);
  element.classList.add("loads");
  element.ariaBusy = "true";
  const content = await render().catch((error) => failure(error, () => load(element, render)));
  if (latest.get(element) !== call) return;
  redraw(element, content);
  element.ariaBusy = null;
}

/** Replace an element's content. The keyboard stays on the entry with the same `data-key`, or goes to the next. */
export function redraw(element, content) {
  const entries = () => [...element.querySelectorAll("[data-key]")];
  const hadFocus = element.contains(document.activeElement);
  const before = entries();
  const at = before.findIndex((entry) => entry.contains(document.activeElement));
  fill(element, content);
  if (!hadFocus) return;
  const after = at < 0 ? [] : entries();
  const entry = after.find(({ dataset }) => dataset.key === before[at].dataset.key) ?? after[at] ?? after.at(-1);
  // Never a button within the entry: a key that is held down would press it.
  if (entry?.matches("button")) entry.focus();
  else focusOn(entry ?? element, { preventScroll: !entry });
}

const PAGE = 60;

/** A list that draws a page of rows at a time. */
export function paged(selector, values, row) {
  const list = h(selector);
  const more = button("Show more", () => extend().querySelector("a, button")?.focus());
  function extend() {
    const rows = values.slice(list.children.length, list.children.length + PAGE).map(row);
    list.append(...rows);
    more.hidden = list.children.length >= values.length;
    return rows[0];
  }
  extend();
  return [list, more];
}
