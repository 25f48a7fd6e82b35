// Gives each visible node a place. Children fan out from their parent, like the seeds of a dandelion.
// The same tree always gets the same picture, so nothing drifts while it is being read.

const TURN = 2 * Math.PI;
const WIDEST_FAN = 0.8 * TURN;
const FAN_PER_CHILD = 0.56;
const ROOM = { leaf: 34, closed: 62, neighbour: 78 };
const STEP = 14;

const mix = (low, high, share) => low + (high - low) * share;

/** Set `x`, `y` and `angle` on every spot. Parents must come before their children. */
export function arrange(spots, { spacing, clustering, attraction }) {
  const scale = mix(0.6, 1.4, spacing);
  for (const spot of spots) measure(spot, scale * (spot.parent ? mix(1.35, 0.65, clustering) : 1));
  Object.assign(spots[0], { x: 0, y: 0, angle: Math.PI });
  const hubs = [spots[0]];
  for (const hub of hubs) {
    let passed = 0;
    for (const child of hub.around) {
      const turn = (passed + share(child, hub) / 2) / hub.shares - 0.5;
      passed += share(child, hub);
      if (child.similarTo && child.similarTo !== hub) continue; // it has left its place, to join the selection
      // The root's first child points left; a fan is mirrored there, so that it still reads downwards.
      child.angle = hub.parent
        ? hub.angle + turn * hub.fan * (Math.cos(hub.angle) < 0 ? -1 : 1)
        : hub.angle + (turn + 0.5 - share(hub.around[0], hub) / 2 / hub.shares) * TURN + 0.12;
      let distance = hub.ring * (child.similarTo ? 1.45 - child.similarity * mix(0.3, 1.2, attraction) : 1);
      place(child, hub, distance);
      if (!child.around.length) continue;
      const gap = scale * mix(10, 90, clustering) * mix(1.8, 0.2, attraction);
      while (hubs.some((other) => apart(child, other) < clearance(child, other) + gap)) place(child, hub, (distance += STEP));
      hubs.push(child);
    }
  }
}

const share = (spot, hub) =>
  (spot.similarTo === hub ? ROOM.neighbour : spot.node.count ? ROOM.closed : ROOM.leaf) * (spot.node.count && spot.around.length ? 1.6 : 1);

const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

// A fan opens away from its parent, so it may stand closer to that than to any other hub.
const clearance = (hub, other) => other.ring + hub.ring * (other === hub.parent ? (hub.fan / TURN) * 0.8 : 1);

function measure(spot, scale) {
  spot.shares = spot.around.reduce((sum, child) => sum + share(child, spot), 0);
  spot.fan = spot.parent ? Math.min(WIDEST_FAN, spot.around.length * FAN_PER_CHILD) : TURN;
  spot.ring = scale * Math.max(spot.parent ? 125 : 170, spot.shares / (spot.fan || 1));
}

function place(spot, hub, distance) {
  spot.x = hub.x + Math.cos(spot.angle) * distance;
  spot.y = hub.y + Math.sin(spot.angle) * distance;
}
