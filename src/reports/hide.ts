import { locationsOf } from "../grading/localize.ts";
import type { CheckReport, Report } from "../grading/report.ts";
import { wordsFor } from "./words.ts";

/** Leaves of each hidden check only its title, status and points, and drops the sources that nothing names any more. */
export function hideDetails(report: Report): Report {
  if (!report.checks.some((check) => check.hidden)) return report;
  const notice = wordsFor(report.locale).hidden;
  const checks = report.checks.map((check) => (check.hidden ? withoutDetails(check, notice) : check));
  const named = new Set(checks.flatMap(locationsOf).map((location) => location.file));
  const sources = Object.fromEntries(Object.entries(report.sources).filter(([file]) => named.has(file)));
  return { ...report, checks, sources };
}

function withoutDetails({ id, title, status, points, maxPoints }: CheckReport, notice: string): CheckReport {
  return { id, title, status, message: status === "pass" ? title : notice, points, maxPoints, hidden: true };
}
