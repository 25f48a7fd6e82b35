// "About you": the claims by type, with the chosen one in full beside them.

import { changed, get, post } from "../api.js";
import { claimDetails, doubtBadge, levelBadge, savedMessage, statusBadge, validity } from "../claim.js";
import { badge, button, empty, entryForm, load } from "../controls.js";
import { focusOn, h, set } from "../dom.js";
import { announce } from "../undo.js";
import { capital, counted, day, joined, number } from "../words.js";
import { page } from "./page.js";

const PAGE = 200;

export function claimsView() {
  const filter = { status: "active", limit: PAGE };
  const list = h("div.stack");
  const inspector = h("aside.inspector", { "aria-label": "The chosen claim" });
  const lead = "What aria believes, in your own words. Only you can add to it or change it.";
  const element = h("div.split", { "data-family": "claims" }, page("About you", lead, rememberForm(), list), inspector);
  let chosen = null;

  /** When the last claim of the chosen status has gone, so has its chip: go back to those in effect. */
  async function filtered() {
    const found = await get("claims", filter);
    return filter.status in found.counts ? found : get("claims", Object.assign(filter, { status: "active", limit: PAGE }));
  }

  function showList(changes) {
    Object.assign(filter, changes);
    return load(list, async () => {
      const { claims, levels, counts } = await filtered();
      if (!counts.all) return empty("claims", "aria knows nothing about you yet", "Write something above, or just talk with ", h("code", "aria chat"), ".");
      const chip = ([status, count]) =>
        h(
          "button.chip",
          { "data-key": status, "aria-pressed": String(status === filter.status), onclick: () => showList({ status, limit: PAGE }) },
          status === "active" ? "In effect" : capital(status),
          h("small", number(count)),
        );
      const group = ([type, ofType]) => h("section", h("h3", type), h("ul.card.rows", ofType.map((claim) => row(claim, levels[claim.id]))));
      return [
        h("div.actions", { role: "group", "aria-label": "Status" }, Object.entries(counts).map(chip)),
        claims.length ? [...Map.groupBy(claims, ({ type }) => type)].map(group) : h("p.aside", "No claim is in effect."),
        claims.length === filter.limit && button("Show more", () => showList({ limit: filter.limit + PAGE })),
      ];
    });
  }

  function row(claim, level) {
    const scope = claim.scope !== "global" && claim.scope.replace(":", " ");
    const feedback = joined(claim.good && `${claim.good} good`, claim.wrong && `${claim.wrong} wrong`);
    const facts = joined(day((claim.type === "event" && claim.day) || claim.time), validity(claim), scope, claim.uses && `used ${counted(claim.uses, "time")}`, feedback);
    return h(
      "li",
      h(
        "a.row",
        { href: `#you/${claim.id}`, "data-id": claim.id, "aria-current": claim.id === chosen && "true" },
        h("span.words", h("span.clamped", { dir: "auto" }, claim.text), h("small", facts)),
        doubtBadge(claim),
        levelBadge(level),
        claim.authority === "inferred" && badge("inferred"),
        claim.status === "active" ? claim.importance === "critical" && badge("critical", "accent") : statusBadge(claim.status),
      ),
    );
  }

  function showChosen(id) {
    chosen = id;
    set(element, { "data-chosen": Boolean(id) });
    for (const link of list.querySelectorAll("a")) set(link, { "aria-current": link.dataset.id === id && "true" });
    return load(inspector, async () => {
      if (!id) return empty("claims", "Choose a claim", "See where it came from and how it changed, then correct, suspend or delete it.");
      const details = await claimDetails(id).catch((error) => {
        if (error.status !== 404) throw error;
        location.replace("#you");
      });
      return h("div.details", h("nav.crumbs", h("a", { href: "#you" }, "About you")), details);
    });
  }

  async function show(id) {
    await Promise.all([(!id || !list.children.length) && showList(), showChosen(id)]);
    if (id && list.contains(document.activeElement)) focusOn(inspector);
  }

  return { element, show, refresh: (id) => Promise.all([showList(), showChosen(id)]) };
}

function rememberForm() {
  async function act(text) {
    const claim = await post("remember", { text });
    if (location.hash.startsWith("#you")) history.pushState(null, "", `#you/${claim.id}`);
    announce(savedMessage(claim), claim);
    changed();
  }
  return entryForm({ label: "Something to remember", placeholder: "Tell aria something about you", verb: "Remember", act });
}
