// How one node is drawn: its dot, the seeds that show how much it holds, its label and its edge.

import { fill, set, svg } from "../dom.js";
import { icon } from "../icons.js";
import { number, percent, shorten } from "../words.js";
import { textWidth } from "./labels.js";

const BEND = 0.07;
const RADIUS = { root: 21, top: 17, branch: 8.5, leaf: 5.5 };
const SEEDS = { most: 60, perRing: 14, stalk: 10, ringGap: 5 };

export class Mark {
  shape = svg("g");
  text = svg("text.label", { "aria-hidden": "true" });
  element = svg("g.node", { role: "treeitem" }, this.shape, this.text);
  edge = svg("path.edge");

  /** It starts at `from`, and glides to its spot. */
  constructor(from) {
    this.at = { x: from.x, y: from.y };
  }

  /** `rank` decides whose label gets room; a mark of rank 0 is outside the selection and is dimmed. */
  show(spot, { rank, selected, letters }) {
    const { node, depth } = spot;
    const open = spot.children.some((child) => !child.guest);
    const radius = RADIUS[["root", "top"][depth] ?? (node.count ? "branch" : "leaf")];
    const seeds = seedsAround(radius, open ? 0 : node.count, spot.angle);
    const glow = selected ? 8 : depth < 2 && !seeds.length ? 6 : 0;
    const label = shorten(node.label, letters);
    const figure = spot.similarTo ? percent(spot.similarity) : node.count && node.kind !== "range" && number(node.count);
    const count = figure ? ` ${figure}` : "";
    const bold = open || selected || depth < 2 || node.kind === "type";
    Object.assign(this, { spot, rank, size: Math.max(radius + glow, ...seeds.map(({ far }) => far)), width: textWidth(label + count, bold) });

    fill(
      this.shape,
      svg("title", node.label),
      svg("circle.target", { r: Math.max(this.size, 13) }),
      glow && svg("circle.glow", { r: radius + glow }),
      seeds.length && svg("path.stalks", { d: seeds.map(({ at }) => `M0 0L${at}`).join("") }),
      seeds.length && svg("path.seeds", { d: seeds.map(({ at }) => `M${at}h0`).join("") }),
      svg("circle.dot", { r: radius }),
      depth < 2 && set(icon(depth ? node.family : "map"), { x: -11, y: -11, width: 22, height: 22 }),
    );
    fill(this.text, label, count && svg("tspan", count));
    const look = { "data-family": node.family, "data-dim": !rank, "data-near": Boolean(spot.similarTo) };
    set(this.edge, { ...look, "data-trail": rank > 2 && !spot.similarTo });
    set(this.element, {
      ...look,
      "data-id": node.id,
      "data-bold": bold,
      "data-resting": Boolean(node.status),
      "aria-label": node.label + count,
      "aria-level": depth + 1,
      "aria-selected": String(selected),
      "aria-expanded": node.count ? String(open) : null,
    });
  }

  /** Move to `screen`, joined to `other`, which is its parent or what it resembles. */
  draw(other, scale) {
    const { x, y } = this.screen;
    this.element.setAttribute("transform", `translate(${x} ${y})`);
    this.shape.setAttribute("transform", `scale(${scale})`);
    set(this.text, { x: this.label.x, y: this.label.y, "data-crowded": this.label.crowded });
    if (!other) return;
    const middle = { x: (x + other.x) / 2, y: (y + other.y) / 2 };
    const pull = { x: (other.y - y) * BEND, y: (x - other.x) * BEND };
    this.edge.setAttribute("d", `M${other.x} ${other.y}Q${middle.x + pull.x} ${middle.y + pull.y} ${x} ${y}`);
  }

  remove() {
    this.element.remove();
    this.edge.remove();
  }
}

/** One seed for each entry of a closed node, or for a full one a number that grows slowly. */
function seedsAround(radius, count, heading) {
  const length = Math.min(count, Math.round(9 * Math.log(1 + count)), SEEDS.most);
  const rings = Math.min(Math.ceil(length / SEEDS.perRing), 3);
  const step = Math.min((2 * Math.PI) / length, 11 / radius);
  return Array.from({ length }, (_, index) => {
    const far = radius + SEEDS.stalk + (index % rings) * SEEDS.ringGap;
    const angle = heading + (index - (length - 1) / 2) * Math.min(step, 0.8);
    return { far, at: `${(Math.cos(angle) * far).toFixed(1)} ${(Math.sin(angle) * far).toFixed(1)}` };
  });
}
