import { type ChildProcess, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { mkdirSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";

// Its input closes when this process ends, however it ends. The second try is for a compiler that was still writing.
const JANITOR = 'trap "" INT TERM HUP; read -r _; PATH=$PATH:/bin:/usr/bin; rm -rf "$1" || { sleep 1; rm -rf "$1"; }';

// With no folder in this name, each compiled unit stays beside its source, which is where ours are collected from.
export const PROGRAM = process.platform === "win32" ? "program.exe" : "program";

/** Where a build's executable is run from. The sandbox shows it its whole folder, so nothing else is there. */
export function executableIn(buildFolder: string): string {
  return join(buildFolder, "bin", PROGRAM);
}

/** A temporary folder that does not outlive the process, even after Ctrl-C or `kill -9`. */
export class Scratch {
  readonly root = join(realpathSync(tmpdir()), `pilas-grade-${randomUUID()}`);
  /** For our own units. */
  readonly support = join(this.root, "support");
  readonly #janitor: ChildProcess | undefined;
  #folders = 0;

  constructor() {
    if (process.platform !== "win32") {
      this.#janitor = spawn("/bin/sh", ["-c", JANITOR, "sh", this.root], {
        stdio: ["pipe", "ignore", "ignore"],
        detached: true,
      });
      this.#janitor.on("error", () => {});
    }
    mkdirSync(this.root, { mode: 0o700 });
    mkdirSync(this.support);
  }

  newFolder(): string {
    const folder = join(this.root, `build-${++this.#folders}`);
    mkdirSync(dirname(executableIn(folder)), { recursive: true });
    return folder;
  }

  remove(): void {
    rmSync(this.root, { recursive: true, force: true, maxRetries: 3 });
    this.#janitor?.kill("SIGKILL");
  }
}
