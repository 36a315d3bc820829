import type { Text } from "../common/text.ts";
import type { Report } from "../grading/report.ts";
import type { Receipt } from "../submission/receipt.ts";
import type { Handin } from "./layouts/layout.ts";

/** Why a submission has no grade. */
export interface Problem {
  /** `empty` and `student` are the student's doing; `setup` is the machine's or an option's; `grader` is our fault. */
  readonly kind: "empty" | "student" | "setup" | "grader";
  readonly message: Text;
}

/** As much of a report as stays in memory for the whole class. */
export type Summary = Pick<Report, "lab" | "language" | "score" | "maxScore" | "scoreBeforeGate" | "review" | "groups">;

/** What became of one submission. It has a summary or a problem. */
export interface Result {
  readonly handin: Handin;
  readonly filesHash?: string | undefined;
  readonly summary?: Summary | undefined;
  readonly problem?: Problem | undefined;
  readonly receipt?: Pick<Receipt, "time" | "group" | "authors"> | undefined;
  /** Reasons for a person to look, besides the report's. */
  readonly remarks: readonly Text[];
  /** Whether an earlier run examined it. */
  readonly reused?: boolean | undefined;
}

/** Whether running again, once the cause is mended, may give it a grade. */
export function isUnfinished({ problem }: Result): boolean {
  return problem?.kind === "setup" || problem?.kind === "grader";
}
