// The review queue: changes that wait for a yes or no.

import { changed, get, post } from "../api.js";
import { quotation, savedMessage } from "../claim.js";
import { button, empty, load } from "../controls.js";
import { h } from "../dom.js";
import { toast } from "../toast.js";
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
};

export function reviewView() {
  const list = h("div.cards", { "data-family": "claims" });
  let limit = PAGE;
  const show = () =>
    load(list, async () => {
      const { proposals, total } = await get("proposals", { limit });
      if (!total) return empty("check", "Nothing is waiting", "Proposals come from chats, imports, dreams and MCP clients.");
      return [proposals.map(card), total > limit && button(`Show more of ${number(total)}`, () => show((limit += PAGE)))];
    });
  return { element: page("Review", "aria changes none of this until you say yes. What you reject is not asked again.", list), show };
}

function card({ proposal, other, quote }) {
  const [question, yes, done] = WORDING[proposal.action];
  const settle = (verdict, message) => async () => {
    const outcome = await post(`proposal/${verdict}`, { id: proposal.id });
    toast(message ?? savedMessage(outcome));
    changed();
  };
  return h(
    "article.card",
    h("p.eyebrow", question),
    h("h2", { dir: "auto" }, proposal.text),
    h("p.aside", proposal.reason),
    other && !proposal.reason.includes(other.text) && h("p", "In its place: ", h("a", { href: `#you/${other.id}` }, other.text)),
    quote && quotation(quote, proposal.evidence[0]),
    h("div.actions", button(yes, settle("accept", done), "primary"), button("Reject", settle("reject", "Rejected."))),
  );
}
