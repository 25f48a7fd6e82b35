// The queue of uploads: files go one at a time, each with its own outcome or question.

import { upload } from "../api.js";
import { button, redraw } from "../controls.js";
import { h } from "../dom.js";
import { idle, interruptedJob, runJob, showOutcome } from "../jobs.js";
import { counted, number } from "../words.js";

const DROPPED = "dropped-uploads";

export function uploadQueue() {
  const element = h("div.cards");
  const unsent = new Set(); // the panels of files that only this window has: waiting, on their way, or asked about
  let queue = Promise.resolve();
  let queued = 0;

  function enqueue(work) {
    queued += 1;
    queue = queue.then(work).finally(() => (queued -= 1));
  }

  /** Add files, to be imported as `how` says. None of them replaces a document without asking. */
  function add(files, how) {
    const batch = h("div.cards");
    for (const file of files) send(batch.appendChild(h("div")), file, { ...how, same_name: "refuse" });
    element.prepend(batch);
    batch.scrollIntoView({ block: batch.offsetHeight > innerHeight / 2 ? "start" : "nearest" });
  }

  function send(panel, file, how) {
    unsent.add(panel);
    redraw(panel, h("div.job", h("div.words", h("b", file.name), h("small", "Waiting"))));
    async function start() {
      try {
        await idle();
        return await upload(file, { name: file.name, ...how });
      } finally {
        unsent.delete(panel);
      }
    }
    const retry = (more) => send(panel, file, { ...how, ...more });
    // A yes to replacing holds once: by the time an offer is taken up, the name may hold yet another file.
    const amend = (more) => retry({ ...more, same_name: how.same_name === "replace" ? "refuse" : how.same_name });
    function skip({ added, updated }) {
      unsent.delete(panel);
      showOutcome(panel, file.name, { content: h("p", added || updated ? "The rest was not imported." : "Not imported. Nothing was changed.") });
    }
    function report(result, job) {
      const controls = controlsOf(result, job);
      const outcome = outcomeOf(result, file.name, how.same_name === "replace");
      const question = questionFor(controls, retry, () => skip(result));
      if (!question) return { ...outcome, offer: offerFor(controls, amend, how.encoding) };
      unsent.add(panel);
      return { content: outcome.content, question };
    }
    enqueue(() => runJob(panel, file.name, start, report, () => offerFor([], amend, how.encoding)));
  }

  /** Show what a reload cut short: the job that aria went on with, and how many files it never got. */
  async function resume() {
    const dropped = Number(sessionStorage.getItem(DROPPED));
    sessionStorage.removeItem(DROPPED);
    if (dropped) {
      const content = h("p", `${counted(dropped, "file")} had not been imported yet. Choose ${dropped === 1 ? "it" : "them"} again.`);
      showOutcome(element.appendChild(h("div")), "The page was reloaded", { failed: true, content });
    }
    const job = !queued && (await interruptedJob(["import"]).catch(() => null));
    if (job && !queued) {
      const panel = h("div");
      element.prepend(panel);
      enqueue(() => runJob(panel, job.file, () => job, resumedReport));
    }
    if (dropped || job) element.scrollIntoView({ block: "nearest" });
  }

  window.addEventListener("beforeunload", (event) => {
    if (queued || unsent.size) event.preventDefault();
  });
  window.addEventListener("pagehide", () => unsent.size && sessionStorage.setItem(DROPPED, unsent.size));
  return { element, add, resume };
}

const controlsOf = (result, job) => [...result.failed.map(({ control }) => control), ...job.controls];

/** After a reload the file is no longer at hand, so a remedy cannot be offered in place. */
function resumedReport(result, job) {
  const { failed, content } = outcomeOf(result, job.file);
  return { failed, content: [content, controlsOf(result, job).some(Boolean) && h("p", "For that, choose the file again.")] };
}

/** The controls that decide a file's fate, if its import stopped for an answer. */
function questionFor(controls, retry, skip) {
  const skipButton = button("Skip", skip);
  if (controls.includes("REPLACE_OR_KEEP_BOTH")) {
    const keepBoth = button("Keep both", () => retry({ same_name: "keep_both" }), "primary");
    return h("div.actions", keepBoth, button("Replace", () => retry({ same_name: "replace" }), "danger"), skipButton);
  }
  if (controls.includes("GIVE_PASSWORD")) {
    const field = h("input.field", { type: "password", required: true, autocomplete: "off", placeholder: "Password", "aria-label": "Its password" });
    return fieldForm(field, (password) => retry({ password }), h("button.button.primary", "Unlock"), skipButton);
  }
  return null;
}

/** The controls that may better an import which went through. A `named` encoding may be wrong too, so its field stays. */
function offerFor(controls, retry, named) {
  const field = h("input.field", { required: true, value: named, placeholder: "Such as cp1252 or gb18030", "aria-label": "Its encoding" });
  const offers = [
    controls.includes("IMPORT_AGAIN") && h("div.actions", button("Bring it back", () => retry({ again: true }))),
    (named || controls.includes("NAME_ENCODING")) && fieldForm(field, (encoding) => retry({ encoding }), h("button.button", "Read again")),
  ].filter(Boolean);
  return offers.length > 0 && offers;
}

function fieldForm(field, act, ...buttons) {
  function onsubmit(event) {
    event.preventDefault();
    act(field.value);
  }
  return h("form", { onsubmit }, h("div.inline", field), h("div.actions", buttons));
}

/** One file may hold many documents, as a mailbox or a zip does, so more than one is counted. */
function outcomeOf({ added, updated, unchanged, removed, skipped, messages, proposals, failed }, name, replacing = false) {
  const documents = added - messages;
  const single = documents + updated + unchanged + removed + skipped === 1;
  const lines = [
    messages && `Added ${counted(messages, "message")}.`,
    documents && (single ? "Added." : `Added ${counted(documents, "document")}.`),
    updated && (single ? (replacing ? "Replaced the earlier document." : "Updated.") : `Updated ${counted(updated, "document")}.`),
    removed && `Removed ${counted(removed, "document")} that the file no longer holds.`,
    unchanged && (added || updated || removed ? `aria already had ${number(unchanged)} more.` : "aria already has this."),
    skipped && (single ? "Not imported." : `Left out ${number(skipped)}: empty, spam, of another type, or deleted by you.`),
    proposals && [h("a", { href: "#review" }, `${number(proposals)} to review`), "."],
  ].filter(Boolean);
  const reasons = failed.map(({ source, reason }) => h("p", source === name ? reason : `${source}: ${reason}`));
  return { failed: failed.length, content: [lines.length && h("p", lines.map((line) => [line, " "])), reasons] };
}
