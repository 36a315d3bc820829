import { SubmissionError } from "../common/errors.ts";
import { text } from "../common/text.ts";
import { openWorkspace } from "../languages/open-workspace.ts";
import type { OpenWorkspace } from "../languages/runtime.ts";
import type { Submission } from "../submission/submission.ts";
import type { Lab } from "./lab.ts";
import { loadLab } from "./load-lab.ts";

export interface Recognised {
  readonly lab: Lab;
  readonly workspace: OpenWorkspace;
}

/** The lab and the language that a submission fits best. The caller closes the workspace. */
export async function recognise(
  submission: Submission,
  labPaths: readonly string[],
  requireSandbox?: boolean,
): Promise<Recognised> {
  const labs = await Promise.all(labPaths.map(loadLab));
  const supplied = labs.flatMap((lab) => lab.supplied);
  const fits: (Recognised & { fit: number; size: number })[] = [];
  for (const language of new Set(labs.flatMap((lab) => lab.languages))) {
    const workspace = await openWorkspace(submission, language, { supplied, requireSandbox });
    if (!workspace?.units.length) continue;
    const size = workspace.units.reduce((total, unit) => total + unit.text.length, 0);
    for (const lab of labs.filter(({ languages }) => languages.includes(language))) {
      fits.push({ lab, workspace, fit: lab.recognise(workspace.units), size });
    }
  }
  const [best] = fits.sort((a, b) => b.fit - a.fit || b.size - a.size);
  if (!best) {
    throw new SubmissionError(
      text(
        "No hay nada que corregir: no se encuentra código propio en ficheros .ts, .js o .pas.",
        "There is nothing to grade: no .ts, .js or .pas file of the student's was found.",
      ),
    );
  }
  if (best.fit > 0 || labs.length === 1) return best;
  const names = labs.map((lab) => lab.name).join(", ");
  throw new SubmissionError(
    text(
      `El código no se parece a ninguna práctica (${names}). Si es de una de ellas, indícala con --lab.`,
      `The code does not look like any lab (${names}). If it is one of them, name it with --lab.`,
    ),
  );
}
