// Finds room for as many labels as fit without touching, the most important first.

const LINE = 16;
const GAP = 6;
const ruler = document.createElement("canvas").getContext("2d");

export function textWidth(text, bold) {
  ruler.font = `${bold ? "600 13px" : "12.5px"} ${getComputedStyle(document.body).fontFamily}`;
  return ruler.measureText(text).width;
}

const touches = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

/** Set `label` on each mark: the offset of its text's centre, and whether it is `crowded` out. */
export function placeLabels(marks, width, height) {
  const around = ({ x, y }, across, down) => ({ left: x - across, right: x + across, top: y - down, bottom: y + down });
  const inView = marks.filter(({ screen: { x, y } }) => x > -20 && y > -20 && x < width + 20 && y < height + 20);
  const taken = inView.filter((mark) => mark.rank).map((mark) => around(mark.screen, mark.reach, mark.reach));
  for (const mark of marks) mark.label = { ...offsets(mark)[0], crowded: true };
  for (const mark of inView.filter(({ named }) => named).sort((a, b) => b.rank - a.rank)) {
    for (const offset of offsets(mark)) {
      const room = around({ x: mark.screen.x + offset.x, y: mark.screen.y + offset.y }, mark.width / 2 + 3, LINE / 2);
      if (room.left < 0 || room.right > width || taken.some((other) => touches(room, other))) continue;
      taken.push(room);
      mark.label = { ...offset, crowded: false };
      break;
    }
  }
}

/** A mark's place, with the pixels that its label wants on either side. */
export function footprint({ spot, size, width }) {
  const { x, y } = spot;
  const sideways = spot.parent && !spot.around.length;
  if (!sideways) return { x, y, left: width / 2, right: width / 2 };
  const outward = size + GAP + width;
  return Math.cos(spot.angle) < 0 ? { x, y, left: outward, right: size } : { x, y, left: size, right: outward };
}

/** Places to try: away from the parent first. */
function offsets({ spot, reach, width }) {
  const [cos, sin] = [Math.cos(spot.angle), Math.sin(spot.angle)];
  const side = { x: (cos < 0 ? -1 : 1) * (reach + GAP + width / 2), y: 0 };
  const over = { x: 0, y: (sin < 0 ? -1 : 1) * (reach + GAP + LINE / 2 - 2) };
  const below = { x: 0, y: Math.abs(over.y) };
  const above = { x: 0, y: -below.y };
  const corner = { x: side.x - Math.sign(side.x) * (reach + GAP), y: over.y };
  const inner = { x: -side.x, y: 0 };
  // A hub's edges leave on every side but the one that faces its parent.
  if (spot.around.length || !spot.parent) return spot.parent && sin > 0.3 ? [above, below, inner] : [below, above, inner];
  if (spot.node.count) return Math.abs(sin) > 0.85 ? [over, side, corner] : [side, over, below, corner];
  return spot.similarTo ? [side, corner, over, inner] : [side, corner, over];
}
