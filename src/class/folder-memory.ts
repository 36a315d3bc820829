import { randomInt } from "node:crypto";
import { existsSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import { STYLE_GROUP } from "../analysis/style/style-checks.ts";
import { type UserError, userError } from "../common/errors.ts";
import { packagePath } from "../common/package.ts";
import type { Rubric } from "../contract/rubric.ts";
import type { ExamSettings } from "../grading/grader.ts";
import { recognise } from "../grading/recognise.ts";
import { rubricFor } from "../kit/lab-file/recorded-lab.ts";
import { readJson, readTextFile } from "../submission/read-json.ts";
import { type ClassRun, classRubric, loadRun, RUN_FILE, readResults } from "./class-run.ts";
import type { DecimalMark } from "./gradebooks/gradebook.ts";
import type { Upload } from "./layouts/layout.ts";
import { OUTPUTS, type OutFolder, STORE } from "./out-folder.ts";
import type { Result } from "./result.ts";
import { loadRubrics, type Scheme } from "./rubrics.ts";

const SETTINGS_FILE = `${STORE}/settings.json`;
const RUBRIC_COPY = `${STORE}/rubric.json`;
/** The widest range that `randomInt` draws from. */
const SEEDS = 2 ** 48 - 1;

interface Settings {
  readonly seed: number;
  readonly decimalMark?: DecimalMark | undefined;
  readonly lab?: LabMark | undefined;
}

/** What earlier batches left in a folder, for the options that the next one is not given. */
export interface FolderMemory extends Settings {
  readonly run: ClassRun | undefined;
  readonly rubricPath: string | undefined;
  /** The whole rubric of a folder from 1.0.0 or 1.1.0, which did not note whether it was given one. */
  readonly oldRubric: Rubric | undefined;
}

/** How many submissions tell which lab a class is of, before any is graded. */
const SAMPLE = 9;

/** What tells one lab from another. */
type LabMark = Pick<Rubric, "lab" | "groups">;

/** A new folder gets a seed that nobody has seen. */
export function recall(out: OutFolder): FolderMemory {
  const schema = packagePath("schemas/batch-settings.schema.json");
  const settings = out.has(SETTINGS_FILE) ? readJson<Settings>(out.pathOf(SETTINGS_FILE), schema) : undefined;
  const run = out.has(RUN_FILE) ? loadRun(out) : undefined;
  const results = run ? undefined : readResults(out);
  const rubric = run ? classRubric(run) : results?.rubric;
  // Where nothing was graded, the rubric is of no lab in particular.
  const hasGraded = run?.results.some(({ summary }) => summary) ?? results?.submissions.some(({ report }) => report);
  return {
    seed: settings?.seed ?? run?.options.seed ?? results?.seed ?? randomInt(SEEDS),
    decimalMark: settings?.decimalMark,
    lab: rubric && hasGraded ? { lab: rubric.lab, groups: rubric.groups } : settings?.lab,
    run,
    rubricPath: out.has(RUBRIC_COPY) ? out.pathOf(RUBRIC_COPY) : undefined,
    oldRubric: settings ? undefined : rubric,
  };
}

/** Comes before any grading, so that a run that is interrupted goes on with the same seed. */
export function remember(out: OutFolder, { seed, decimalMark, lab }: Settings, rubricPath: string | undefined): void {
  if (rubricPath) out.writeDurably(RUBRIC_COPY, readTextFile(rubricPath));
  out.writeDurably(SETTINGS_FILE, JSON.stringify({ schemaVersion: 1, seed, decimalMark, lab }));
}

/** For a batch without `--rubric`. `schemes` are then the labs' own. */
export function refuseLostRubric({ oldRubric }: FolderMemory, schemes: readonly Scheme[], out: OutFolder): void {
  const own = schemes.find(({ rubric }) => rubric.lab === oldRubric?.lab);
  if (!oldRubric || !own) return;
  const ids = own.checks.map(({ id }) => id);
  const old = rubricFor(oldRubric, ids);
  const { groups, weights } = own.rubric;
  const merged = {
    ...own.rubric,
    ...old,
    groups: { ...groups, ...old.groups },
    weights: { ...weights, ...old.weights },
  };
  const keys = (Object.keys(merged) as (keyof Rubric)[]).filter(
    (key) => !isDeepStrictEqual(merged[key], own.rubric[key]),
  );
  if (keys.length === 0) return;
  throw userError(
    `${out.path} se corrigió con una rúbrica distinta de la que tiene hoy la práctica, en: ${keys.join(", ")}. Dala otra vez con --rubric, o da un fichero con {} para usar la de la práctica.`,
    `${out.path} was graded with a rubric that differs from the one that the lab has today, in: ${keys.join(", ")}. Give it again with --rubric, or give a file that holds {} to use the lab's.`,
  );
}

/** For a batch without `--gradebook` or `--fixtures`, where the folder cannot supply the one that it used. */
export function refuseLostInputs(
  { run }: FolderMemory,
  given: { gradebook?: unknown; fixtures?: unknown },
  out: OutFolder,
): void {
  const fixtures = given.fixtures ? undefined : run?.options.fixtures;
  if (fixtures && !existsSync(fixtures)) throw giveAgain("--fixtures", out);
  if (!given.gradebook && !run?.gradebook && out.has(OUTPUTS.gradebook)) throw giveAgain("--gradebook", out);
}

/** Times that were read before a hand-in came would let it pass for punctual. `option` gave them to the `earlier` run. */
export function refuseOldTimes(option: string, earlier: ClassRun, run: ClassRun): void {
  const keyOf = ({ handin, workHash }: Result) => `${handin.id ?? handin.name}/${workHash}`;
  const known = new Set(earlier.results.map(keyOf));
  const name = run.results.find((result) => !known.has(keyOf(result)))?.handin.name;
  if (name === undefined || !classRubric(run).deadline) return;
  throw userError(
    `La entrega de ${name} es posterior a las horas que guarda la carpeta. Repite con ${option} y un fichero al día.`,
    `The hand-in of ${name} is newer than the times that the folder keeps. Run again with ${option} and an up-to-date file.`,
  );
}

function giveAgain(option: string, { path }: OutFolder): UserError {
  return userError(
    `${path} se corrigió con ${option}, y ya no lo encuentra. Indícalo otra vez.`,
    `${path} was graded with ${option}, and can no longer find it. Give it again.`,
  );
}

/** A folder's decisions and extensions are for its lab. Two labs may have one name, but then share no part. */
export function refuseOtherLab(kept: LabMark, next: LabMark | undefined, { path }: OutFolder): void {
  const sharesPart = Object.keys(kept.groups).some((id) => id !== STYLE_GROUP && Object.hasOwn(next?.groups ?? {}, id));
  if (kept.lab === next?.lab && sharesPart) return;
  throw userError(
    `${path} guarda las notas y decisiones de la práctica «${kept.lab}», y esta es otra. Elige otra carpeta con --out, o indica aquella con --lab.`,
    `${path} holds the grades and decisions of the lab "${kept.lab}", and this is another. Choose another folder with --out, or name that lab with --lab.`,
  );
}

/** The lab that was named, or the one that most of the first submissions look like, or else the `kept` one if it is on offer. */
export async function likelyLab(
  settings: ExamSettings,
  handins: readonly Upload[],
  kept: LabMark,
): Promise<LabMark | undefined> {
  const rubrics = (await loadRubrics(settings, undefined)).schemes.map(({ rubric }) => rubric);
  if (rubrics.length === 1) return rubrics[0];
  const seen: string[] = [];
  for (const handin of handins) {
    // Grading says what is wrong with one that cannot be read.
    const found = await handin
      .read()
      .then((submission) => recognise(submission, settings.labs))
      .catch(() => undefined);
    await found?.workspace.close();
    if (found && seen.push(found.lab.name) === SAMPLE) break;
  }
  const likely = seen.find((lab) => seen.filter((name) => name === lab).length > seen.length / 2) ?? kept.lab;
  return rubrics.find(({ lab }) => lab === likely);
}
