import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { once } from "../../common/once.ts";
import { plainName, stemOf } from "../../languages/names.ts";
import type { Language, Unit } from "../../languages/runtime.ts";
import { decodeText } from "../../submission/decode-text.ts";
import type { Lab } from "../lab.ts";

/** A source file that students start from. */
export interface Starter {
  /** Its name, as `plainName` gives it. */
  readonly name: string;
  readonly path: string;
  readonly text: string;
  readonly words: ReadonlySet<string>;
}

const readStarters = once((folder: string): Starter[] => {
  const paths = existsSync(folder) ? readdirSync(folder, { recursive: true, encoding: "utf8" }) : [];
  return paths
    .filter((path) => /\.(ts|pas)$/i.test(path) && !path.includes("node_modules"))
    .map((native) => {
      const path = native.replaceAll("\\", "/");
      const text = decodeText(readFileSync(join(folder, path)));
      return { name: plainName(stemOf(path)), path, text, words: new Set(text.toLowerCase().match(/[\p{L}\d_]+/gu)) };
    });
});

export function templateFolder(lab: Lab, language: Language): string {
  return join(lab.paths.template, language);
}

export function startersOf(lab: Lab, language: Language): readonly Starter[] {
  return readStarters(templateFolder(lab, language));
}

export function startersNamedLike(unit: Unit, starters: readonly Starter[]): Starter[] {
  return starters.filter(({ name }) => name === plainName(stemOf(unit.path)));
}

/** A file whose code adds no word to its starter holds none of the student's work, however it was saved. */
export function isUntouched(unit: Unit, starters: readonly Starter[]): boolean {
  return startersNamedLike(unit, starters).some(({ words }) => [...unit.words.keys()].every((word) => words.has(word)));
}
