import { text } from "../common/text.ts";
import { type CheckReport, type Examination, groupOf, REPORT_VERSION, type Report, selects } from "./report.ts";
import { checkShares, type Rubric, type RubricSubject, sum } from "./rubric.ts";

/** Turns what was found into a grade. `allChecks` is the whole lab's, so that `--only` changes no check's worth. */
export function score(examination: Examination, rubric: Rubric, allChecks: RubricSubject["checks"]): Report {
  const checks = scoreChecks(examination, rubric, checkShares(rubric, allChecks));
  const { points: scoreBeforeGate, maxPoints: maxScore } = tally(checks);
  const { gate } = rubric;
  const gated = checks.some((check) => groupOf(check.id) === gate?.group && check.status === "fail");
  const capped = gate && gated ? Math.min(gate.cap, scoreBeforeGate) : scoreBeforeGate;
  const gateReason = text(
    `Falla «${gate?.group}», que limita la nota a ${withComma(gate?.cap)}. Sin ese límite sería ${withComma(scoreBeforeGate)}.`,
    `"${gate?.group}" failed, which caps the grade at ${gate?.cap}. Without the cap it would be ${scoreBeforeGate}.`,
  );
  const { groups, checks: _results, sources, ...facts } = examination;
  return {
    schemaVersion: REPORT_VERSION,
    ...facts,
    score: capped,
    maxScore,
    scoreBeforeGate,
    gated,
    review: gated ? [gateReason[examination.locale], ...examination.review] : examination.review,
    groups: groups.map((group) => ({ ...group, ...tally(checks.filter((check) => groupOf(check.id) === group.id)) })),
    checks: checks.map((check) => ({ ...check, points: round(check.points, 4), maxPoints: round(check.maxPoints, 4) })),
    sources,
  };
}

function scoreChecks(examination: Examination, rubric: Rubric, shares: ReadonlyMap<string, number>): CheckReport[] {
  const explainedBy = new Map<string, string>();
  return examination.checks.map(({ cause, advisory, ...result }) => {
    const maxPoints = (shares.get(result.id) ?? 0) * rubric.scale;
    const earned = result.status === "pass" || (result.status === "note" && !advisory);
    const hidden = rubric.hidden.some((selector) => selects(selector, result.id)) || undefined;
    const check = { ...result, points: earned ? maxPoints : 0, maxPoints, hidden };
    // A hidden check explains nothing to the student, so it cannot stand in for another.
    if (cause === undefined || hidden) return check;
    const sameAs = explainedBy.get(cause);
    if (sameAs) return { ...check, hint: undefined, evidence: undefined, sameAs };
    explainedBy.set(cause, check.id);
    return check;
  });
}

function tally(checks: readonly CheckReport[]): { points: number; maxPoints: number } {
  return {
    points: round(sum(checks.map((check) => check.points)), 2),
    maxPoints: round(sum(checks.map((check) => check.maxPoints)), 2),
  };
}

function withComma(value: number | undefined): string {
  return String(value).replace(".", ",");
}

function round(value: number, decimals: number): number {
  return Math.round(value * 10 ** decimals + 1e-7) / 10 ** decimals;
}
