// The search box. It finds what `aria recall` finds; choosing a hit shows it on the map.

import { onChange, post } from "./api.js";
import { empty, load } from "./controls.js";
import { fill, h, isTyping } from "./dom.js";
import { icon } from "./icons.js";
import { nodeRow } from "./links.js";
import { capital, day, joined } from "./words.js";

const PAUSE_MS = 220;
const FAMILIES = { claim: "claims", message: "conversations", chunk: "documents", rollup: "rollups" };

export function searchBox() {
  let pause;
  const results = h("div.results", { hidden: true, tabindex: -1, "aria-live": "polite", onclick: choose });
  const field = h("input.field", {
    type: "search",
    placeholder: "Search your memory",
    "aria-label": "Search your memory",
    autocomplete: "off",
    onclick: search,
    oninput() {
      clearTimeout(pause);
      pause = setTimeout(search, PAUSE_MS);
    },
  });
  const box = h("div.search", { role: "search", onkeydown }, icon("search"), field, results);

  function close() {
    clearTimeout(pause);
    results.hidden = true;
  }

  function choose(event) {
    const link = event.target.closest("a");
    if (!link) return;
    close();
    if (link.href === location.href) window.dispatchEvent(new HashChangeEvent("hashchange"));
  }

  function search() {
    close();
    const query = field.value.trim();
    if (!query) return;
    results.hidden = false;
    load(results, async () => {
      const hits = await post("search", { query });
      return hits.length ? h("ul", hits.map(hitRow)) : empty("search", "Nothing related", "aria knows nothing that bears on these words.");
    });
  }

  function onkeydown(event) {
    const stops = [field, ...(results.hidden ? [] : results.querySelectorAll("a"))];
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) stops.at((stops.indexOf(event.target) + step) % stops.length).focus();
    else if (event.key === "Enter" && event.target === field && !event.isComposing) search();
    else if (event.key === "Escape" && !results.hidden) {
      close();
      field.focus();
    } else return;
    event.preventDefault();
    event.stopPropagation();
  }

  for (const type of ["pointerdown", "focusin"]) document.addEventListener(type, (event) => box.contains(event.target) || close());
  document.addEventListener("keydown", (event) => {
    if (event.key !== "/" || isTyping(event)) return;
    event.preventDefault();
    field.select();
    field.focus();
  });
  onChange(() => (fill(results).hidden = true));
  return box;
}

function hitRow(hit) {
  const status = hit.status === "active" ? null : hit.status;
  const node = { id: hit.id, family: FAMILIES[hit.kind], label: hit.snippet.map((piece, at) => (at % 2 ? h("mark", piece) : piece)), status };
  return nodeRow(node, joined(hit.kind === "chunk" ? hit.citation : joined(capital(hit.kind), day(hit.time)), status));
}
