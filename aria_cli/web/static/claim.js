// One claim in full: its standing, the words it came from, its history, and what can be done with it.

import { changed, get, post } from "./api.js";
import { badge, button, whileBusy } from "./controls.js";
import { ask } from "./dialog.js";
import { h } from "./dom.js";
import { deleteButton } from "./forget.js";
import { onMap } from "./links.js";
import { announce } from "./undo.js";
import { capital, counted, day, joined, moment } from "./words.js";

const TONES = { active: "good", suspended: "wary", paused: "wary", future: "accent" };
const AUTHORITIES = {
  inferred: "Inferred from what you said",
  repeated: "You said it more than once",
  explicit: "You told aria",
  correction: "You corrected it",
};
const LEVELS = {
  ordinary: "Models and tools may be given it.",
  private: "It goes out only where it bears on a question.",
  secret: "It goes out only for a question that asks for it.",
  unread: "It is held back until aria has read it.",
};
const DONE = {
  suspend: "Suspended. aria will not use it until you reactivate it.",
  reactivate: "Reactivated.",
  pause: "Paused.",
  resume: "Resumed.",
  complete: "Completed.",
  reopen: "Reopened.",
};

export const statusBadge = (status) => badge(status === "active" ? "in effect" : status, TONES[status]);

export const levelBadge = (level) => ["private", "secret"].includes(level) && badge(level, "wary");

export const doubtBadge = (claim) => claim.doubted_by && badge("may be out of date", "wary");

function scheduled(schedule) {
  if (!schedule?.due || schedule.kind === "state") return "";
  const { due, until, repeats } = schedule;
  const when = (iso) => (iso.includes("T") ? moment(iso) : day(iso));
  return joined(`${repeats ? "repeats from" : "due"} ${when(due)}`, until && `until ${when(until)}`);
}

export const validity = (claim) =>
  scheduled(claim.schedule) || joined(claim.valid_from && `from ${day(claim.valid_from)}`, claim.valid_until && `until ${day(claim.valid_until)}`);

/** The news of a saved claim. What else it did is in its notices. */
export function savedMessage({ known, reactivated, also, added }) {
  if (also.length) return `Saved ${counted(added.length, "task")}.${added.length > also.length ? "" : " aria knew the rest already."}`;
  return reactivated ? "You had suspended that. It is now reactivated." : known ? "aria knew that already." : "Saved.";
}

function stepMessage(step, { status }) {
  const stillOut = ["reactivate", "resume", "reopen"].includes(step) && status !== "active";
  return stillOut ? `${DONE[step]} It is not in effect, since its status is “${status}”.` : DONE[step];
}

/** The address of another claim in the view that is showing. */
const beside = (id) => `${location.hash.split("/")[0]}/${id}`;

export async function claimDetails(id) {
  const { claim, level, history, steps, correctable, quote } = await get("claim", { id });
  const step = (name) =>
    button(capital(name), async () => {
      const outcome = await post("claim/step", { id, step: name });
      announce(stepMessage(name, outcome), outcome);
      changed();
    });
  const facts = {
    Basis: AUTHORITIES[claim.authority],
    Importance: capital(claim.importance),
    Privacy: levelChoice(id, level),
    Scope: claim.scope !== "global" && claim.scope.replace(":", " "),
    Valid: validity(claim),
    Doubt: claim.doubted_by && h("a", { href: beside(claim.doubted_by) }, "Something you said later may have changed this"),
    [claim.type === "event" ? "Happened" : "Date"]: claim.day && day(claim.day),
    Used: claim.uses ? joined(counted(claim.uses, "time"), claim.last_used && `last on ${day(claim.last_used)}`) : "Not yet",
    Feedback: claim.good || claim.wrong ? `${claim.good} good, ${claim.wrong} wrong` : "None yet",
  };
  return [
    h("header", h("p.eyebrow", claim.type, statusBadge(claim.status), doubtBadge(claim), levelBadge(level)), h("h1", { dir: "auto" }, claim.text)),
    h("div.actions", correctable && button("Correct", () => correct(claim), "primary"), steps.map(step), deleteButton({ id })),
    h("dl.facts", Object.entries(facts).map(([name, value]) => value && [h("dt", name), h("dd", value)])),
    quote && h("section", h("h3", "Your words"), quotation(quote, claim.source, `${moment(claim.time)} · `)),
    h("section", h("h3", "History"), timeline(claim, history)),
  ];
}

function levelChoice(id, level) {
  const names = [...new Set([level, "ordinary", "private", "secret"])];
  const options = [...names.map((name) => h("option", { value: name }, capital(name))), h("option", { value: "auto" }, "Let aria decide")];
  const choice = h("select.field", { "aria-label": "Privacy", "data-key": "level", onchange: () => whileBusy(choice, choose) }, options);
  async function choose() {
    const outcome = await post("claim/level", { id, level: choice.value }).finally(changed);
    announce(LEVELS[outcome.level], outcome);
  }
  return [choice, h("small", LEVELS[level])];
}

/** The user's words within their message, with a link to it. */
export const quotation = ({ before, words, after }, messageId, caption) =>
  h(
    "figure.quote",
    h("blockquote", { dir: "auto" }, before, words && h("mark", words), after),
    h("figcaption", h("small", caption, h("a", { href: onMap(messageId) }, "See the message"))),
  );

function timeline(claim, events) {
  // A new version's first event already says that the old one was replaced.
  const isImplied = ({ event, time }) => events.some((other) => event === `replaced by ${other.claim}` && other.time === time);
  const history = events.filter((event) => !isImplied(event));
  const entry = (event, index) => {
    const current = event.claim === claim.id;
    const firstOfVersion = history.findIndex((other) => other.claim === event.claim) === index;
    return h(
      "li",
      { "data-current": current },
      h("b", firstOfVersion && index ? "Changed to" : capital(event.event.replace(/ by \w+$/, ""))),
      h("small", moment(event.time)),
      (firstOfVersion || !current) && h(current ? "span.clamped" : "a.clamped", { href: !current && beside(event.claim), dir: "auto" }, event.text),
    );
  };
  return h("ol.timeline", history.map(entry));
}

function correct(claim) {
  const field = h("textarea.field", { required: true, dir: "auto", "aria-label": "What is true now", onkeydown }, claim.text);
  function onkeydown(event) {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    field.form.requestSubmit();
  }
  field.setSelectionRange(claim.text.length, claim.text.length);
  ask({
    title: "Correct this",
    content: [h("p.aside", "Say what is true. The old wording stays in the history."), field],
    verb: "Save correction",
    async act() {
      const corrected = await post("claim/correct", { id: claim.id, text: field.value });
      history.replaceState(null, "", beside(corrected.id));
      announce(corrected.undo ? "Corrected." : "Nothing was changed: the words are the same.", corrected);
      changed();
    },
  });
}
