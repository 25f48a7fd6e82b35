// Deleting: show what `aria forget` would erase, and ask.

import { changed, post } from "./api.js";
import { button } from "./controls.js";
import { ask } from "./dialog.js";
import { h } from "./dom.js";
import { clearToasts, toast } from "./toast.js";

/** `target` is `{id}` or `{collection}`. */
export const deleteButton = (target, label = "Delete") => button(label, () => forget(target), "danger");

export async function forget(target, warning) {
  const plan = await post("forget/plan", target);
  ask({
    title: "Forget this for good?",
    content: [
      h("pre.preview", { tabindex: 0, "aria-label": "What will be erased" }, plan.preview),
      h("p.aside", warning && `${warning} `, `This cannot be undone. ${plan.caveat}`),
    ],
    verb: "Forget",
    style: "danger",
    async act() {
      clearToasts();
      // Even a failure may have erased the text, and left only the file to be cleaned.
      await post("forget", { ...target, agreed: plan.digest }).finally(changed);
      toast("Forgotten.");
    },
  });
}
