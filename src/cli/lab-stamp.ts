import { readdirSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { isBuiltIn } from "../grading/load-lab.ts";
import { isToolName } from "../submission/entry.ts";

const MAX_DEPTH = 5;

/** Changes whenever a file does in a lab's folder, or at one of the `others`. */
export function labStamp(labs: readonly string[], others: readonly (string | undefined)[]): string {
  const folders = labs
    .filter((lab) => !isBuiltIn(lab))
    .map((lab) => (/\.(ya?ml|json|[cm]?[jt]s)$/i.test(lab) ? dirname(lab) : lab));
  return [...folders, ...others].map((path) => path && stampOf(path, MAX_DEPTH)).join();
}

function stampOf(path: string, depth: number): string {
  try {
    const stats = statSync(path);
    if (!stats.isDirectory()) return `${path} ${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}`;
    const names = depth > 0 ? readdirSync(path).filter((name) => !isToolName(name)) : [];
    return names.map((name) => stampOf(join(path, name), depth - 1)).join();
  } catch {
    // Grading says what is wrong with it.
    return "";
  }
}
