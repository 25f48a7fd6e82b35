// Which part of the graph is in view: a centre, a zoom, and the goal that they glide towards.

const ZOOM = { least: 0.12, most: 4, fitted: 1.2 };

const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

export class Camera {
  now = { x: 0, y: 0, zoom: 1 };
  goal = { ...this.now };
  width = 1;
  height = 1;
  /** The box around the whole graph. The centre stays inside it, so the graph cannot be lost. */
  bounds = { x: [0, 0], y: [0, 0] };

  constructor(onMove) {
    this.onMove = onMove;
  }

  toScreen({ x, y }) {
    const { now } = this;
    return { x: (x - now.x) * now.zoom + this.width / 2, y: (y - now.y) * now.zoom + this.height / 2 };
  }

  enclose(points) {
    this.bounds = box(points, 200);
  }

  /** Bring the points into view, as large as leaves each its pixels of room to the `left` and `right`. */
  fit(points) {
    const { y } = box(points, 0);
    const down = (this.height - Math.min(this.height * 0.32, 150)) / (y[1] - y[0] || 1);
    const room = (pixels) => Math.min(pixels, this.width * 0.26) + 12;
    for (let zoom = clamp(down, ZOOM.least, ZOOM.fitted); ; zoom *= 0.96) {
      const from = Math.min(...points.map(({ x, left }) => x - room(left) / zoom));
      const to = Math.max(...points.map(({ x, right }) => x + room(right) / zoom));
      // A little low, to keep clear of the tools.
      const centre = { x: (from + to) / 2, y: (y[0] + y[1]) / 2 + 10 / zoom };
      if ((to - from) * zoom <= this.width || zoom <= ZOOM.least) return this.move({ ...centre, zoom });
    }
  }

  /** Glide to a point if it is out of view. */
  reveal(point) {
    const { x, y } = this.toScreen(point);
    if (x < 40 || y < 40 || x > this.width - 40 || y > this.height - 40) this.move({ x: point.x, y: point.y });
  }

  pan(dx, dy, { glide = false } = {}) {
    const from = glide ? this.goal : this.now;
    this.move({ x: from.x - dx / from.zoom, y: from.y - dy / from.zoom, zoom: from.zoom }, glide);
  }

  /** Zoom so that the screen point `at` stays put; without one, glide about the centre. */
  zoomBy(factor, at) {
    const from = at ? this.now : this.goal;
    const zoom = clamp(from.zoom * factor, ZOOM.least, ZOOM.most);
    const shift = (offset) => (at ? offset / from.zoom - offset / zoom : 0);
    this.move({ x: from.x + shift(at?.x - this.width / 2), y: from.y + shift(at?.y - this.height / 2), zoom }, !at);
  }

  move(changes, glide = true) {
    Object.assign(this.goal, changes);
    for (const axis of ["x", "y"]) this.goal[axis] = clamp(this.goal[axis], ...this.bounds[axis]);
    if (!glide) this.now = { ...this.goal };
    this.onMove();
  }

  /** Go a share of the way to the goal. Returns how many pixels remain. */
  advance(share) {
    const { now, goal } = this;
    for (const name of ["x", "y", "zoom"]) now[name] += (goal[name] - now[name]) * share;
    return Math.hypot(goal.x - now.x, goal.y - now.y) * now.zoom + Math.abs(goal.zoom - now.zoom) * this.width;
  }
}

function box(points, margin) {
  const span = (values) => [Math.min(...values) - margin, Math.max(...values) + margin];
  return { x: span(points.map(({ x }) => x)), y: span(points.map(({ y }) => y)) };
}
