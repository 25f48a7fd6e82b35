// Maintenance: how much aria holds, and the dream and reindex tasks.

import { get, post } from "../api.js";
import { button, load } from "../controls.js";
import { h } from "../dom.js";
import { icon } from "../icons.js";
import { interruptedJob, runJob } from "../jobs.js";
import { counted, moment, number } from "../words.js";
import { page } from "./page.js";

const TASKS = {
  dream: {
    title: "Dream",
    symbol: "moon",
    about: "Syncs your folders, sums up finished weeks and months, and proposes what to tidy. It never changes a claim.",
    report: dreamReport,
  },
  reindex: {
    title: "Reindex",
    symbol: "reindex",
    about: "Rebuilds the search index from the text. Run it after changing the embedding model.",
    report: ({ items }) => ({ content: h("p", `Indexed ${counted(items, "entry", "entries")}.`) }),
  },
};

export function maintenanceView() {
  const figures = h("div.stack");
  const outcome = h("div.cards");
  let following = false;

  async function follow(name, start) {
    following = true;
    const done = runJob(outcome, TASKS[name].title, start, TASKS[name].report);
    outcome.scrollIntoView({ block: "nearest" });
    await done;
    following = false;
  }

  const card = ([name, { title, symbol, about }]) =>
    h(
      "li.card",
      { "data-family": "rollups" },
      h(
        "div.task",
        h("span.symbol", icon(symbol)),
        h("div.words", h("h2", title), h("p.aside", about)),
        button(`${title} now`, async () => {
          const job = await post(name);
          await follow(name, () => job);
        }),
      ),
    );

  const show = () =>
    load(figures, async () => {
      const [{ stats, dream }, job] = await Promise.all([get("maintenance"), interruptedJob(Object.keys(TASKS))]);
      if (job && !following) follow(job.name, () => job);
      const figure = (family, name, value) => h("div.card", { "data-family": family }, h("dt", name), h("dd", value));
      return [
        h(
          "dl.figures",
          figure("claims", "Claims", number(stats.claims)),
          figure("conversations", "Messages", number(stats.messages)),
          figure("documents", "Documents", number(stats.documents)),
          figure("root", "On disk", `${number(Math.ceil(stats.size_bytes / 1e5) / 10)} MB`),
        ),
        h("p.aside", dream ? `Last dream: ${moment(dream)}.` : "aria has not dreamt yet."),
      ];
    });

  const tasks = h("ul.cards", Object.entries(TASKS).map(card));
  return { element: page("Maintenance", "Keep years of memory small, current and easy to recall.", figures, tasks, outcome), show };
}

function dreamReport({ rollups, proposals, synced, embedded, failed, skipped, embedder, ...rest }) {
  const files = synced.added + synced.updated + synced.removed;
  const expired = rest.expired_journal + rest.expired_topics;
  const missing = embedder.level !== "ok";
  const lines = [
    skipped && "Another dream is under way, so this one did nothing.",
    rollups && h("a", { href: "#map/rollups" }, `Wrote ${counted(rollups, "rollup")}`),
    proposals && h("a", { href: "#review" }, `Made ${counted(proposals, "proposal")}`),
    files && `Synced ${counted(files, "change")} from your files.`,
    embedded && `Embedded ${counted(embedded, "entry", "entries")}.`,
    rest.expired_messages && `Removed ${counted(rest.expired_messages, "message")} past the age that your settings keep.`,
    expired && `Removed ${counted(expired, "expired journal entry or topic", "expired journal entries and topics")}.`,
    missing && `The embedder needs attention: ${embedder.text} “Reindex now” mends that, or says why it cannot.`,
    ...failed.map(({ source, reason }) => `${source}: ${reason}`),
  ].filter(Boolean);
  return { failed: failed.length || missing || skipped, content: (lines.length ? lines : ["There was nothing to do."]).map((line) => h("p", line)) };
}
