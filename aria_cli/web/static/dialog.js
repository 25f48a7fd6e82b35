// A modal question.

import { fill, h } from "./dom.js";

/** Show `content` with Cancel and one action. If `act` fails, the dialog stays and says why. */
export function ask({ title, content, verb, style = "primary", act }) {
  const problem = h("p.problem", { role: "alert" });
  const go = h(`button.button.${style}`, verb);
  const cancel = h("button.button", { type: "button", autofocus: style === "danger", onclick: () => dialog.close() }, "Cancel");
  const form = h("form", { onsubmit }, h("h2", title), content, problem, h("div.actions", cancel, go));
  const dialog = h("dialog", { "aria-label": title, onclose: () => dialog.remove() }, form);

  async function onsubmit(event) {
    event.preventDefault();
    if (go.ariaBusy) return;
    go.ariaBusy = "true";
    try {
      await act();
      dialog.close();
    } catch (error) {
      fill(problem, `${error.message} ${error.remedy ?? ""}`);
    }
    go.ariaBusy = null;
  }

  document.body.append(dialog);
  dialog.showModal();
}
