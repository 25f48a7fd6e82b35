// The frame of every view but the map.

import { h } from "../dom.js";

export const page = (title, lead, ...content) => h("div.page", h("header", h("h1", title), h("p.aside", lead)), content);
