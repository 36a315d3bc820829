import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { UserError } from "../common/errors.ts";
import { packagePath } from "../common/package.ts";
import { type Text, text } from "../common/text.ts";
import { excerpt } from "../languages/faults.ts";
import type { Workspace } from "../languages/runtime.ts";
import { bundleLab } from "./bundle-lab.ts";
import { allChecks, allGroups } from "./checks.ts";
import type { Lab } from "./lab.ts";
import { groupOf } from "./report.ts";
import type { RubricSubject } from "./rubric.ts";

const REQUIRED = ["name", "title", "languages", "paths", "groups", "supplied", "recognise", "checks"] as const;
const labs = new Map<string, Promise<Lab>>();

/** Loads the default export of a lab's module, or of the `lab.ts` or `lab.js` in a folder. */
export function loadLab(path: string): Promise<Lab> {
  const lab = labs.get(path) ?? importLab(path);
  labs.set(path, lab);
  return lab;
}

export function isBuiltIn(path: string): boolean {
  return path.startsWith(packagePath("dist"));
}

export function labModule(path: string): string {
  if (!statSync(path).isDirectory()) return path;
  const module = ["lab.ts", "lab.js"].map((name) => join(path, name)).find((file) => existsSync(file));
  if (module) return module;
  throw unusable(path, text("la carpeta no tiene lab.ts ni lab.js", "the folder has no lab.ts or lab.js"));
}

/** The lab's checks, listed without a submission. */
export function describeLab(lab: Lab, fixtures?: string): RubricSubject {
  const refuse = (): never => {
    throw new Error(`the lab ${lab.name} builds a program while listing its checks; do that in a check's run`);
  };
  const workspace: Workspace = { language: lab.languages[0] ?? "typescript", units: [], define: refuse, build: refuse };
  const checks = allChecks(lab, { workspace, seed: 0, fixtures }, () => []);
  const ids = checks.map(({ id }) => id);
  const stray = ids.find((id, index) => ids.indexOf(id) < index || !Object.hasOwn(allGroups(lab), groupOf(id)));
  if (stray) {
    throw unusable(
      lab.name,
      text(`«${stray}» se repite o no es de ningún grupo`, `"${stray}" is repeated or in no group`),
    );
  }
  return { name: lab.name, rubricPath: lab.paths.rubric, checks: checks.map(({ id, advisory }) => ({ id, advisory })) };
}

async function importLab(path: string): Promise<Lab> {
  if (isBuiltIn(path)) return (await import(pathToFileURL(path).href)).default;
  const module = labModule(path);
  let lab: Partial<Lab> | undefined;
  try {
    lab = (await import(`data:text/javascript,${encodeURIComponent(await bundleLab(module))}`)).default;
  } catch (error) {
    const detail = excerpt(error instanceof Error ? error.message : String(error));
    throw unusable(path, text(detail, detail));
  }
  const missing = REQUIRED.find((field) => lab?.[field] === undefined);
  if (!missing) return lab as Lab;
  throw unusable(path, text(`a su «export default» le falta «${missing}»`, `its default export lacks "${missing}"`));
}

function unusable(path: string, reason: Text): UserError {
  return new UserError(
    text(`No se puede cargar la práctica ${path}: ${reason.es}.`, `Cannot load the lab ${path}: ${reason.en}.`),
  );
}
