// Import by upload: files go one at a time, each with its own outcome.

import { upload } from "../api.js";
import { button } from "../controls.js";
import { h, set } from "../dom.js";
import { icon } from "../icons.js";
import { runJob } from "../jobs.js";
import { counted, number } from "../words.js";
import { page } from "./page.js";

export function importView() {
  const outcomes = h("div.cards");
  const picker = h("input", { type: "file", multiple: true, hidden: true, onchange: () => send(picker.files) });
  const collection = h("input.field", { placeholder: "Optional, such as Recipes" });
  const password = h("input.field", { type: "password", autocomplete: "off" });
  const [catalogue, again] = [h("input", { type: "checkbox" }), h("input", { type: "checkbox" })];
  let queue = Promise.resolve();

  function send(files) {
    const how = { collection: collection.value.trim(), password: password.value, catalogue: catalogue.checked, again: again.checked };
    for (const file of files) {
      const panel = h("div", h("div.job", h("div.words", h("b", file.name), h("small", "Waiting"))));
      outcomes.prepend(panel);
      queue = queue.then(() => runJob(panel, file.name, () => upload(file, { name: file.name, ...how }), report));
    }
    picker.value = "";
  }

  const drop = h(
    "div.drop.empty",
    icon("import"),
    h("h2", "Drop files here"),
    h("p", "Markdown, text, PDF, HTML, Word and CSV, or an export from ChatGPT, Claude or Open WebUI."),
    button("Choose files", () => picker.click(), "primary"),
    picker,
  );
  const form = h(
    "form.form",
    { onsubmit: (event) => event.preventDefault() },
    h("label", h("b", "Collection"), collection),
    h(
      "details",
      h("summary", "More options"),
      h("label.tick", catalogue, "Reference data, which never counts as something about me"),
      h("label.tick", again, "Bring back a document that I deleted"),
      h("label", "Password of a locked PDF", password),
    ),
  );
  const lead = ["Uploads are read once, and only their text is kept. To keep a folder in step, use ", h("code", "aria import FOLDER"), "."];
  const element = page("Import", lead, drop, form, outcomes);
  const over = (isOver) => (event) => {
    event.preventDefault();
    set(drop, { "data-over": isOver });
    if (event.type === "drop") send(event.dataTransfer.files);
  };
  set(element, { ondragover: over(true), ondragleave: over(false), ondrop: over(false) });
  return { element, show() {} };
}

function report({ added, updated, unchanged, skipped, messages, proposals, failed }) {
  const lines = [
    messages && `Added ${counted(messages, "message")}.`,
    added > messages && "Added.",
    updated && "Updated.",
    unchanged && !added && "aria already has this.",
    skipped && !failed.length && "Skipped: it is empty, or you deleted it before.",
    proposals && [h("a", { href: "#review" }, `${number(proposals)} to review`), "."],
    ...failed.map(({ reason }) => reason),
  ];
  return { failed: failed.length, content: h("p", lines.filter(Boolean).map((line) => [line, " "])) };
}
