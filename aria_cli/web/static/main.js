// Starts the page: the tabs, and which view the address's fragment asks for.

import { changed, get, onChange } from "./api.js";
import { iconButton } from "./controls.js";
import { fill, focusOn, h, set } from "./dom.js";
import { icon } from "./icons.js";
import { mapView } from "./map/view.js";
import { toggleTheme } from "./options.js";
import { searchBox } from "./search.js";
import { clearToasts } from "./toast.js";
import { agendaView } from "./views/agenda.js";
import { claimsView } from "./views/claims.js";
import { importView } from "./views/import.js";
import { journalView } from "./views/journal.js";
import { maintenanceView } from "./views/maintenance.js";
import { reviewView } from "./views/review.js";
import { number } from "./words.js";

// A view is an `element`, and `show(id)`, which brings it up to date. `refresh` does so after a change.
const VIEWS = {
  map: { title: "Map", symbol: "map", ...mapView() },
  you: { title: "About you", symbol: "claims", ...claimsView() },
  agenda: { title: "Agenda", symbol: "rollups", ...agendaView() },
  review: { title: "Review", symbol: "review", ...reviewView() },
  journal: { title: "Journal", symbol: "journal", ...journalView() },
  import: { title: "Import", symbol: "import", ...importView() },
  maintenance: { title: "Maintenance", symbol: "moon", ...maintenanceView() },
};
const FORMER_NAMES = new Map([["upkeep", "maintenance"]]);

const main = document.getElementById("view");
const waiting = h("span.waiting");
let version = null;

function route() {
  const [, given, id] = location.hash.match(/^#?([^/]*)\/?(.*)/);
  const name = FORMER_NAMES.get(given) ?? given;
  const view = Object.hasOwn(VIEWS, name) ? VIEWS[name] : VIEWS.map;
  return { view, id: new URLSearchParams(`id=${id}`).get("id") };
}

function navigate() {
  const { view, id } = route();
  for (const other of Object.values(VIEWS)) set(other.tab, { "aria-current": other === view && "page" });
  document.title = `${view.title} · aria`;
  if (main.firstChild !== view.element) fill(main, view.element).scrollTo(0, 0);
  return view.show(id);
}

/** Follow a link. If the link is gone or hidden by then, the keyboard goes to the heading of what it led to. */
async function followLink() {
  await navigate();
  const focused = document.activeElement;
  if (focused !== document.body && focused.checkVisibility()) return;
  focusOn([...main.querySelectorAll("h1")].findLast((heading) => heading.checkVisibility()), { preventScroll: true });
}

/** Update the tab's count, and say whether the store has changed. A failure is left to the views to report. */
async function check() {
  const state = await get("state").catch(() => null);
  if (!state) return false;
  fill(waiting, state.waiting && number(state.waiting));
  const before = version;
  version = state.version;
  return before !== null && before !== version;
}

for (const [name, view] of Object.entries(VIEWS)) {
  view.tab = h("a", { href: `#${name}` }, icon(view.symbol), view.title, name === "review" && waiting);
  document.getElementById("tabs").append(view.tab);
}
document.getElementById("top").append(searchBox(), iconButton("theme", "Switch between light and dark", toggleTheme));

window.addEventListener("hashchange", followLink);
// Coming back from the terminal shows what was remembered or forgotten there.
window.addEventListener("focus", async () => {
  if (!(await check())) return;
  clearToasts();
  changed();
});
onChange(() => {
  const { view, id } = route();
  // What was just forgotten must not flash up when another view is opened.
  for (const other of Object.values(VIEWS)) {
    if (other !== view) other.element.querySelectorAll(".loads").forEach((part) => fill(part));
  }
  (view.refresh ?? view.show)(id);
  check();
});
navigate();
check();
