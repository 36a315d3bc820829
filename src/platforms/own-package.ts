import { execSync } from "node:child_process";
import { cpSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { UserError } from "../common/errors.ts";
import { packagePath, readPackageFile } from "../common/package.ts";
import { text } from "../common/text.ts";

export const PACKAGE_FILE = "pilas-grade.tgz";

/**
 * This very package as a tarball, for a machine that cannot get it from a registry. It packs a copy without scripts,
 * because npm 10 runs `prepare` despite --ignore-scripts, and that would rebuild the running program.
 */
export function packOwnPackage(): Uint8Array {
  const { scripts: _scripts, devDependencies: _tools, ...manifest } = JSON.parse(readPackageFile("package.json"));
  const folders = (manifest.files as string[]).map((pattern) => pattern.replace(/\/.*/, ""));
  const copy = mkdtempSync(join(tmpdir(), "pilas-grade-"));
  try {
    for (const name of new Set([...folders, "README.md", "LICENSE"])) {
      if (existsSync(packagePath(name))) cpSync(packagePath(name), join(copy, name), { recursive: true });
    }
    writeFileSync(join(copy, "package.json"), JSON.stringify(manifest, undefined, 2));
    return npmPack(copy);
  } finally {
    rmSync(copy, { recursive: true, force: true });
  }
}

function npmPack(folder: string): Uint8Array {
  try {
    execSync("npm pack --pack-destination . --no-update-notifier", { cwd: folder, stdio: "ignore" });
  } catch {
    throw new UserError(
      text(
        "Hace falta npm para empaquetar el corrector, y «npm pack» ha fallado.",
        'npm is needed to pack the grader, and "npm pack" failed.',
      ),
    );
  }
  return readFileSync(join(folder, readdirSync(folder).find((name) => name.endsWith(".tgz")) ?? PACKAGE_FILE));
}
