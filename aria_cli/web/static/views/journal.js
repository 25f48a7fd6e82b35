// The journal: what aria did with its tools.

import { changed, get, post } from "../api.js";
import { badge, button, empty, load, paged } from "../controls.js";
import { h } from "../dom.js";
import { deleteButton } from "../forget.js";
import { joined, moment } from "../words.js";
import { page } from "./page.js";

export function journalView() {
  const list = h("div.cards", { "data-family": "journal" });
  const show = () =>
    load(list, async () => {
      const entries = await get("journal");
      if (entries.length) return paged("ul.cards", entries, card);
      return empty("journal", "No entries yet", "aria writes one whenever it uses a tool, as in ", h("code", "aria agent"), ".");
    });
  return { element: page("Journal", "What aria did with its tools. Entries expire unless you keep them.", list), show };
}

function card({ id, time, goal, tools, outcome, kept }) {
  const keep = () => post("journal/keep", { id, kept: !kept }).then(changed);
  return h(
    "li.card",
    { "data-key": id },
    h("p.eyebrow", moment(time), kept && badge("kept", "good")),
    h("h2", { dir: "auto" }, goal),
    h("p.aside", joined(tools.join(", "), outcome)),
    h("div.actions", button(kept ? "Let it expire" : "Keep", keep), deleteButton({ id })),
  );
}
