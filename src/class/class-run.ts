import { UserError } from "../common/errors.ts";
import { groupBy } from "../common/group-by.ts";
import { packagePath, VERSION } from "../common/package.ts";
import { type Locale, text } from "../common/text.ts";
import type { Report } from "../contract/report.ts";
import type { Rubric } from "../contract/rubric.ts";
import { readJson } from "../submission/read-json.ts";
import type { TimeRow } from "./deadlines/sheets.ts";
import type { Who } from "./decisions/decision.ts";
import type { Gradebook } from "./gradebooks/gradebook.ts";
import type { Download } from "./layouts/open-class.ts";
import type { AlikePair } from "./likeness/pairs.ts";
import { OUTPUTS, type OutFolder, STORE } from "./out-folder.ts";
import type { Result } from "./result.ts";
import type { Scheme } from "./rubrics.ts";

export const RUN_FILE = `${STORE}/run.json`;

/** The options that decide an examination, as they were typed, so that another machine can resolve them. */
export interface BatchRunOptions {
  readonly lab?: string | undefined;
  readonly fixtures?: string | undefined;
  readonly locale: Locale;
  readonly seed: number;
}

/** All that a batch found. The outputs are made from this and from people's decisions, with no need of the download. */
export interface ClassRun extends Omit<Download, "handins"> {
  readonly options: BatchRunOptions;
  readonly fingerprint: string;
  /** The lab is a lecturer's own lab file, so it may ask for more than its statement does. */
  readonly isFromSolution?: boolean | undefined;
  readonly excel: boolean;
  readonly schemes: readonly [Scheme, ...Scheme[]];
  readonly gradebook?: Gradebook | undefined;
  readonly times: readonly TimeRow[];
  readonly results: readonly Result[];
  readonly alike: readonly AlikePair[];
}

export function saveRun(out: OutFolder, run: ClassRun): void {
  out.write(RUN_FILE, JSON.stringify({ ...run, schemaVersion: 1, graderVersion: VERSION }));
}

export function loadRun(out: OutFolder): ClassRun {
  if (out.has(RUN_FILE)) return readJson(out.pathOf(RUN_FILE), packagePath("schemas/batch-run.schema.json"));
  throw new UserError(
    out.has(STORE) || out.has(OUTPUTS.results)
      ? text(
          `${out.path} no guarda aún los ficheros de las entregas. Repite una vez la orden batch que la escribió: no se pierde nada.`,
          `${out.path} does not hold the submissions' files yet. Run the batch command that wrote it once more: nothing is lost.`,
        )
      : text(
          `${out.path} no es una carpeta de resultados: indica la que diste a batch con --out.`,
          `${out.path} is not an output folder: name the one that you gave to batch with --out.`,
        ),
  );
}

interface ClassResults {
  readonly seed?: number;
  readonly rubric: Rubric;
  readonly submissions: readonly { filesHash?: string; report?: Report; students: Who[] }[];
}

/** For what earlier versions kept nowhere else. */
export function readResults(out: OutFolder): ClassResults | undefined {
  if (!out.has(OUTPUTS.results)) return undefined;
  return readJson(out.pathOf(OUTPUTS.results), packagePath("schemas/results.schema.json"));
}

/** The rubric of the lab that most of the class handed in. */
export function classRubric({ results, schemes }: Pick<ClassRun, "results" | "schemes">): Rubric {
  const byLab = groupBy(results, ({ summary }) => summary?.lab ?? "");
  const count = ({ rubric }: Scheme) => byLab.get(rubric.lab)?.length ?? 0;
  return schemes.reduce((most, scheme) => (count(scheme) > count(most) ? scheme : most)).rubric;
}
