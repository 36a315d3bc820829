import { readFileSync, statSync } from "node:fs";
import { basename, dirname, join, posix, resolve, sep } from "node:path";
import type { Locale } from "../common/text.ts";
import { DEFAULT_SEED } from "../grading/grader.ts";
import type { Lab } from "../grading/lab.ts";
import { describeLab } from "../grading/load-lab.ts";
import { selects } from "../grading/report.ts";
import { loadRubric } from "../grading/rubric.ts";
import { RECORDED_FOLDER } from "../kit/lab-file/open-lab.ts";
import { rubricFor } from "../kit/lab-file/recorded-lab.ts";
import { shellCommand } from "../reports/shell.ts";
import { listFolder } from "../submission/list-folder.ts";
import type { Files } from "./template.ts";

/** How an instructor wants a lab graded. */
export interface Course {
  readonly lab: Lab;
  /** Where the lab is, unless it is built in. */
  readonly labPath: string | undefined;
  /** It is a lab file, or a recording of one, and not built in. */
  readonly isData: boolean;
  readonly locale: Locale;
  readonly seed: number | undefined;
  readonly rubric: string | undefined;
  readonly fixtures: string | undefined;
}

type Readers = "instructors" | "students";

/** A course made portable: copies of its files, and the arguments of `check` that name the copies, quoted. */
export interface Carried {
  readonly files: Files;
  readonly arguments: string;
  /** The same, as pairs of an option and its value. */
  readonly flags: readonly string[];
}

/** A lab file as a recording, which holds no solution. For students it holds no hidden case either. */
export async function recordCourse(course: Course, readers: Readers, languages = course.lab.languages): Promise<Files> {
  const { lab, seed = DEFAULT_SEED, rubric, fixtures } = course;
  const subject = describeLab(lab, fixtures);
  const whole = loadRubric(subject, readers === "students" ? rubric : undefined);
  const isHidden = (id: string): boolean =>
    readers === "students" && whole.hidden.some((selector) => selects(selector, id));
  const leavesOut = (id: string): boolean =>
    [id, ...(subject.checks.find((check) => check.id === id)?.needs ?? [])].some(isHidden);
  const files = await lab.record?.({ seed, languages, leavesOut });
  if (!files) return {};
  // The rubric goes with it, without the checks that were left out.
  const kept = subject.checks.map(({ id }) => id).filter((id) => !leavesOut(id));
  return { ...files, "rubric.json": `${JSON.stringify(rubricFor(whole, kept), undefined, 2)}\n` };
}

export async function carry(course: Course, folder: string, readers: Readers = "instructors"): Promise<Carried> {
  const { lab, labPath, isData, locale, seed, rubric, fixtures } = course;
  const files: Record<string, Uint8Array | string> = {};
  const flags = ["--lab", lab.name, "--locale", locale];
  const copyFolder = async (from: string, to: string, except: readonly string[] = []) => {
    for (const entry of listFolder(from)) {
      const isLeftOut = except.some((left) => resolve(from, entry.path).startsWith(resolve(left) + sep));
      if (!isLeftOut) files[posix.join(folder, to, entry.path)] = await entry.read();
    }
  };
  if (labPath !== undefined) {
    // A lab written as code finds its lab file's recording beside it.
    const recorded = posix.join(folder, "lab", isData ? "" : RECORDED_FOLDER);
    for (const [name, content] of Object.entries(await recordCourse(course, readers)))
      files[`${recorded}/${name}`] = content;
  }
  if (isData) flags[1] = posix.join(folder, "lab");
  else if (labPath !== undefined) {
    const isFile = statSync(labPath).isFile();
    const solutions = [lab.paths.reference, join(lab.paths.fixtures, "submissions")];
    await copyFolder(isFile ? dirname(labPath) : labPath, "lab", solutions);
    flags[1] = posix.join(folder, "lab", isFile ? basename(labPath) : "");
  }
  if (seed !== undefined) flags.push("--seed", String(seed));
  if (rubric !== undefined && !(isData && readers === "students")) {
    files[`${folder}/rubric.json`] = readFileSync(rubric);
    flags.push("--rubric", `${folder}/rubric.json`);
  }
  if (fixtures !== undefined && listFolder(fixtures).length > 0) {
    await copyFolder(fixtures, "fixtures");
    flags.push("--fixtures", `${folder}/fixtures`);
  }
  return { files, arguments: shellCommand(flags), flags };
}
