// The agenda: tasks and appointments, day by day.

import { changed, get, post } from "../api.js";
import { badge, button, empty, load, whileBusy } from "../controls.js";
import { ask } from "../dialog.js";
import { fill, h } from "../dom.js";
import { toast } from "../toast.js";
import { day, joined, moment, shorten } from "../words.js";
import { page } from "./page.js";

const SPANS = { Week: 7, Month: 31, Year: 366 };
const HEADING = new Intl.DateTimeFormat(undefined, { weekday: "long", day: "numeric", month: "long" });

// Times are cut from the text: they are on aria's clock, which need not be the browser's.
const timeOf = (due) => due?.slice(11, 16);
const written = (due) => (timeOf(due) ? moment(due.slice(0, 16)) : day(due));

export function agendaView() {
  const list = h("div.stack.agenda");
  const lastDone = h("div.lately", { role: "status" });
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
        [...groups].map(([name, group]) => h("section", h("h3", name), h("ul.card.rows", group.map((entry) => row(entry, complete))))),
        !entries.length && empty("check", "Nothing is on", "Add a task above, or tell aria about an appointment."),
        unreminded && h("p.aside", "This page does not remind you. To be reminded, run ", h("code", "aria remind --setup"), "."),
      ];
    });

  // The entry's words are not kept here: it may be forgotten while this is showing.
  async function complete({ id, repeats }) {
    await post("claim/step", { id, step: "complete" });
    const undo = button("Undo", async () => {
      await post("claim/step", { id, step: "reopen" });
      fill(lastDone);
      changed();
    });
    fill(lastDone, h("span", repeats ? "Done for this time." : "Done."), undo);
    changed();
  }

  const element = page("Agenda", "What there is to do, and what is coming up.", addForm(), list, lastDone);
  return { element, show: () => (fill(lastDone), draw()), refresh: draw };
}

function heading({ due, overdue }, today) {
  if (overdue) return "Overdue";
  if (!due) return "No date";
  const date = due.slice(0, 10);
  if (date <= today) return "Today";
  return joined(HEADING.format(new Date(`${date}T12:00`)), date.slice(0, 4) !== today.slice(0, 4) && date.slice(0, 4));
}

function row(entry, complete) {
  const { id, title, due, until, repeats, overdue, tickable } = entry;
  const sameDay = until?.slice(0, 10) === due?.slice(0, 10);
  const remarks = joined(overdue && `since ${day(due)}`, until && `until ${(sameDay && timeOf(until)) || written(until)}`, repeats && "repeats");
  return h(
    "li.entry",
    { "data-key": id + due, "data-overdue": overdue },
    h("time", timeOf(due)),
    h("a.words", { href: id.startsWith("clm_") ? `#you/${id}` : `#map/${id}` }, h("span", { dir: "auto" }, title), remarks && h("small", remarks)),
    tickable && h("div.actions", button("Snooze", () => snooze(entry)), button("Done", () => complete(entry))),
    !tickable && entry.kind === "task" && badge("task"),
  );
}

function snooze({ id, title }) {
  const field = h("input.field", { required: true, autofocus: true, placeholder: "2h, tomorrow, fri 9am", "aria-label": "Until when" });
  ask({
    title: "Snooze until when?",
    content: [h("p.aside", { dir: "auto" }, shorten(title, 120)), field],
    verb: "Snooze",
    async act() {
      const { due } = await post("agenda/snooze", { id, when: field.value });
      toast(`Snoozed until ${written(due)}.`);
      changed();
    },
  });
}

function addForm() {
  const field = h("input.field", { required: true, dir: "auto", placeholder: "Call the bank tomorrow at 10", "aria-label": "A task to add" });
  const submit = h("button.button.primary", "Add task");
  function onsubmit(event) {
    event.preventDefault();
    whileBusy(submit, async () => {
      const added = await post("agenda/add", { text: field.value });
      const [{ due, repeats }] = added;
      field.value = "";
      if (added.length > 1) toast(`Added ${added.length} tasks.`);
      else toast(due ? `Added, ${repeats ? "first " : ""}due ${written(due)}.` : "Added, with no date.");
      changed();
    });
  }
  return h("form.inline", { onsubmit }, field, submit);
}
