// Addresses within the page, and the row that links to a node.

import { h } from "./dom.js";
import { icon } from "./icons.js";

export const onMap = (id) => `#map/${encodeURIComponent(id)}`;

/** A link to a node of the map: its label, a line below, and a figure at the end. */
export const nodeRow = (node, below, figure, symbol = false) =>
  h(
    "li",
    h(
      "a.row",
      { href: onMap(node.id), "data-id": node.id, "data-family": node.family, "data-resting": Boolean(node.status) },
      symbol ? h("span.symbol", icon(node.family)) : h("span.bullet"),
      h("span.words", h("span.clamped", { dir: "auto" }, node.label), below && h("small", below)),
      figure && h("small.figure", figure),
    ),
  );
