import { setImmediate } from "node:timers/promises";
import type { Report } from "../../grading/report.ts";
import type { Result } from "../result.ts";
import { hasHandedIn, type Student } from "../student.ts";
import type { FailureTally } from "./failure-tally.ts";
import type { Feedback } from "./feedback.ts";
import type { ResultsJson } from "./results-json.ts";

export interface ReportSinks {
  readonly json: ResultsJson;
  readonly feedback: Feedback;
  readonly failures: FailureTally;
}

/** Passes the full reports to all that need them, with one in memory at a time. */
export async function writeReports(
  { results, students }: { results: readonly Result[]; students: readonly Student[] },
  reportOf: (result: Result) => Report | undefined,
  { json, feedback, failures }: ReportSinks,
): Promise<void> {
  const credited = new Map(results.map((result): [Result, Student[]] => [result, []]));
  for (const student of students) if (student.result) credited.get(student.result)?.push(student);
  for (const [result, theirs] of credited) {
    // Lets a signal be heard.
    await setImmediate();
    const report = reportOf(result);
    json.add(result, report, theirs);
    feedback.add(theirs, result, report);
    if (report) failures.add(report);
  }
  for (const student of students) {
    if (!student.result && (student.override || hasHandedIn(student))) feedback.add([student]);
  }
}
