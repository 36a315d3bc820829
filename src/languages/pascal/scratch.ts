import { type ChildProcess, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { cpSync, mkdirSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { packagePath } from "../../common/package.ts";

// Its input closes when this process ends, however it ends. The second try is for a compiler that was still writing.
const JANITOR = 'trap "" INT TERM HUP; read -r _; PATH=$PATH:/bin:/usr/bin; rm -rf "$1" || { sleep 1; rm -rf "$1"; }';

/** A temporary folder that does not outlive the process, even after Ctrl-C or `kill -9`. */
export class Scratch {
  readonly root = join(realpathSync(tmpdir()), `pilas-grade-${randomUUID()}`);
  /** Our own units. The first build compiles them, and later ones reuse that. */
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
    cpSync(packagePath("assets/pascal"), this.support, { recursive: true });
  }

  newFolder(): string {
    const folder = join(this.root, `build-${++this.#folders}`);
    mkdirSync(folder);
    return folder;
  }

  remove(): void {
    rmSync(this.root, { recursive: true, force: true, maxRetries: 3 });
    this.#janitor?.kill("SIGKILL");
  }
}
