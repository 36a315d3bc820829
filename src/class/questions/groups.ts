// A class differs from the solution in few ways. Each is a group, and a group that may be no fault is a question.
import { createHash } from "node:crypto";
import { groupBy } from "../../common/group-by.ts";
import { once } from "../../common/once.ts";
import { type Locale, text } from "../../common/text.ts";
import {
  type Contrast,
  caseOf,
  type Differences,
  type Question,
  type WrongAnswer,
} from "../../contract/differences.ts";
import { groupOf } from "../../contract/report.ts";
import type { RecordedAnswer } from "../decisions/journal.ts";
import type { Result } from "../result.ts";

const FEWEST_WITNESSES = 3;
// Outside the statement each program gives something else. So may a weak class on a hard case, but less often.
const BY_FAR = 2;
// A case that fewer of a group get wrong is another difference, and must not pass with the first.
const [SHARE_OF_A_GROUP, SHARE_IF_DISPUTED] = [0.75, 0.5];

/** The submissions that differ from the solution in one way. */
export interface Group {
  /** Short enough to type, and the same in every batch of one folder. */
  readonly id: string;
  /** The part or routine. For a lab with no solution, the check. */
  readonly owner: string;
  /** The question, or what is wrong. */
  readonly title: string;
  /** Their grades wait for the lecturer's answer. */
  readonly isQuestion: boolean;
  /** The smallest case of the first member. */
  readonly contrast?: Contrast<string> | undefined;
  readonly members: readonly [Result, ...Result[]];
  /** What it asks is one of the lab file's questions. */
  readonly question?: Question<string> | undefined;
  /** Or else it is about these firm cases, each with the answer that most of the members give. */
  readonly disputed?: readonly WrongAnswer[] | undefined;
  /** Or else it is about a whole part, and the only answer is that the grades stand. */
  readonly isAboutTheLab?: true;
}

/** One submission's differences in one routine, type or program. */
interface OwnDifferences extends Differences<string> {
  readonly result: Result;
}

/** Questions come first, and the largest first. One that has been answered is not asked about again. */
export function findGroups(
  results: readonly Result[],
  answers: readonly RecordedAnswer[],
  locale: Locale,
  isFromSolution = false,
): Group[] {
  const witnesses = results.flatMap((result) => (result.summary?.differences ?? []).map((one) => ({ ...one, result })));
  // Each language has its own solution, and so its own cases.
  const byOwner = groupBy(witnesses, ({ owner, result }) => `${owner} ${result.summary?.language}`);
  const groups = [
    ...doubtGroups(witnesses),
    ...[...byOwner.values()].flatMap((some) => firmGroups(some, answers, locale)),
    ...causeGroups(results),
  ];
  // One who has ruled against much of the class on firm cases has already stood by that part.
  const isUpheld = ({ owner }: Group): boolean =>
    answers.some((one) => one.verdict === "wrong" && !one.answers && isUnder(owner, one.owner));
  const hard = isFromSolution ? hardParts(results, groups, locale).filter((one) => !isUpheld(one)) : [];
  return [...hard, ...groups].sort(
    (a, b) => Number(b.isQuestion) - Number(a.isQuestion) || b.members.length - a.members.length,
  );
}

function idOf(...parts: readonly string[]): string {
  return createHash("sha256").update(parts.join("\n")).digest("hex").slice(0, 8);
}

function membersOf(some: readonly { readonly result: Result }[]): Group["members"] {
  return [...new Set(some.map(({ result }) => result))] as [Result, ...Result[]];
}

function doubtGroups(witnesses: readonly OwnDifferences[]): Group[] {
  const doubts = witnesses.flatMap(({ owner, doubts, result }) => doubts.map((one) => ({ ...one, owner, result })));
  return [...groupBy(doubts, ({ owner, question }) => idOf(owner, question.key))].map(([id, some]) => {
    some.sort((a, b) => a.contrast.input.length - b.contrast.input.length);
    const [{ owner, question, contrast }] = some;
    return { id, owner, title: question.asks, isQuestion: true, contrast, question, members: membersOf(some) };
  });
}

/** Groups by the smallest case that goes wrong, and the answer to it. */
function firmGroups(witnesses: readonly OwnDifferences[], answers: readonly RecordedAnswer[], locale: Locale): Group[] {
  const pairs = witnesses.flatMap((witness) => witness.wrong.map((wrong) => ({ witness, wrong })));
  const [byAnswer, byCase] = [groupBy(pairs, ({ wrong }) => wrong), groupBy(pairs, ({ wrong }) => caseOf(wrong))];
  const agreeing = (wrong: WrongAnswer): number => witnesses.length - (byCase.get(caseOf(wrong))?.length ?? 0);
  const isWeakClass = answers.some(({ owner, verdict }) => owner === witnesses[0]?.owner && verdict === "wrong");
  /** Those who outnumber the solution on a case: with one answer, or by far with any. */
  const rivalsOn = once((wrong: WrongAnswer): OwnDifferences[] => {
    const alike = (byAnswer.get(wrong) ?? []).map(({ witness }) => witness);
    const any = (byCase.get(caseOf(wrong)) ?? []).flatMap(({ witness }) => (witness.isHopeless ? [] : witness));
    if (alike.length >= FEWEST_WITNESSES && alike.length > agreeing(wrong)) return alike;
    const hasVoice = !isWeakClass && (byAnswer.get(wrong) ?? []).some(({ witness }) => !witness.isHopeless);
    return hasVoice && any.length >= FEWEST_WITNESSES && any.length > BY_FAR * agreeing(wrong) ? any : [];
  });
  /** The cases on which these differ in one way, each with their commonest answer. */
  const sharedBy = (rivals: readonly OwnDifferences[]): WrongAnswer[] => {
    const all = rivals.flatMap(({ wrong }) => wrong);
    return [...groupBy(all, caseOf).values()].flatMap((given) => {
      const alike = [...groupBy(given, String).values()];
      const [commonest] = alike.reduce((most, some) => (some.length > most.length ? some : most));
      const least = rivalsOn(commonest).length > 0 ? SHARE_IF_DISPUTED : SHARE_OF_A_GROUP;
      return given.length >= least * rivals.length ? commonest : [];
    });
  };

  const left = new Set(witnesses.filter(({ wrong }) => wrong.length > 0));
  const firsts = [...groupBy([...left], ({ wrong }) => wrong[0] as WrongAnswer)];
  const groups: Group[] = [];
  const isDisputed = (first: WrongAnswer): number => Number(rivalsOn(first).length > 0);
  firsts.sort(([a, ofA], [b, ofB]) => isDisputed(b) - isDisputed(a) || ofB.length - ofA.length);
  for (const [first, all] of firsts) {
    const own = all.filter((witness) => left.has(witness));
    if (!own[0]) continue;
    const id = idOf(own[0].owner, first);
    const disputed = answers.some(({ question }) => question === id) ? [] : sharedBy(rivalsOn(first));
    // Whoever is shown a disputed case as their failure waits too, whatever they answer to it.
    const cases = new Set(disputed.map(caseOf));
    const waiting = [...(cases.size > 0 ? left : [])].filter(
      ({ wrong, isHopeless }) => !isHopeless && cases.has(caseOf(wrong[0] as WrongAnswer)),
    );
    const members = [...own.sort((a, b) => a.wrong.length - b.wrong.length), ...waiting];
    for (const member of members) left.delete(member);
    const isQuestion = disputed.length > 0;
    const title = isQuestion ? disputeTitle(cases.size, agreeing(first), locale) : wrongTitle(own[0], locale);
    const { owner, contrast } = own[0];
    groups.push({ id, owner, title, isQuestion, contrast, disputed, members: membersOf(members) });
  }
  return groups;
}

/**
 * The parts that nearly all the class fails, in whatever ways. The lab may then ask for what the statement did not: a
 * helper of the solution, or the keys of its menu.
 */
function hardParts(results: readonly Result[], groups: readonly Group[], locale: Locale): Group[] {
  const failures = results.flatMap(
    (result) => result.summary?.causes.map(({ id }) => ({ result, part: groupOf(id) })) ?? [],
  );
  return [...groupBy(failures, ({ part }) => part)].flatMap(([owner, some]) => {
    const disputes = groups.filter((one) => one.isQuestion && !one.question && isUnder(owner, one.owner));
    const waiting = new Set(disputes.flatMap(({ members }) => members));
    const [first, ...others] = membersOf(some).filter((result) => !waiting.has(result));
    const passing = results.filter(({ summary }) =>
      summary?.groups.some(({ id, points, maxPoints }) => id === owner && points === maxPoints),
    ).length;
    // Those who could not be judged speak for the lab no more than those who fail.
    const against = results.filter(({ summary }) => summary).length - passing - waiting.size;
    if (!first || against < FEWEST_WITNESSES || against <= BY_FAR * passing) return [];
    const title = text(
      `Pocos de la clase superan esta parte (${passing}). Lee algún fallo: si la práctica pide lo que el enunciado, están mal. Si no, corrige lab.yaml.`,
      `Few of the class pass this part (${passing}). Read a failure or two: if the lab asks what the statement does, they are wrong. If not, mend lab.yaml.`,
    )[locale];
    const contrast = first.summary?.differences?.find((one) => isUnder(owner, one.owner))?.contrast;
    return {
      id: idOf(owner),
      owner,
      title,
      isQuestion: true,
      isAboutTheLab: true,
      contrast,
      members: [first, ...others],
    };
  });
}

function disputeTitle(cases: number, agreeing: number, locale: Locale): string {
  return text(
    `Varios dan otra respuesta que la solución, y menos (${agreeing}) la suya. ¿Lo permite el enunciado? Casos: ${cases}.`,
    `Several give another answer than the solution, and fewer (${agreeing}) give its own. Does the statement allow it? Cases: ${cases}.`,
  )[locale];
}

function wrongTitle({ owner, result }: OwnDifferences, locale: Locale): string {
  const cause = result.summary?.causes.find(({ id }) => isUnder(owner, id));
  return cause?.title ?? text("Da otra respuesta que la solución", "It gives another answer than the solution")[locale];
}

export function isUnder(owner: string, checkId: string): boolean {
  return checkId === owner || checkId.startsWith(`${owner}.`);
}

/** Failures with no wrong answer to go by, such as a game's or a missing routine's, are grouped by what they say. */
function causeGroups(results: readonly Result[]): Group[] {
  const causes = results.flatMap((result) => {
    const compared = result.summary?.differences?.filter(({ wrong }) => wrong.length > 0) ?? [];
    const others = result.summary?.causes.filter(({ id }) => !compared.some(({ owner }) => isUnder(owner, id)));
    return others?.map((cause) => ({ ...cause, result })) ?? [];
  });
  return [...groupBy(causes, ({ id, title, hint = "" }) => idOf(id, title, hint))].map(([id, some]) => {
    const [{ id: owner, title }] = some;
    return { id, owner, title, isQuestion: false, members: membersOf(some) };
  });
}
