// Talks to aria. This file's own address holds the token, so every request carries it too.

const BASE = new URL("../api/", import.meta.url);

export class ApiError extends Error {
  constructor(cause, remedy, status) {
    super(cause);
    Object.assign(this, { remedy, status });
  }
}

export const get = (name, query = {}) => request(name, query);

export const post = (name, body = {}) =>
  request(name, {}, { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(body) });

export async function upload(file, query) {
  // A dropped folder looks like a file until it is read.
  await file.slice(0, 1).arrayBuffer().catch(() => {
    throw new ApiError("The browser cannot read this.", "If it is a folder, use: aria import FOLDER", 0);
  });
  return request("upload", query, { method: "POST", body: file });
}

const changes = new EventTarget();

/** Tell every part of the page that the memory is no longer what it shows. */
export const changed = () => changes.dispatchEvent(new Event("change"));

export const onChange = (listener) => changes.addEventListener("change", listener);

async function request(name, query, options) {
  const restart = "Run “aria browse” again and open the address that it prints.";
  const response = await fetch(new URL(`${name}?${new URLSearchParams(query)}`, BASE), options).catch(() => {
    throw new ApiError("aria is no longer running.", restart, 0);
  });
  if (response.status === 403) throw new ApiError("This address has expired.", restart, 403);
  const body = await response.json();
  if (!response.ok) throw new ApiError(body.cause, body.remedy, response.status);
  return body;
}
