// A built-in lab with other settings: `extends: NAME`.
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join, relative, sep } from "node:path";
import { packagePath } from "../../common/package.ts";
import { text } from "../../common/text.ts";
import type { Lab, LabPaths } from "../../grading/lab.ts";
import type { Rubric } from "../../grading/rubric.ts";
import { didYouMean } from "../cases/reference.ts";
import type { Place } from "../part.ts";
import { chooseSettings } from "../settings.ts";
import { type LabFile, titleOf, validateAt } from "./read-lab-file.ts";
import { RECORDED_LAB } from "./recorded-lab.ts";

const settingsSchema = (name: string): string => packagePath(`grader/${name}/settings.schema.json`);

export async function variantLab(
  file: LabFile,
  place: Place,
  path: string,
  paths: LabPaths,
  importBuiltIn: (path: string) => Promise<Lab>,
): Promise<Lab> {
  const { name, extends: baseName = "", settings = {} } = file;
  const bases = readdirSync(packagePath("grader")).filter((one) => existsSync(settingsSchema(one)));
  if (!bases.includes(baseName)) {
    const [guess, choices] = [didYouMean(baseName, bases), bases.join(", ")];
    const cause = text(
      `«extends» debe ser una de: ${choices}${guess.es}`,
      `"extends" must be one of: ${choices}${guess.en}`,
    );
    place.at("extends").refuse(cause);
  }
  if (file.parts) place.at("parts").refuse(text("una variante no tiene «parts»", 'a variant has no "parts"'));
  chooseSettings(baseName, validateAt(settings, settingsSchema(baseName), path, place.at("settings")));
  const base = await importBuiltIn(packagePath(`dist/grader/${baseName}/lab.js`));
  const problem = base.variant?.problem;
  if (problem) place.at("settings").refuse(problem);

  const adapted = (folder: string, recursive: boolean): Record<string, string> => {
    const entries = existsSync(folder) ? readdirSync(folder, { recursive, withFileTypes: true }) : [];
    const files = entries.flatMap((entry) => (entry.isFile() ? join(entry.parentPath, entry.name) : [])).sort();
    const adapt = base.variant?.adapt ?? String;
    return Object.fromEntries(
      files.map((one) => [relative(folder, one).replaceAll(sep, "/"), adapt(readFileSync(one, "utf8"))]),
    );
  };
  const { lab: _, ...rubric }: Rubric = JSON.parse(readFileSync(base.paths.rubric, "utf8"));
  const title = file.title ? titleOf(file.title, name) : base.title;
  const recorded = `${JSON.stringify({ schemaVersion: 1, name, title, extends: baseName, settings })}\n`;
  return {
    ...base,
    name,
    title,
    paths,
    rubric,
    fingerprint: createHash("sha256").update(recorded).digest("hex"),
    starters: (language) => adapted(join(base.paths.template, language), true),
    handouts: () => adapted(base.paths.template, false),
    solution: (language) => adapted(join(base.paths.reference, language), true),
    record: async () => ({ [RECORDED_LAB]: recorded }),
  };
}
