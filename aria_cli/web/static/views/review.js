// The review queue: changes that wait for a yes or no.

import { changed, get, post } from "../api.js";
import { quotation, savedMessage } from "../claim.js";
import { button, empty, load } from "../controls.js";
import { focusOn, h } from "../dom.js";
import { toast } from "../toast.js";
import { announce } from "../undo.js";
import { number } from "../words.js";
import { page } from "./page.js";

const PAGE = 30;
// For each action: the question, the yes, and what is said afterwards.
const WORDING = {
  save: ["Remember this?", "Remember"],
  replace: ["Is this out of date?", "Replace it", "Replaced."],
  merge: ["Drop this duplicate?", "Merge", "Merged."],
  pause: ["Pause this?", "Pause", "Paused."],
  promote: ["Always keep this in mind?", "Make it critical", "It is now part of every answer."],
  correct: ["Change it to this?", "Correct it", "Corrected."],
  complete: ["Is this done?", "Tick it off", "Ticked off."],
  restore: ["Does this still stand?", "Bring it back", "It is back."],
  separate: ["Did this happen more than once?", "Count each time", "Each time now counts."],
  trim: ["Drop the borrowed words?", "Drop them", "The borrowed words are gone."],
};

const numberOf = ({ id }) => Number(id.split("_")[1]);

export function reviewView() {
  const list = h("div.cards", { "data-family": "claims" });
  // Each stays in its place with an Undo, until the view is left or the memory changes elsewhere.
  const rejected = new Map();
  let limit = PAGE;
  let ownChange = false;
  let drawn;

  const draw = () =>
    (drawn = load(list, async () => {
      const { proposals, total } = await get("proposals", { limit });
      const cards = [...proposals.map((one) => [one.proposal, card(one)]), ...[...rejected.values()].map((one) => [one, rejectedCard(one)])];
      return [
        cards.sort(([first], [second]) => numberOf(first) - numberOf(second)).map(([, element]) => element),
        !total && empty("check", "Nothing is waiting", "Proposals come from chats, imports, dreams and MCP clients."),
        total > limit && button(`Show more of ${number(total)}`, () => draw((limit += PAGE))),
      ];
    }));

  function refresh() {
    if (!ownChange) rejected.clear();
    return draw();
  }

  function settled() {
    ownChange = true;
    changed();
    ownChange = false;
    return drawn;
  }

  function card({ proposal, question: inFull, other, quote }) {
    const { id, action, text, reason, evidence } = proposal;
    const [question, yes, done] = WORDING[action] ?? [inFull, "Yes", "Done."];
    async function accept() {
      const saved = await post("proposal/accept", { id });
      announce(done ?? savedMessage(saved), saved);
      await settled();
    }
    async function reject() {
      rejected.set(id, await post("proposal/reject", { id }));
      toast("Rejected.");
      await settled();
    }
    return h(
      "article.card",
      { "data-key": id, "aria-label": `${question} ${text}` },
      h("p.eyebrow", question),
      h("h2", { dir: "auto" }, text),
      h("p.aside", reason),
      other && !reason.includes(other.text) && h("p", "In its place: ", h("a", { href: `#you/${other.id}` }, other.text)),
      quote && quotation(quote, evidence[0]),
      h("div.actions", button(yes, accept, "primary"), button("Reject", reject)),
    );
  }

  function rejectedCard({ id, text }) {
    async function undo() {
      const again = await post("proposal/undo", { id });
      rejected.delete(id);
      toast("It is waiting again, at the end of the list.");
      await settled();
      focusOn(list.querySelector(`[data-key="${again.id}"]`));
    }
    return h("div.card.rejected", h("span.words", h("small", "Rejected"), h("span.clamped", { dir: "auto" }, text)), button("Undo", undo));
  }

  const lead = "aria changes none of this until you say yes. What you reject is not asked again.";
  return { element: page("Review", lead, list), show: refresh };
}
