// The panel with the graph's saved options, and its keys.

import { h } from "../dom.js";
import { options, saveOptions } from "../options.js";
import { KEYS } from "./keys.js";

const SLIDERS = [
  ["spacing", "Spacing", "Room between nodes"],
  ["clustering", "Clustering", "How tightly entries gather round their branch"],
  ["attraction", "Attraction", "How strongly linked and similar nodes draw together"],
];

export function tuningPanel(redraw) {
  const slider = ([name, label, hint]) =>
    h(
      "label.slider",
      h("b", label),
      h("small", hint),
      h("input", {
        type: "range",
        min: 0,
        max: 1,
        step: 0.05,
        value: options[name],
        oninput: (event) => {
          options[name] = event.target.valueAsNumber;
          redraw();
        },
        onchange: () => saveOptions({ [name]: options[name] }),
      }),
    );
  return h(
    "section.tuning",
    { hidden: true, "aria-label": "Map options" },
    SLIDERS.map(slider),
    h("dl.keys", KEYS.map(([keys, meaning]) => [h("dt", keys), h("dd", meaning)])),
  );
}
