// The lecturer's answer to a question about a class, and what it changes in the grading.
import { createHash } from "node:crypto";
import { type ClassAnswer, caseOf } from "../../contract/differences.ts";
import type { Journal, RecordedAnswer } from "../decisions/journal.ts";
import type { Result } from "../result.ts";
import type { Group } from "./groups.ts";

/** "Right too", "wrong" and "never try that". */
export const VERDICTS: readonly RecordedAnswer["verdict"][] = ["right", "wrong", "never"];

export function verdictsFor({ isAboutTheLab }: Group): readonly RecordedAnswer["verdict"][] {
  return isAboutTheLab ? ["wrong"] : VERDICTS;
}

export function answerTo(group: Group, verdict: RecordedAnswer["verdict"]): RecordedAnswer {
  const { id, owner, title, contrast, question, disputed = [] } = group;
  const facts = { question: id, verdict, owner, title, contrast, workHash: typicalMember(group).workHash };
  if (question) return { ...facts, answers: { [question.key]: question.isRightIf === (verdict !== "wrong") } };
  if (verdict === "wrong") return facts;
  return verdict === "right" ? { ...facts, rightToo: disputed } : { ...facts, never: disputed.map(caseOf) };
}

function typicalMember({ owner, members, disputed }: Group): Result {
  const shared = new Set(disputed);
  const distanceOf = ({ summary }: Result): number => {
    const { wrong = [] } = summary?.differences?.find((one) => one.owner === owner) ?? {};
    return wrong.length + shared.size - 2 * wrong.filter((one) => shared.has(one)).length;
  };
  return members.reduce((best, member) => (distanceOf(member) < distanceOf(best) ? member : best));
}

/** The latest answer to each question. */
export function answersIn(journal: Journal): RecordedAnswer[] {
  const all = journal.steps().flatMap(({ answers = [] }) => answers);
  return [...new Map(all.map((answer) => [answer.question, answer])).values()];
}

/** Those that could change the grade of a submission that differs from the solution in these parts or routines. */
export function answersReaching(owners: readonly string[] = [], answers: readonly ClassAnswer[]): ClassAnswer[] {
  return answers
    .filter((one) => owners.includes(one.owner) && (one.answers ?? one.never ?? one.rightToo))
    .map(({ owner, answers, never, rightToo }) => ({ owner, answers, never, rightToo }));
}

/** Nothing for no answers, which is how results were stored before there were any. */
export function digestOfAnswers(answers: readonly ClassAnswer[]): string | undefined {
  return answers.length > 0 ? createHash("sha256").update(JSON.stringify(answers)).digest("hex") : undefined;
}
