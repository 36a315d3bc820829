import { type ChildProcess, type IOType, spawn } from "node:child_process";
import type { Writable } from "node:stream";
import { isDeepStrictEqual } from "node:util";
import { type Bubblewrap, type Confined, confine, findSandbox } from "./sandbox.ts";

/** Linux gives a program 8 MiB, and the compiler allows less than 64. */
export const STACK_KIB = 63 * 1024;
// In KiB, and for files in the shell's blocks of half a KiB or one. A system that lacks one of them goes on without it.
const LIMITS = `ulimit -c 0; ulimit -v 1048576; ulimit -f 65536; ulimit -s ${STACK_KIB} || ulimit -s "$(ulimit -H -s)"`;

export interface Job extends Confined {
  readonly cpuSeconds: number;
  readonly stdio: readonly IOType[];
}

/** Sandboxes that are set up, and wait for word to start their jobs. */
const standingBy = new Map<ChildProcess, Job>();

/** Starts untrusted work with an empty environment and capped resources, in the sandbox where there is one. */
export async function launch(job: Job): Promise<ChildProcess> {
  const sandbox = await findSandbox();
  const [child] = [...standingBy].find(([, awaited]) => isDeepStrictEqual(awaited, job)) ?? [];
  if (!child) return start(job, sandbox, false);
  standingBy.delete(child);
  (child.stdio.at(-1) as Writable).on("error", () => {}).end("\n");
  return child;
}

/** Sets up a job's sandbox for a later `launch`. Its folders must exist, but not its files. Gives a way to call it off. */
export async function standBy(job: Job): Promise<() => void> {
  const sandbox = await findSandbox();
  if (!sandbox) return () => {};
  const child = start(job, sandbox, true);
  const forget = (): boolean => standingBy.delete(child);
  standingBy.set(child.on("error", forget).on("exit", forget), job);
  return () => void (forget() && stop(child));
}

export function stop(child: ChildProcess): void {
  if (child.pid === undefined || child.exitCode !== null || child.signalCode !== null) return;
  try {
    process.kill(process.platform === "win32" ? child.pid : -child.pid, "SIGKILL");
  } catch {
    // It has ended by itself.
  }
}

function start(job: Job, sandbox: Bubblewrap | undefined, waits: boolean): ChildProcess {
  const { folder, cpuSeconds, stdio } = job;
  const hold = waits ? ["--block-fd", String(stdio.length)] : [];
  const command = sandbox ? [sandbox.path, ...hold, ...confine(job, sandbox)] : job.command;
  const limited = ["/bin/sh", "-c", `{ ${LIMITS}; ulimit -t ${cpuSeconds}; } 2>/dev/null; exec "$@"`, "sh", ...command];
  const isWindows = process.platform === "win32";
  const [program = "", ...args] = isWindows ? command : limited;
  const env = job.compiler ? { PATH: sandbox ? "/usr/bin:/bin" : process.env.PATH } : {};
  // Its own process group, so that `stop` reaches whatever it has started.
  return spawn(program, args, {
    cwd: folder,
    env,
    stdio: waits ? [...stdio, "pipe"] : [...stdio],
    detached: !isWindows,
    windowsHide: true,
  });
}
