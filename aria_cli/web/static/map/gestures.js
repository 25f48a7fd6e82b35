// Moves the camera by mouse, wheel, touch and the pan bars.

import { h } from "../dom.js";

const DRAG_PX = 5;

export function followGestures(surface, camera) {
  const pointers = new Map();
  let travelled = 0;

  const within = (event) => {
    const { left, top } = surface.getBoundingClientRect();
    return { x: event.clientX - left, y: event.clientY - top };
  };

  // One finger is a pinch whose two ends are the same point.
  function grip() {
    const [a, b = a] = pointers.values();
    return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2, spread: Math.hypot(a.x - b.x, a.y - b.y) };
  }

  surface.addEventListener("pointerdown", (event) => {
    if (event.button) return;
    if (!pointers.size) travelled = 0;
    pointers.set(event.pointerId, within(event));
  });
  surface.addEventListener("pointermove", (event) => {
    if (!pointers.has(event.pointerId)) return;
    const before = grip();
    pointers.set(event.pointerId, within(event));
    const after = grip();
    travelled += Math.hypot(after.x - before.x, after.y - before.y);
    if (travelled < DRAG_PX && pointers.size === 1) return;
    surface.setPointerCapture(event.pointerId);
    camera.pan(after.x - before.x, after.y - before.y);
    if (before.spread) camera.zoomBy(after.spread / before.spread, after);
  });
  for (const ending of ["pointerup", "pointercancel"]) {
    window.addEventListener(ending, (event) => pointers.delete(event.pointerId));
  }
  // The end of a drag is not a click.
  surface.addEventListener("click", (event) => event.detail && travelled >= DRAG_PX && event.stopPropagation(), true);
  surface.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
      // A pinch on a trackpad arrives as a wheel with Ctrl, in much smaller steps.
      camera.zoomBy(Math.exp(-pixels * (event.ctrlKey ? 0.01 : 0.0016)), within(event));
    },
    { passive: false },
  );
}

/** A bar that pans along "x" or "y". `sync` makes it follow the camera. */
export function panBar(camera, axis) {
  const element = h(`input.pan-bar.${axis}`, {
    type: "range",
    "aria-label": axis === "x" ? "Pan left and right" : "Pan up and down",
    oninput() {
      const [low, high] = camera.bounds[axis];
      camera.move({ [axis]: low + ((high - low) * element.value) / 100 }, false);
    },
  });
  function sync() {
    const [low, high] = camera.bounds[axis];
    element.value = (100 * (camera.now[axis] - low)) / (high - low);
  }
  return { element, sync };
}
