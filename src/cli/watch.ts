import { SubmissionError, UserError } from "../common/errors.ts";
import type { Report } from "../grading/report.ts";
import { renderChanges } from "../reports/changes.ts";
import type { Submission } from "../submission/submission.ts";
import { complain } from "./complain.ts";
import { say } from "./options.ts";
import { terminalOptions } from "./output.ts";
import { saves } from "./saves.ts";

export interface Round {
  grade(submission: Submission): Promise<Report>;
  show(report: Report, submission: Submission): void;
}

/** Grades now and after every save, until interrupted or until nobody reads the output. */
export async function watch(path: string, { grade, show }: Round): Promise<void> {
  let isRead = true;
  process.stdout.once("error", () => (isRead = false));
  let previous: Report | undefined;
  let isFirst = true;
  const begun = new WeakMap<Submission, Promise<Report>>();
  const expect = (submission: Submission): void => {
    const grading = grade(submission);
    begun.set(submission, grading);
    // Its error is met if it is shown.
    grading.catch(() => {});
  };
  for await (const reading of saves(path, { goOn: () => isRead, expect })) {
    console.clear();
    try {
      if (reading instanceof UserError) throw reading;
      const report = await (begun.get(reading) ?? grade(reading));
      show(report, reading);
      if (previous) process.stderr.write(`\n${renderChanges(previous, report, terminalOptions(process.stderr))}`);
      previous = report;
    } catch (error) {
      // No save will mend a wrong path or option.
      if (isFirst && !(error instanceof SubmissionError)) throw error;
      complain(error);
    }
    isFirst = false;
    console.error(say("\nEsperando a que guardes. Ctrl+C termina.", "\nWaiting for you to save. Ctrl+C ends."));
  }
}
