// Line icons on a 24-unit grid.

import { svg } from "./dom.js";

const ring = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;

const PATHS = {
  map: `${ring(11, 13, 3)}${ring(19, 5.5, 2)}${ring(4.5, 5.5, 1.5)}${ring(18.5, 19.5, 1.5)}M13.2 10.9l4.3-4M9 10.7 5.5 6.6M13.3 15l4 3.5`,
  claims: `${ring(12, 8, 3.75)}M4.5 20.5c.7-4 3.7-5.7 7.5-5.7s6.8 1.7 7.5 5.7`,
  documents: "M6 3h8l4.5 4.5V21H6zM13.5 3v5h5M9 13h6.5M9 16.5h6.5",
  conversations: "M4 5h16v11H11l-4.5 4v-4H4zM8 9h8M8 12.2h5",
  rollups: "M4 6h16v14H4zM4 10.5h16M8.5 3.5v4M15.5 3.5v4",
  journal: "M6 3.5h12.5v17H6zM9.5 3.5v17M12.5 8h3.5M12.5 11.5h3.5",
  feeds: `${ring(6, 18, 1)}M5 11a8 8 0 0 1 8 8M5 5a14 14 0 0 1 14 14`,
  review: "M3.5 13.5 6 5h12l2.5 8.5V19h-17zM3.5 13.5h5l1.2 2.3h4.6l1.2-2.3h5",
  import: "M12 15.5V4M7.5 8.5 12 4l4.5 4.5M4.5 15v5h15v-5",
  moon: "M20 14.3A8.3 8.3 0 0 1 9.7 4 8.3 8.3 0 1 0 20 14.3z",
  reindex: "M19.5 10A7.8 7.8 0 0 0 5 9M4.5 14A7.8 7.8 0 0 0 19 15M4.5 4.5V9H9M19.5 19.5V15H15",
  theme: `${ring(12, 12, 8)}M12 4v16M12 8l4.5-2.5M12 12l7-3.8M12 16l8-4.3`,
  search: `${ring(10.5, 10.5, 6.5)}M15.3 15.3 20 20`,
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  fit: `${ring(12, 12, 6)}M12 2.5v5M12 16.5v5M2.5 12h5M16.5 12h5`,
  fullscreen: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  options: `M4 7.5h8M16 7.5h4M4 16.5h4M12 16.5h8${ring(14, 7.5, 2)}${ring(10, 16.5, 2)}`,
  next: "m9.5 6 6 6-6 6",
  close: "M6 6l12 12M18 6 6 18",
  edit: "M4.5 19.5l.9-4L16.5 4.4l3.1 3.1L8.5 18.6zM14.3 6.6l3.1 3.1",
  remove: "M4.5 7h15M9.5 7V4.5h5V7M6.5 7l.9 13h9.2l.9-13M10.2 10.5v6M13.8 10.5v6",
  check: "m5 12.5 4.5 4.5L19 7.5",
  warning: "M12 4 21 19.5H3zM12 10v4.5M12 17v.1",
};

export const icon = (name) =>
  svg("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: PATHS[name] }));
