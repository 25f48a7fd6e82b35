// Draws the visible nodes, and glides them and the camera to their places.

import { h, svg } from "../dom.js";
import { Camera } from "./camera.js";
import { followGestures, panBar } from "./gestures.js";
import { footprint, placeLabels } from "./labels.js";
import { Mark } from "./mark.js";

const GLIDE_MS = 110;
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

export class Graph {
  marks = new Map();
  camera = new Camera(() => this.#wake());
  #edges = svg("g", { "aria-hidden": "true" });
  #nodes = svg("g", { role: "tree", "aria-label": "Map of the memory" });
  #bars = ["x", "y"].map((axis) => panBar(this.camera, axis));
  #subject = [];
  #frame = null;
  surface = svg("svg.graph", this.#edges, this.#nodes);
  element = h("div.canvas", this.surface, this.#bars.map((bar) => bar.element));

  constructor() {
    followGestures(this.surface, this.camera);
    new ResizeObserver(([{ contentRect }]) => {
      if (!contentRect.width) return;
      Object.assign(this.camera, { width: contentRect.width, height: contentRect.height });
      this.frameSubject();
    }).observe(this.element);
  }

  get narrow() {
    return this.element.clientWidth < 600;
  }

  /** Show spots that have been arranged. */
  show(spots, selectedId) {
    const selected = spots.find(({ id }) => id === selectedId);
    const trail = new Set();
    for (let spot = selected; spot; spot = spot.parent) trail.add(spot);
    const hub = selected?.around.length ? selected : selected?.parent;
    const rankOf = (spot) => {
      if (!selected) return 1 + 1 / (1 + spot.depth);
      if (spot === selected) return 5;
      if (spot.similarTo) return 3 + spot.similarity;
      return trail.has(spot) ? 3 : Number(spot.parent === hub);
    };

    const before = this.marks;
    this.marks = new Map();
    for (const spot of spots) {
      const mark = before.get(spot.id) ?? new Mark(this.marks.get(spot.parent?.id)?.at ?? spot);
      mark.show(spot, { rank: rankOf(spot), selected: spot === selected, letters: this.narrow ? 18 : 32 });
      // Outside the selection, only its siblings and the landmarks are named.
      mark.named = mark.rank || spot.parent === selected.parent || spot.depth < 2 || spot.around.length || spot.node.kind === "type";
      mark.element.tabIndex = spot === (selected ?? spots[0]) ? 0 : -1;
      this.marks.set(spot.id, mark);
      if (before.delete(spot.id)) continue;
      this.#edges.append(mark.edge);
      this.#nodes.append(mark.element);
    }
    for (const gone of before.values()) gone.remove();

    this.#subject = selected ? spots.filter((spot) => [hub, selected.parent].includes(spot) || hub.around.includes(spot)) : spots;
    this.camera.enclose(spots);
    this.#wake();
  }

  /** Bring the selection and what surrounds it into view. */
  frameSubject() {
    if (this.#subject.length) this.camera.fit(this.#subject.map(({ id }) => footprint(this.marks.get(id))));
  }

  frameAll() {
    this.camera.fit([...this.marks.values()].map(footprint));
  }

  /** Light up the node that the pointer is on in the inspector. */
  highlight(id) {
    for (const [other, mark] of this.marks) mark.element.classList.toggle("lit", other === id);
  }

  #wake(since = performance.now()) {
    this.surface.dataset.moving = "";
    this.#frame ??= requestAnimationFrame((now) => {
      this.#frame = null;
      const remaining = this.#draw(stillness.matches ? 1 : 1 - Math.exp(-Math.max(now - since, 8) / GLIDE_MS));
      if (remaining > 0.4) this.#wake(now);
      else delete this.surface.dataset.moving;
    });
  }

  #draw(share) {
    const { camera } = this;
    const marks = [...this.marks.values()];
    let remaining = camera.advance(share);
    const scale = Math.min(Math.max(camera.now.zoom ** 0.6, 0.45), 1.6);
    for (const mark of marks) {
      for (const axis of ["x", "y"]) {
        mark.at[axis] += (mark.spot[axis] - mark.at[axis]) * share;
        remaining = Math.max(remaining, Math.abs(mark.spot[axis] - mark.at[axis]));
      }
      Object.assign(mark, { screen: camera.toScreen(mark.at), reach: mark.size * scale });
    }
    placeLabels(marks, camera.width, camera.height);
    for (const mark of marks) mark.draw(this.marks.get((mark.spot.similarTo ?? mark.spot.parent)?.id)?.screen, scale);
    for (const bar of this.#bars) bar.sync();
    return remaining;
  }
}
