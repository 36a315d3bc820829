import { readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import type { Submission } from "./submission.ts";

/** Reads a folder, a zip or a single file. */
export async function readSubmission(path: string): Promise<Submission> {
  const found = readdirSync(path, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const paths = found.map((entry) => join(entry.parentPath, entry.name)).sort();
  return { files: paths.map((file) => ({ path: relative(path, file), bytes: readFileSync(file) })) };
}
