import type { Report } from "../grading/report.ts";

export function renderJson(report: Report): string {
  return `${JSON.stringify(report, (_key, value) => (typeof value === "string" ? wellFormed(value) : value), 2)}\n`;
}

// Strict parsers refuse half of a surrogate pair even when it is escaped.
function wellFormed(words: string): string {
  return words.replace(/\p{Cs}/gu, "\uFFFD");
}
