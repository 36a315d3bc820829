import { UserError } from "../common/errors.ts";
import { packagePath } from "../common/package.ts";
import type { ExamSettings } from "../grading/grader.ts";
import { describeLab, loadLab } from "../grading/load-lab.ts";
import type { Examination, Report } from "../grading/report.ts";
import { loadRubric, type Rubric, type RubricSubject } from "../grading/rubric.ts";
import { score } from "../grading/score.ts";
import { readJson } from "../submission/read-json.ts";

/** The rubric of each lab that a submission may turn out to be. */
export interface Rubrics {
  /** The labs' own, or as the instructor's file changes them. Never empty. */
  readonly usable: readonly [Rubric, ...Rubric[]];
  /** Throws a `UserError` if the instructor's file does not fit this examination's lab. */
  apply(examination: Examination): Report;
}

/** Throws at once if the file at `path` fits none of the labs. */
export async function loadRubrics({ labs, fixtures }: ExamSettings, path: string | undefined): Promise<Rubrics> {
  const subjects = await Promise.all(labs.map(async (lab) => describeLab(await loadLab(lab), fixtures)));
  const byLab = new Map(subjects.map((subject) => [subject.name, { subject, rubric: attempt(subject, path) }]));
  const [first, ...others] = [...byLab.values()].flatMap(({ rubric }) => (rubric instanceof UserError ? [] : rubric));
  if (first === undefined) {
    const named = path && readJson<Partial<Rubric>>(path, packagePath("schemas/rubric.schema.json")).lab;
    throw (byLab.get(named ?? "") ?? [...byLab.values()][0])?.rubric;
  }
  return {
    usable: [first, ...others],
    apply(examination) {
      const found = byLab.get(examination.lab);
      if (found === undefined) throw new Error(`examined for an unknown lab, ${examination.lab}`);
      if (found.rubric instanceof UserError) throw found.rubric;
      return score(examination, found.rubric, found.subject.checks);
    },
  };
}

function attempt(subject: RubricSubject, path: string | undefined): Rubric | UserError {
  try {
    return loadRubric(subject, path);
  } catch (error) {
    if (error instanceof UserError) return error;
    throw error;
  }
}
