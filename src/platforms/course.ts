import { readFileSync, statSync } from "node:fs";
import { basename, dirname, join, posix, resolve, sep } from "node:path";
import type { Locale } from "../common/text.ts";
import type { Lab } from "../grading/lab.ts";
import { shellCommand } from "../reports/shell.ts";
import { listFolder } from "../submission/list-folder.ts";
import type { Files } from "./template.ts";

/** How an instructor wants a lab graded. */
export interface Course {
  readonly lab: Lab;
  /** Where the lab is, unless it is built in. */
  readonly labPath: string | undefined;
  readonly locale: Locale;
  readonly seed: number | undefined;
  readonly rubric: string | undefined;
  readonly fixtures: string | undefined;
}

/** A course made portable: copies of its files, and the arguments of `check` that name the copies, quoted. */
export interface Carried {
  readonly files: Files;
  readonly arguments: string;
}

export async function carry(
  { lab, labPath, locale, seed, rubric, fixtures }: Course,
  folder: string,
): Promise<Carried> {
  const files: Record<string, Uint8Array> = {};
  const flags = ["--lab", lab.name, "--locale", locale];
  const copyFolder = async (from: string, to: string, except: readonly string[] = []) => {
    for (const entry of listFolder(from)) {
      const isLeftOut = except.some((left) => resolve(from, entry.path).startsWith(resolve(left) + sep));
      if (!isLeftOut) files[posix.join(folder, to, entry.path)] = await entry.read();
    }
  };
  if (labPath !== undefined) {
    const isFile = statSync(labPath).isFile();
    const solutions = [lab.paths.reference, join(lab.paths.fixtures, "submissions")];
    await copyFolder(isFile ? dirname(labPath) : labPath, "lab", solutions);
    flags[1] = posix.join(folder, "lab", isFile ? basename(labPath) : "");
  }
  if (seed !== undefined) flags.push("--seed", String(seed));
  if (rubric !== undefined) {
    files[`${folder}/rubric.json`] = readFileSync(rubric);
    flags.push("--rubric", `${folder}/rubric.json`);
  }
  if (fixtures !== undefined && listFolder(fixtures).length > 0) {
    await copyFolder(fixtures, "fixtures");
    flags.push("--fixtures", `${folder}/fixtures`);
  }
  return { files, arguments: shellCommand(flags) };
}
