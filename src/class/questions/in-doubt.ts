// A failure that the class disputes keeps its points lost, but is provisional and blames no line.
import { type Locale, text } from "../../common/text.ts";
import type { Report } from "../../contract/report.ts";
import type { Result } from "../result.ts";
import { type Group, isUnder } from "./groups.ts";

/** The parts or routines in dispute, for each submission that has any. */
export function disputesIn(groups: readonly Group[]): Map<Result, string[]> {
  const owners = new Map<Result, string[]>();
  for (const { owner, members } of groups.filter(({ isQuestion, question }) => isQuestion && !question))
    for (const member of members) owners.set(member, [...(owners.get(member) ?? []), owner]);
  return owners;
}

export function disputeReason(owner: string, locale: Locale): string {
  return text(
    `Nota provisional. En ${owner}, buena parte de la clase se aparta de la solución, y puede que no sea un fallo: lo decidirá el profesor.`,
    `The grade is provisional. In ${owner}, much of the class differs from the solution, so it may be no fault: the lecturer will decide.`,
  )[locale];
}

export function withDisputes(report: Report, owners: readonly string[] | undefined): Report {
  if (!owners) return report;
  return {
    ...report,
    review: [...report.review, ...owners.map((owner) => disputeReason(owner, report.locale))],
    suspects: report.suspects.filter(({ checks }) => !checks.every((id) => owners.some((owner) => isUnder(owner, id)))),
  };
}
