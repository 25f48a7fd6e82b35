// Numbers and dates as people read them.

const DAY = new Intl.DateTimeFormat(undefined, { dateStyle: "medium" });
const MOMENT = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short", timeZone: "UTC" });

export const number = (value) => value.toLocaleString();

export const counted = (count, noun, plural = `${noun}s`) => `${number(count)} ${count === 1 ? noun : plural}`;

// Read as local time: a bare date would be taken as UTC, and be the day before in America.
export const day = (iso) => DAY.format(new Date(`${iso.slice(0, 10)}T12:00`));

// A time is shown as written. It is on aria's clock, which need not be the browser's.
export const moment = (iso) => MOMENT.format(new Date(`${iso.slice(0, 16)}Z`));

export const percent = (share) => `${Math.round(share * 100)}%`;

export const capital = (word) => word.charAt(0).toUpperCase() + word.slice(1);

export const joined = (...parts) => parts.filter(Boolean).join(" · ");

/** A chunk without the Markdown headings that it starts with, for where its heading is shown beside it. */
export const belowHeadings = (text) => text.replace(/^(#+ .*\n+)+(?=.)/, "");

export function shorten(text, length) {
  const letters = [...text];
  return letters.length <= length ? text : `${letters.slice(0, length - 1).join("").trimEnd()}…`;
}
