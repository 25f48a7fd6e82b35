// The map: a graph and an inspector. Both select by changing the address, and both follow it.

import { get, onChange } from "../api.js";
import { iconButton, load } from "../controls.js";
import { h, set } from "../dom.js";
import { onMap } from "../links.js";
import { options } from "../options.js";
import { toast } from "../toast.js";
import { Graph } from "./graph.js";
import { inspect, neighbourList } from "./inspector.js";
import { followKeys } from "./keys.js";
import { arrange } from "./layout.js";
import { Model, ROOT } from "./model.js";
import { tuningPanel } from "./tuning.js";

const ZOOM_STEP = 1.35;
const RECALLABLE = ["claim", "message", "chunk", "rollup"];
const OPEN_AT_FIRST = "claims";

export function mapView() {
  const model = new Model();
  const graph = new Graph();
  const idAt = (event) => event.target.closest("[data-id]")?.dataset.id;
  const highlight = (event) => graph.highlight(idAt(event));
  const inspector = h("aside.inspector", { "aria-label": "Inspector", onpointerover: highlight, onfocusin: highlight });
  const element = h("div.map", graph.element, inspector);
  let wanted = ROOT;
  let stale = false;

  function draw() {
    if (!model.open.has(ROOT)) return;
    const spots = model.visible();
    arrange(spots, options);
    graph.show(spots, model.selected?.node.id);
    graph.frameSubject();
  }

  function show(id) {
    const mine = (wanted = id || ROOT);
    return load(inspector, async () => {
      if (stale) {
        stale = false;
        await model.refresh();
      }
      const line = await model.fetch(mine).catch((error) => leave(mine, error));
      if (!line) return [];
      const isFirst = !model.open.size && mine === ROOT && !graph.narrow;
      if (isFirst && line[0].children.some((node) => node.id === OPEN_AT_FIRST)) {
        model.select([line[0], await get("tree", { id: OPEN_AT_FIRST })]);
      }
      if (mine !== wanted) return [];
      if (mine !== model.selected?.node.id) inspector.scrollTo(0, 0);
      model.select(line);
      draw();
      const branch = line.at(-1);
      return [await inspect(branch), RECALLABLE.includes(branch.node.kind) && neighbours(branch)];
    });
  }

  /** A node that is gone gives way to the level above it. */
  function leave(id, error) {
    if (error.status !== 404 || id === ROOT) throw error;
    const wasShown = model.selected?.node.id === id;
    if (!wasShown) toast("That is no longer in the memory.");
    const above = wasShown ? model.selected.path.findLast((node) => model.open.has(node.id)) : null;
    location.replace(above ? onMap(above.id) : "#map");
  }

  function neighbours(branch) {
    const list = h("div");
    load(list, async () => {
      const found = await get("neighbours", { id: branch.node.id });
      if (model.selected === branch) {
        model.neighbours = found;
        draw();
      }
      return neighbourList(found);
    });
    return h("section.neighbours", h("h3", "Nearest in meaning"), list);
  }

  function activate(id) {
    if (id !== wanted) location.hash = onMap(id);
    else if (id === ROOT) graph.frameAll();
    else if (!model.open.has(id)) show(id);
    else {
      model.close(id);
      draw();
    }
  }

  const zoomIn = () => graph.camera.zoomBy(ZOOM_STEP);
  const zoomOut = () => graph.camera.zoomBy(1 / ZOOM_STEP);
  const fit = () => graph.frameAll();
  const fullscreen = () => (document.fullscreenElement ? document.exitFullscreen() : element.requestFullscreen?.());
  const tuning = tuningPanel(draw);
  const tune = iconButton("options", "Map options", () => showTuning(tuning.hidden));
  function showTuning(shown) {
    tuning.hidden = !shown;
    tune.ariaExpanded = String(shown);
  }
  showTuning(false);

  const tools = [
    iconButton("plus", "Zoom in", zoomIn),
    iconButton("minus", "Zoom out", zoomOut),
    iconButton("fit", "Fit everything", fit),
    document.fullscreenEnabled && iconButton("fullscreen", "Fullscreen", fullscreen),
    tune,
  ];
  graph.element.append(h("div.tools", tools), tuning);
  set(graph.surface, { onclick: (event) => idAt(event) && activate(idAt(event)), onpointerdown: () => showTuning(false) });
  set(inspector, { onpointerleave: () => graph.highlight(null), onfocusout: () => graph.highlight(null) });
  const escape = () => (tuning.hidden ? (location.hash = "#map") : showTuning(false));
  followKeys(graph, activate, { "+": zoomIn, "=": zoomIn, "-": zoomOut, 0: fit, f: fullscreen, Escape: escape });
  onChange(() => (stale = true));
  return { element, show };
}
