import type { Locale, Text } from "../common/text.ts";
import type { Enrolled } from "./gradebooks/gradebook.ts";
import type { Named } from "./names.ts";
import type { Result } from "./result.ts";

export interface Override {
  readonly grade: number;
  readonly reason: string;
}

/** Someone whom the download, a receipt or the gradebook names. */
export interface Person extends Named {
  readonly id: string | undefined;
  readonly enrolled: Enrolled | undefined;
  /** The submissions that the LMS or the folder gives as theirs. */
  readonly own: Result[];
  /** Others' submissions whose receipts name them. */
  readonly claimed: Result[];
}

/** One row of the grades. */
export interface Student extends Person {
  /** The submission that their grade, or their problem, comes from. */
  readonly result: Result | undefined;
  readonly byReceipt: boolean;
  readonly late: boolean;
  /** Why there is no computed grade. */
  readonly problem: Text | undefined;
  readonly remarks: readonly Text[];
  readonly override?: Override | undefined;
}

export function gradeOf({ override, result }: Student): number | undefined {
  return override?.grade ?? result?.summary?.score;
}

/** Why a person should look at this student's work, besides its having no grade. */
export function reviewOf({ result, remarks }: Student, locale: Locale): string[] {
  return [...(result?.summary?.review ?? []), ...remarks.map((remark) => remark[locale])];
}

export function hasHandedIn({ own, claimed }: Person): boolean {
  return own.length + claimed.length > 0;
}

/** The problem and the remarks that await the instructor. None once the instructor has given a grade. */
export function reasonsToLook(student: Student, locale: Locale): string[] {
  if (student.override || !hasHandedIn(student)) return [];
  return [...(student.problem ? [student.problem[locale]] : []), ...reviewOf(student, locale)];
}
