import { fileURLToPath } from "node:url";

/** A path in the package. This module runs from dist/grader/vida. */
export function inPackage(path: string): string {
  return fileURLToPath(new URL(`../../../${path}`, import.meta.url));
}
