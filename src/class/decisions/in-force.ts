import { type Locale, text } from "../../common/text.ts";
import type { Rubric } from "../../grading/rubric.ts";
import { groupBy } from "../group-by.ts";
import type { Credited } from "../student.ts";
import { scaleFor } from "./address.ts";
import { type Decision, describeChoice, isForFiles, matterOf } from "./decision.ts";

export interface InForce {
  /** By matter. */
  readonly holding: ReadonlyMap<string, Decision>;
  readonly comments: readonly Decision[];
  /** Conflicts, and decisions made for other files or another scale. None of those is applied. */
  readonly questions: readonly string[];
  /** The same for what cannot change the grade. */
  readonly lapsed: readonly string[];
}

/** Sorts one student's decisions into those that hold and those that a person has to look at again. */
export function inForce(
  decisions: readonly Decision[],
  { student, isInTeam, rubric, locale }: { student: Credited; isInTeam: boolean; rubric: Rubric; locale: Locale },
): InForce {
  const say = (es: string, en: string) => text(es, en)[locale];
  const label = (decision: Decision) => `${describeChoice(decision, locale)} (${decision.by})`;
  const objection = (decision: Decision): string | undefined => {
    const scale = scaleFor(decision, rubric);
    if (!isForFiles(decision, student.result))
      return say("se decidió para otros ficheros", "was decided for other files");
    if (scale === undefined)
      return say("es de un criterio que la rúbrica ya no tiene", "is for a criterion that the rubric no longer has");
    if (decision.kind === "adjust" && !student.result?.summary)
      return say("no tiene nota que ajustar", "has no grade to adjust");
    if (decision.scale === scale || decision.kind === "comment" || decision.kind === "late") return undefined;
    return say(
      `se decidió sobre ${decision.scale}, y la escala es ahora ${scale}`,
      `was decided out of ${decision.scale}, and the scale is now ${scale}`,
    );
  };
  const question = (decision: Decision) =>
    `${say("Sin aplicar", "Not applied")}: ${label(decision)} ${objection(decision)}.`;

  const holding = new Map<string, Decision>();
  const [questions, lapsed]: [string[], string[]] = [[], []];
  const matters = groupBy(decisions, (decision) => matterOf(decision) ?? "");
  const comments = matters.get("") ?? [];
  matters.delete("");
  for (const [matter, all] of matters) {
    const rivals = isInTeam && all.some((each) => each.student) ? all.filter((each) => each.student) : all;
    const sound = rivals.filter((decision) => !objection(decision));
    const distinct = new Set(sound.map(({ kind, value }) => `${kind} ${value}`));
    if (distinct.size === 1) holding.set(matter, sound.findLast((each) => each.text) ?? (sound[0] as Decision));
    else if (distinct.size > 1)
      questions.push(`${say("Decisiones en conflicto", "Decisions in conflict")}: ${sound.map(label).join("; ")}.`);
    // Accepting one grade says nothing against the next.
    else questions.push(...rivals.filter(({ kind }) => kind !== "accept").map(question));
  }
  lapsed.push(...comments.filter(objection).map(question));
  const said = comments.filter((comment) => !objection(comment));
  const distinct = new Map(said.map((comment) => [JSON.stringify([comment.text, comment.place]), comment]));
  return { holding, comments: [...distinct.values()], questions, lapsed };
}
