import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join, relative, sep } from "node:path";
import { UserError } from "../common/errors.ts";
import { text } from "../common/text.ts";
import type { Lab } from "../grading/lab.ts";
import type { Language } from "../languages/runtime.ts";
import { onDisk } from "../submission/list-folder.ts";
import type { Files } from "./template.ts";

/** The handouts, which lie directly in the lab's template folder, and the files for one language. */
export function starterFiles({ name, paths }: Lab, language: Language): { handouts: Files; code: Files } {
  const folder = join(paths.template, language);
  if (!existsSync(folder)) {
    throw new UserError(
      text(
        `La práctica «${name}» no tiene ficheros de partida en ${language}.`,
        `The lab "${name}" has no starter files in ${language}.`,
      ),
    );
  }
  return { handouts: filesIn(paths.template, false), code: filesIn(folder, true) };
}

/** Those of `paths` that `folder` already has. A name in another case counts, since the grader would then find two. */
export function alreadyThere(folder: string, paths: readonly string[]): string[] {
  return paths.filter((path) => hasEntry(folder, path.toLowerCase().split("/")));
}

function hasEntry(folder: string, [first, ...rest]: readonly string[]): boolean {
  if (first === undefined) return true;
  if (!existsSync(folder) || !statSync(folder).isDirectory()) return false;
  const names = onDisk(folder, () => readdirSync(folder));
  return names.some((name) => name.toLowerCase() === first && hasEntry(join(folder, name), rest));
}

function filesIn(folder: string, recursive: boolean): Files {
  const found = readdirSync(folder, { recursive, withFileTypes: true }).filter((entry) => entry.isFile());
  const paths = found.map((entry) => join(entry.parentPath, entry.name)).sort();
  return Object.fromEntries(paths.map((path) => [relative(folder, path).replaceAll(sep, "/"), readFileSync(path)]));
}
