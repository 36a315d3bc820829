import { createHash } from "node:crypto";
import { groupBy } from "../../common/group-by.ts";
import type { Decision, Who } from "../decisions/decision.ts";
import type { Result } from "../result.ts";
import type { Standing } from "../standing.ts";
import { byResult, reasonsToLook, type Student } from "../student.ts";

/** What is reviewed in one go: a submission with all who share it, or a student who has none. */
export interface ReviewCase {
  /** Names it in addresses, and is the same after another batch. */
  readonly key: string;
  readonly title: string;
  readonly result: Result | undefined;
  /** Empty for a submission that counts for nobody, such as one of two that name the same student. */
  readonly students: readonly Student[];
  /** Why it needs a person. */
  readonly reasons: readonly string[];
  readonly decisions: readonly Decision[];
}

/** Submissions that fail for one reason. */
export interface SharedCause {
  readonly title: string;
  readonly hint: string | undefined;
  readonly cases: readonly ReviewCase[];
}

export function casesOf({ run, students }: Standing): ReviewCase[] {
  const teams = byResult(students);
  const { compare } = new Intl.Collator("es", { numeric: true });
  return [
    ...run.results.map((result) => caseOf("work", result.handin, result, teams.get(result) ?? [])),
    ...students.filter(({ result }) => !result).map((student) => caseOf("person", student, undefined, [student])),
  ].sort((first, second) => compare(first.title, second.title));
}

function caseOf(kind: string, { name, id }: Who, result: Result | undefined, students: readonly Student[]): ReviewCase {
  const reasons = [
    ...groupBy(
      students.flatMap((student) => reasonsToLook(student).map((reason) => ({ student, reason }))),
      ({ reason }) => reason,
    ),
  ];
  const names = students.toSorted((a, b) => Number(a.byReceipt) - Number(b.byReceipt)).map((student) => student.name);
  return {
    key: createHash("sha256")
      .update(JSON.stringify([kind, name, id]))
      .digest("hex")
      .slice(0, 12),
    title: students.length > 1 && !names.includes(name) ? `${name}: ${names.join(" + ")}` : names.join(" + ") || name,
    result,
    students,
    reasons: reasons.map(([reason, some]) =>
      some.length < students.length ? `${some.map(({ student }) => student.name).join(", ")}: ${reason}` : reason,
    ),
    decisions: [...new Map(students.flatMap(({ decisions }) => decisions).map((each) => [each.id, each])).values()],
  };
}

/** The commonest first. */
export function sharedCauses(cases: readonly ReviewCase[], { locale }: Standing): SharedCause[] {
  const failures = cases.flatMap((each) => {
    const { summary, problem } = (each.students.length > 0 && each.result) || {};
    // A problem starts with the name of the student's file.
    const problems = problem
      ? [{ title: problem.message[locale].replace(/^.*?\.\w{2,4} /, "… "), hint: undefined }]
      : [];
    const causes = summary?.causes.map(({ id, title, hint }) => ({ title: `${title} (${id})`, hint })) ?? problems;
    return causes.map((cause) => ({ ...cause, each }));
  });
  return [...groupBy(failures, ({ title, hint }) => `${title}\n${hint}`).values()]
    .filter((alike) => alike.length > 1)
    .map((alike) => ({ title: alike[0].title, hint: alike[0].hint, cases: alike.map(({ each }) => each) }))
    .sort((first, second) => second.cases.length - first.cases.length);
}

/** The comments made so far, the most used first. */
export function earlierComments(cases: readonly ReviewCase[]): string[] {
  const comments = cases.flatMap(({ decisions }) => decisions.filter(({ kind }) => kind === "comment"));
  return [...groupBy(comments, ({ text }) => text)].sort(([, a], [, b]) => b.length - a.length).map(([text]) => text);
}
