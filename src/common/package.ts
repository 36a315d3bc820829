import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

/** The path of a file that ships in the package. This module runs from dist/src/common. */
export function packagePath(path: string): string {
  return fileURLToPath(new URL(`../../../${path}`, import.meta.url));
}

export function readPackageFile(path: string): string {
  return readFileSync(packagePath(path), "utf8");
}

export const VERSION: string = JSON.parse(readPackageFile("package.json")).version;
