// What the inspector says about the selected node.

import { claimDetails } from "../claim.js";
import { badge, empty } from "../controls.js";
import { h } from "../dom.js";
import { deleteButton } from "../forget.js";
import { nodeRow, onMap } from "../links.js";
import { belowHeadings, counted, day, joined, moment, number, percent } from "../words.js";

const GROUPINGS = ["group", "type", "range"];
const DATED = ["claim", "conversation", "document", "journal"];

const holding = ({ count, holds }) => (holds === "journal" ? counted(count, "entry", "entries") : counted(count, holds));

export async function inspect(branch) {
  const { node, path } = branch;
  if (!path.length) return overview(branch);
  const crumbs = h("nav.crumbs", { "aria-label": "Path" }, path.map(({ id, label }) => h("a", { href: onMap(id) }, label)));
  const body = node.kind === "claim" ? await claimDetails(node.id) : details(branch);
  return h("div.details", { "data-family": node.family }, crumbs, body);
}

export function neighbourList(neighbours) {
  if (!neighbours.length) {
    return h("p.aside", "Nothing to compare it with yet. If it was stored without the embedder, ", h("a", { href: "#maintenance" }, "reindex"), ".");
  }
  return h("ul.rows", neighbours.map(({ node, similarity }) => nodeRow(node, node.detail, percent(similarity))));
}

function overview({ children }) {
  if (!children.length) {
    const ways = [h("a", { href: "#you" }, "Tell aria something"), " about you, or ", h("a", { href: "#import" }, "import"), " notes, PDFs and old chats."];
    return empty("map", "Nothing here yet", ways, " The map grows from there.");
  }
  return h(
    "div.details",
    h("header", h("h1", "Your memory"), h("p.aside", "All that aria knows, and where it came from. Open anything, here or on the map.")),
    h("section", h("h3", "Collections"), h("ul.rows", children.map((node) => nodeRow(node, holding(node), null, true)))),
  );
}

function details({ node, children, text, source }) {
  const facts = joined(node.holds && holding(node), node.holds && node.detail, node.time && moment(node.time));
  const target = node.kind === "collection" ? { collection: node.label } : !GROUPINGS.includes(node.kind) && { id: node.id };
  return [
    h(
      "header",
      node.kind !== "group" && h("p.eyebrow", node.kind, node.status && badge(node.status, "wary")),
      h("h1", { dir: "auto" }, (!node.holds && node.detail) || node.label),
      h("p.aside", facts),
      source && h("p.aside", source),
    ),
    text && h("p.text", { dir: "auto", tabindex: 0 }, node.kind === "chunk" ? belowHeadings(text) : text),
    node.kind === "chunk" && h("p.aside", "A chunk mirrors its document. To change it, edit the file and import it again."),
    children.length && h("ul.rows", children.map((child) => nodeRow(child, joined(child.detail, DATED.includes(child.kind) && day(child.time), child.status), child.count && number(child.count)))),
    target && h("div.actions", deleteButton(target, `Delete ${node.kind === "journal" ? "entry" : node.kind}`)),
  ];
}
