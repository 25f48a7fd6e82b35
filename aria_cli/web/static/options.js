// The saved options. aria keeps them, since the browser's own storage is lost with each new port.

import { get, post } from "./api.js";
import { toastError } from "./toast.js";

export const options = await get("options");

export function saveOptions(changes) {
  Object.assign(options, changes);
  document.documentElement.dataset.theme = options.theme;
  return post("options", changes).catch(toastError);
}

/** Go to the other of light and dark. Arriving at the system's own follows the system again. */
export function toggleTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const next = (options.theme === "system" ? system : options.theme) === "dark" ? "light" : "dark";
  return saveOptions({ theme: next === system ? "system" : next });
}
