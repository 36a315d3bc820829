import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { once } from "pilas-grade";

/** A path in the package. This module runs from dist/grader/pilas. */
export function inPackage(path: string): string {
  return fileURLToPath(new URL(`../../../${path}`, import.meta.url));
}

/** The source of one of the lab's own units. */
export const unitSource = once((path: string) => readFileSync(inPackage(`grader/pilas/units/${path}`), "utf8"));
