// Says what a change did, with every side effect, and offers to take all of it back.

import { changed, post } from "./api.js";
import { button, iconButton } from "./controls.js";
import { expire, toast } from "./toast.js";

let withdrawOffer = () => {};

/** `outcome` is what aria answered. Only the latest change keeps its Undo. */
export function announce(headline, { notices, undo }) {
  withdrawOffer();
  if (!undo) return toast([headline, ...notices]);
  const controls = [button("Undo", takeBack), iconButton("close", "Dismiss", () => message.remove())];
  const message = toast([headline, ...notices], "undoable", controls);

  async function takeBack() {
    const undone = await post("undo", { number: String(undo) }).finally(() => message.remove());
    toast(undone.notices);
    changed();
  }

  withdrawOffer = () => {
    if (!notices.length) return message.remove();
    controls[0].remove();
    expire(message);
  };
}
