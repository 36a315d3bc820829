import { statSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import { listFolder } from "../submission/list-folder.ts";
import type { Submission } from "../submission/submission.ts";

/** The folder of `repository` that a report's file names start from. Reading a submission drops its wrapper folders. */
export function sourceRoot(path: string, { files }: Submission, repository: string): string {
  const root = statSync(path).isDirectory() ? join(path, wrapper(path, files)) : dirname(path);
  return relative(repository, root).replaceAll(sep, "/");
}

function wrapper(folder: string, files: Submission["files"]): string {
  const onDisk = new Set(listFolder(folder).map((entry) => entry.path));
  const first = files[0]?.path ?? "";
  const candidates = [...onDisk].filter((path) => path.endsWith(first)).map((path) => path.slice(0, -first.length));
  return candidates.find((prefix) => files.every((file) => onDisk.has(prefix + file.path))) ?? "";
}
