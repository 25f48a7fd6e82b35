// Import by upload: choosing files, and how they are to be filed.

import { button } from "../controls.js";
import { fill, h, set } from "../dom.js";
import { icon } from "../icons.js";
import { joined } from "../words.js";
import { page } from "./page.js";
import { uploadQueue } from "./uploads.js";

export function importView() {
  const uploads = uploadQueue();
  const picker = h("input", { type: "file", multiple: true, hidden: true, onchange: () => send(picker.files) });
  const collection = h("input.field", { placeholder: "Optional, such as Recipes" });
  const password = h("input.field", { type: "password", autocomplete: "off" });
  const [catalogue, again] = [h("input", { type: "checkbox" }), h("input", { type: "checkbox" })];
  const summary = h("summary", "More options");
  set(catalogue, { onchange: () => fill(summary, joined("More options", catalogue.checked && "as reference data")) });

  function send(files) {
    const how = { collection: collection.value.trim(), password: password.value, catalogue: catalogue.checked, again: again.checked };
    uploads.add(files, how);
    picker.value = "";
    again.checked = false; // it may be folded away, and must not bring back more than was meant
  }

  const drop = h(
    "div.drop.empty",
    icon("import"),
    h("h2", "Drop files here"),
    h("p", "Markdown, text, PDF, HTML, Word, CSV, books, mail, calendars, contacts and zips, or an export from ChatGPT, Claude or Open WebUI."),
    button("Choose files", () => picker.click(), "primary"),
    picker,
  );
  const form = h(
    "form.form",
    { onsubmit: (event) => event.preventDefault() },
    h("label", h("b", "Collection"), collection),
    h(
      "details",
      summary,
      h("label.tick", catalogue, "Reference data, which never counts as something about me"),
      h("label.tick", again, "Bring back a document that I deleted, or what I forgot from it"),
      h("label", "Password of a locked PDF", password),
    ),
  );
  const lead = ["Uploads are read once, and only their text is kept. To keep a folder in step, use ", h("code", "aria import FOLDER"), "."];
  const element = page("Import", lead, drop, form, uploads.element);
  const over = (isOver) => (event) => {
    event.preventDefault();
    set(drop, { "data-over": isOver });
    if (event.type === "drop") send(event.dataTransfer.files);
  };
  set(element, { ondragover: over(true), ondragleave: over(false), ondrop: over(false) });
  // `refresh` is empty since outcomes do not follow the memory.
  return { element, show: uploads.resume, refresh() {} };
}
