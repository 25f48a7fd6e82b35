// The agenda: tasks and appointments, day by day.

import { changed, get, post } from "../api.js";
import { badge, button, empty, entryForm, iconButton, load, whileBusy } from "../controls.js";
import { ask } from "../dialog.js";
import { h } from "../dom.js";
import { forget } from "../forget.js";
import { announce } from "../undo.js";
import { counted, day, joined, moment, shorten } from "../words.js";
import { page } from "./page.js";

const SPANS = { Week: 7, Month: 31, Year: 366 };
const HEADING = new Intl.DateTimeFormat(undefined, { weekday: "long", day: "numeric", month: "long" });

const timeOf = (due) => due?.slice(11, 16);
const written = (due) => (timeOf(due) ? moment(due) : day(due));
const dueInWords = ({ due, repeats }) => (due ? `${repeats ? "next " : ""}due ${written(due)}` : "with no date");

export function agendaView() {
  const list = h("div.stack.agenda");
  let days = SPANS.Week;

  const chips = () =>
    h(
      "div.actions",
      Object.entries(SPANS).map(([name, count]) =>
        h("button.chip", { type: "button", "data-key": name, "aria-pressed": String(count === days), onclick: () => draw((days = count)) }, name),
      ),
    );

  const draw = () =>
    load(list, async () => {
      const { today, entries, unreminded } = await get("agenda", { days });
      const groups = Map.groupBy(entries, (entry) => heading(entry, today));
      return [
        chips(),
        [...groups].map(([name, group]) => h("section", h("h3", name), h("ul.card.rows", group.map(row)))),
        !entries.length && empty("check", "Nothing is on", "Add a task above, or tell aria about an appointment."),
        unreminded && h("p.aside", "This page does not remind you. To be reminded, run ", h("code", "aria remind --setup"), "."),
      ];
    });

  const form = entryForm({ label: "A task to add", placeholder: "Call the bank tomorrow at 10", verb: "Add task", act: add });
  return { element: page("Agenda", "What there is to do, and what is coming up.", form, list), show: draw };
}

function heading({ due, overdue, later }, today) {
  if (overdue) return "Overdue";
  if (!due) return "No date";
  if (later) return "Later";
  const date = due.slice(0, 10);
  if (date <= today) return "Today";
  return joined(HEADING.format(new Date(`${date}T12:00`)), date.slice(0, 4) !== today.slice(0, 4) && date.slice(0, 4));
}

function row(entry) {
  const { id, title, kind, due, until, repeats, overdue, tickable, later } = entry;
  const own = id.startsWith("clm_"); // the others mirror an imported calendar
  const sameDay = until?.slice(0, 10) === due?.slice(0, 10);
  const remarks = joined(
    overdue ? `since ${day(due)}` : later && due && day(due),
    until && `until ${(sameDay && timeOf(until)) || written(until)}`,
    repeats && "repeats",
  );
  const remove = iconButton("remove", "Remove", () => whileBusy(remove, () => forget({ id }, repeats && "Every occurrence goes with it.")));
  return h(
    "li.entry",
    { "data-key": id + due, "data-overdue": overdue },
    h("time", timeOf(due)),
    h("a.words", { href: own ? `#you/${id}` : `#map/${id}` }, h("span", { dir: "auto" }, title), remarks && h("small", remarks)),
    !tickable && ["task", "reminder"].includes(kind) && badge(kind),
    own &&
      h(
        "div.actions",
        repeats && button("Skip", () => skip(entry)),
        tickable && [button("Snooze", () => snooze(entry)), button("Done", () => complete(entry))],
        iconButton("edit", "Edit", () => edit(entry)),
        remove,
      ),
  );
}

/** The list is drawn anew after a refusal too, since that may mean that the row was out of date. */
const change = (name, body) => post(`agenda/${name}`, body).finally(changed);

async function add(text) {
  const outcome = await change("add", { text });
  const { entries, added } = outcome;
  const known = entries.length - added.length;
  if (entries.length > 1) announce(`Added ${counted(added.length, "task")}.${known > 0 ? ` aria already had ${known} more.` : ""}`, outcome);
  else announce(`${known > 0 ? "aria already has that" : "Added"}, ${dueInWords(entries[0])}.`, outcome);
}

async function complete({ id, due }) {
  const next = await change("done", { id, due });
  announce(next.status === "open" ? `Done for this time. It is ${dueInWords(next)}.` : "Done.", next);
}

async function skip({ id, due }) {
  const next = await change("skip", { id, due });
  announce(`Skipped ${written(due)}.${next.status === "open" ? "" : " That was its last time."}`, next);
}

function snooze({ id, title, due }) {
  const field = h("input.field", { required: true, autofocus: true, placeholder: "2h, tomorrow, fri 9am", "aria-label": "Until when" });
  ask({
    title: "Snooze until when?",
    content: [h("p.aside", { dir: "auto" }, shorten(title, 120)), field],
    verb: "Snooze",
    async act() {
      const snoozed = await change("snooze", { id, due, when: field.value });
      announce(`Snoozed until ${written(snoozed.due)}.`, snoozed);
    },
  });
}

function edit({ id, text, due, repeats }) {
  const words = h("input.field", { required: true, autofocus: true, dir: "auto", value: text });
  const when = h("input.field", { placeholder: "tomorrow, fri 9am, none" });
  const repeat = h("input.field", { placeholder: "daily, every other tuesday, none" });
  const untouched = words.value; // a field drops line breaks
  const now = due ? `It is due ${written(due)}${repeats ? " and repeats. A change is to every occurrence" : ""}.` : "It has no date.";
  ask({
    title: "Edit this entry",
    content: h(
      "div.form",
      h("label", h("b", "Words"), words),
      h("p.aside", `${now} What you leave empty stays as it is.`),
      h("label", h("b", "New time"), when),
      h("label", h("b", "New repeat"), repeat),
    ),
    verb: "Save",
    async act() {
      const body = { text: words.value === untouched ? undefined : words.value, when: when.value.trim(), repeat: repeat.value.trim() };
      if (!Object.values(body).some(Boolean)) return;
      const edited = await change("edit", { id, ...body });
      announce(`Changed, ${dueInWords(edited)}.`, edited);
    },
  });
}
