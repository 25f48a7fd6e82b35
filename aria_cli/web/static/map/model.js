// Which levels of the tree are loaded and open, and what is selected.

import { get } from "../api.js";

export const ROOT = "root";
// Past this many nodes the branches opened longest ago close, whatever the size of the store.
const MOST_NODES = 180;

export class Model {
  /** The open branches by id, the least recently used first. */
  open = new Map();
  selected = null;
  neighbours = [];

  /** Fetch a node and whichever levels above it are missing. Changes nothing until `select`. */
  async fetch(id) {
    const branch = await get("tree", { id });
    const line = [...branch.path, branch.node];
    const above = branch.path.map((node, depth) => {
      const known = this.open.get(node.id);
      return known?.children.some((child) => child.id === line[depth + 1].id) ? known : get("tree", { id: node.id });
    });
    return [...(await Promise.all(above)), branch];
  }

  /** Select the last of a line of branches, and open all of them. The root selects nothing. */
  select(line) {
    for (const branch of line) {
      this.open.delete(branch.node.id);
      if (branch.children.length || branch === line[0]) this.open.set(branch.node.id, branch);
    }
    this.selected = line.length > 1 ? line.at(-1) : null;
    this.neighbours = [];
    for (const [id, branch] of this.open) {
      if (!line.includes(branch) && this.visible().length > MOST_NODES) this.close(id);
    }
  }

  close(id) {
    for (const [other, branch] of this.open) {
      if (other === id || branch.path.some((node) => node.id === id)) this.open.delete(other);
    }
  }

  /** Read the open levels again, dropping those that are gone. */
  async refresh() {
    const results = await Promise.allSettled([...this.open.keys()].map((id) => get("tree", { id })));
    const branches = results.filter((result) => result.value?.children.length).map((result) => result.value);
    this.open = new Map(branches.map((branch) => [branch.node.id, branch]));
  }

  /**
   * What the graph draws, each parent before its children. `around` a spot stand its children, or the
   * neighbours of the selected entry; those from closed levels come as guests.
   */
  visible() {
    const spot = (node, parent) => ({ node, id: node.id, parent, depth: parent ? parent.depth + 1 : 0, children: [], around: [] });
    const spots = [spot(this.open.get(ROOT).node, null)];
    for (const parent of spots) {
      parent.children = (this.open.get(parent.id)?.children ?? []).map((child) => spot(child, parent));
      parent.around = [...parent.children];
      spots.push(...parent.children);
    }
    const selected = spots.find(({ id }) => id === this.selected?.node.id);
    for (const { node, similarity } of selected ? this.neighbours : []) {
      let near = spots.find(({ id }) => id === node.id);
      if (!near) {
        near = { ...spot(node, selected), guest: true };
        selected.children.push(near);
        spots.push(near);
      }
      selected.around.push(Object.assign(near, { similarity, similarTo: selected }));
    }
    return spots;
  }
}
