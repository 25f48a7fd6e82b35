// The graph by keyboard: arrows walk the tree, and with Shift they pan.

import { isTyping } from "../dom.js";

const PAN_PX = 90;
const PANS = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

export const KEYS = [
  ["↑ ↓", "Previous, next"],
  ["← →", "Out, in"],
  ["Enter", "Open or close"],
  ["Shift + arrows", "Pan"],
  ["+ − 0", "Zoom, fit"],
  ["F", "Fullscreen"],
  ["/", "Search"],
  ["Esc", "Select nothing"],
];

/** `shortcuts` maps further keys to actions; they work wherever the focus is, while the map shows. */
export function followKeys(graph, activate, shortcuts) {
  function focus(spot) {
    if (!spot) return;
    for (const [id, mark] of graph.marks) mark.element.tabIndex = id === spot.id ? 0 : -1;
    graph.marks.get(spot.id).element.focus({ preventScroll: true });
    graph.camera.reveal(spot);
  }

  function actionFor(event) {
    const pan = PANS[event.key];
    if (pan && event.shiftKey) return () => graph.camera.pan(pan[0] * PAN_PX, pan[1] * PAN_PX, { glide: true });
    const spot = event.target.matches(".node") && graph.marks.get(event.target.dataset.id).spot;
    if (!spot) return shortcuts[event.key];
    const siblings = spot.parent?.children ?? spot.children;
    const step = (by) => focus(siblings.at((siblings.indexOf(spot) + by) % siblings.length));
    return {
      ...shortcuts,
      ArrowDown: () => step(1),
      ArrowUp: () => step(-1),
      ArrowLeft: () => focus(spot.parent),
      ArrowRight: () => (spot.children.length ? focus(spot.children[0]) : activate(spot.id)),
      Enter: () => activate(spot.id),
      " ": () => activate(spot.id),
    }[event.key];
  }

  document.addEventListener("keydown", (event) => {
    const action = graph.element.isConnected && !isTyping(event) && actionFor(event);
    if (!action) return;
    event.preventDefault();
    action();
  });
}
