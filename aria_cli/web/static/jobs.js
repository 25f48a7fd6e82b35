// Follows long work, which goes on in aria whichever view is showing, and across a reload.

import { changed, get, post } from "./api.js";
import { button, redraw } from "./controls.js";
import { fill, h, set } from "./dom.js";
import { icon } from "./icons.js";
import { toast } from "./toast.js";
import { joined, percent } from "./words.js";

const POLL_MS = 300;
const FOLLOWED = "followed-job";

const pause = () => new Promise((resolve) => setTimeout(resolve, POLL_MS));

/** The job of one of these names that is running, or that ended while this window was reloading. */
export async function interruptedJob(names) {
  const job = await get("job");
  return names.includes(job?.name) && (job.running || job.id === sessionStorage.getItem(FOLLOWED)) ? job : null;
}

/** Resolves once aria is free to begin a job. */
export async function idle() {
  while ((await get("job"))?.running) await pause();
}

/**
 * Show the job that `start` begins in `panel` until it ends. `report(result, job)` then gives the `content` to
 * show, whether it `failed`, and any controls: a `question` that needs an answer, or an `offer` that needs none.
 * `offerOnFailure()` gives those for a job that has no result.
 */
export async function runJob(panel, title, start, report, offerOnFailure) {
  const [bar, step] = [h("progress", { max: 1, "aria-label": title }), h("small", "Starting")];
  const stop = set(button("Stop", () => post("job/stop")), { disabled: true });
  redraw(panel, h("div.job", h("div.words", h("b", title), bar, step), stop));
  let job;
  try {
    job = await start();
    sessionStorage.setItem(FOLLOWED, job.id);
    stop.disabled = false;
    while (job.running) {
      set(bar, { value: job.share < 1 ? job.share : null });
      fill(step, job.stopping ? "Stopping" : joined(job.task || "Working", job.share && percent(job.share)));
      await pause();
      job = await get("job", { id: job.id });
    }
    sessionStorage.removeItem(FOLLOWED);
  } catch (error) {
    job = { notices: [], failure: { cause: error.message, remedy: error.remedy ?? "" } };
  }
  const { failure, notices, result } = job;
  const outcome = failure ? { failed: true, content: h("p", `${failure.cause} ${failure.remedy}`), offer: offerOnFailure?.() } : report(result, job);
  showOutcome(panel, title, outcome, notices);
  changed();
}

export function showOutcome(panel, title, { failed, content, question, offer }, notices = []) {
  const watched = isOnScreen(panel);
  const otherQuestion = [...document.querySelectorAll("[data-asking]")].some((one) => !panel.contains(one) && isOnScreen(one));
  const words = h("div.words", h("b", title), content, notices.map((notice) => h("p.aside", notice)), question, offer);
  const state = { role: "status", "data-failed": Boolean(failed), "data-asking": Boolean(question), "data-noted": notices.length > 0 };
  redraw(panel, h("div.job", state, icon(failed || question || notices.length ? "warning" : "check"), words));
  if (watched) {
    // Scrolling would move that question's buttons while the user reaches for one.
    if (!otherQuestion || panel.contains(document.activeElement)) panel.scrollIntoView({ block: "nearest" });
  } else if (question) toast(`${title} needs your answer, under Import.`);
  else if (failed) toast(`${title} had a problem.`, "failure");
  else if (notices.length) toast(`${title}: done, with something to note.`);
  else if (!panel.isConnected) toast(`${title}: done.`);
}

function isOnScreen(element) {
  const [own, view] = [element, document.getElementById("view")].map((one) => one.getBoundingClientRect());
  return element.isConnected && own.top < view.bottom && own.bottom > view.top;
}
