import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { type Zippable, zipSync } from "fflate";
import { readPackageFile } from "../common/package.ts";

const UNIX = 3;
const EXECUTABLE = 0o100755;

/** Files to write, by relative path. */
export type Files = Readonly<Record<string, Uint8Array | string>>;

export function inFolder(folder: string, files: Files): Files {
  return Object.fromEntries(
    Object.entries(files).map(([path, content]) => [`${folder}/${path}`, Buffer.from(content)]),
  );
}

/** Gives `use` a temporary folder that holds these files. */
export async function withFilesOnDisk<Result>(
  files: Files,
  use: (folder: string) => Result | Promise<Result>,
): Promise<Result> {
  const folder = mkdtempSync(join(tmpdir(), "pilas-grade-"));
  try {
    for (const [path, content] of Object.entries(files)) {
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      writeFileSync(join(folder, path), content);
    }
    return await use(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** A script from assets/platforms with each `{{name}}` replaced. The values must already be quoted for it. */
export function fillTemplate(script: string, values: Readonly<Record<string, string>>): string {
  return readPackageFile(`assets/platforms/${script}`).replace(/\{\{(\w+)\}\}/g, (_, name: string) => {
    const value = values[name];
    if (value === undefined) throw new Error(`no value for {{${name}}} in ${script}`);
    return value;
  });
}

/** What is given as text is a script, and may be run. */
export function zipOf(files: Files): Uint8Array {
  const entries = Object.entries(files).map(([path, content]): [string, Zippable[string]] => [
    path,
    typeof content === "string" ? [Buffer.from(content), { os: UNIX, attrs: EXECUTABLE << 16 }] : content,
  ]);
  return zipSync(Object.fromEntries(entries));
}
