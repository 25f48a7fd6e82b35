// Follows long work, which goes on in aria whichever view is showing.

import { changed, get, post } from "./api.js";
import { button } from "./controls.js";
import { fill, h, set } from "./dom.js";
import { icon } from "./icons.js";
import { toast } from "./toast.js";
import { joined, percent } from "./words.js";

const POLL_MS = 300;

/** Show the job that `start` begins in `panel` until it ends; `report` then renders its result. */
export async function runJob(panel, title, start, report) {
  const [bar, step] = [h("progress", { max: 1, "aria-label": title }), h("small", "Starting")];
  fill(panel, h("div.job", h("div.words", h("b", title), bar, step), button("Stop", () => post("job/stop"))));
  let job;
  try {
    for (job = await start(); job.running; job = await get("job")) {
      set(bar, { value: job.share < 1 ? job.share : null });
      fill(step, job.stopping ? "Stopping" : joined(job.task || "Working", job.share && percent(job.share)));
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    }
  } catch (error) {
    job = { notices: [], failure: { cause: error.message, remedy: error.remedy } };
  }
  const { failure, notices, result } = job;
  const { failed, content } = failure ? { failed: true, content: h("p", `${failure.cause} ${failure.remedy}`) } : report(result);
  const words = h("div.words", h("b", title), content, notices.map((notice) => h("small", notice)));
  fill(panel, h("div.job", { role: "status", "data-failed": Boolean(failed) }, icon(failed ? "warning" : "check"), words));
  if (!panel.isConnected) toast(`${title}: ${failed ? "failed" : "done"}.`, failed ? "failure" : "note");
  changed();
  return job;
}
