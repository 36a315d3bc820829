import { wordsOf } from "../names.ts";
import type { MoodleStatus } from "./gradebook.ts";

const DAY = 86_400;
const UNITS: readonly [RegExp, seconds: number][] = [
  [/^(years?|anos?)$/, 365 * DAY],
  [/^(days?|dias?)$/, DAY],
  [/^(hours?|horas?)$/, 3600],
  [/^min/, 60],
  [/^se[cg]/, 1],
];
const EXTENSION = /extension|ampliad|prorroga/;
const MONTHS = ["jan ene", "feb", "mar", "apr abr", "may", "jun", "jul", "aug ago", "sep set", "oct", "nov", "dec dic"];

/** Reads `Submitted for grading - 2 days 3 hours late - Extension granted until: …`, in English or Spanish. */
export function readStatus(cell: string): MoodleStatus {
  const parts = cell.split(/\s+-\s+/).map((part) => wordsOf(part).join(" "));
  // Of a student who has handed nothing in, Moodle says by how much they are overdue.
  const late = parts.find((part) => /\b(late|tarde|despues|retraso|retrasad[oa])$/.test(part));
  return {
    lateBy: late === undefined ? 0 : secondsIn(late),
    isDraft: /^(draft|borrador)/.test(parts[0] ?? ""),
    hasExtension: parts.some((part) => EXTENSION.test(part)),
  };
}

/** The date of the extension that a status names. */
export function readExtension(status: string): string | undefined {
  const part = status.split(/\s+-\s+/).find((each) => EXTENSION.test(wordsOf(each).join(" ")));
  return readDate(part?.replace(/^.*?(?=\p{L}+,)/u, "") ?? "");
}

function secondsIn(duration: string): number | undefined {
  const amounts = [...duration.matchAll(/(\d+) ([a-z]+)/g)].flatMap(([, count, unit = ""]) => {
    const seconds = UNITS.find(([name]) => name.test(unit))?.[1];
    return seconds ? Number(count) * seconds : [];
  });
  return amounts.reduce((sum, amount) => sum + amount, 0) || undefined;
}

/** `lunes, 9 de marzo de 2026, 17:05` or `Monday, 9 March 2026, 5:05 PM` as `2026-03-09T17:05`. */
export function readDate(cell: string): string | undefined {
  const [, date = "", hour, minute, half] = /^\p{L}+,(.*?)(\d{1,2}):(\d\d)\s*([ap])?/iu.exec(cell) ?? [];
  const words = wordsOf(date);
  const month = MONTHS.findIndex((names) => words.some((word) => names.split(" ").includes(word.slice(0, 3)))) + 1;
  const [day, year] = [/^\d\d?$/, /^\d{4}$/].map((form) => words.find((word) => form.test(word)));
  if (!day || !month || !year) return undefined;
  const hours = half ? (Number(hour) % 12) + (half.toLowerCase() === "p" ? 12 : 0) : Number(hour);
  const two = (value: number | string) => String(value).padStart(2, "0");
  return `${year}-${two(month)}-${two(day)}T${two(hours)}:${minute}`;
}
