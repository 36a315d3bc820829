import type { ChildProcess } from "node:child_process";
import { once as emitted } from "node:events";
import { existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { launch, STACK_KIB, stop } from "./launch.ts";
import { MAIN_UNIT } from "./link.ts";
import { executableIn, PROGRAM, type Scratch } from "./scratch.ts";
import type { Compiler } from "./toolchain.ts";

// Goto, C operators and inline are what the usual configuration file allows. -gt fills local variables with garbage.
export const OPTIONS = ["-Sgic", "-gt", "-Xs", "-l-", "-v0", "-veq", "-Se1", "-FaPgStart", `-Cs${STACK_KIB * 1024}`];
const CPU_SECONDS = 5;
const WALL_MILLISECONDS = 120_000;
const MAX_OUTPUT = 64 * 1024;

export interface Choices {
  readonly checksRanges: boolean;
  readonly findsAllErrors?: boolean;
  /** A file of the compiler's messages in another language. */
  readonly messages?: string;
  /** It reads a line at a `{$WAIT}`, and trusts the compiled units that it finds. */
  readonly waits?: boolean;
}

export interface Compiled {
  readonly path: string;
  readonly bytes: Buffer;
}

export interface Refusal {
  readonly output: string;
  readonly status: number | null;
  readonly isStuck: boolean;
}

export type Sources = readonly (readonly [name: string, source: string])[];

/** Compiles the main unit among the sources, in a new folder. */
export async function runCompiler(
  compiler: Compiler,
  scratch: Scratch,
  sources: Sources,
  choices: Choices,
): Promise<Compiled | Refusal> {
  const folder = scratch.newFolder();
  writeSources(folder, sources);
  return outcomeOf(await startCompiler(compiler, scratch, folder, choices), folder);
}

export function fileOf(unitName: string, extension = "pas"): string {
  return `${unitName.toLowerCase()}.${extension}`;
}

export function writeSources(folder: string, sources: Sources): void {
  for (const [name, source] of sources) writeFileSync(join(folder, fileOf(name)), source, "latin1");
}

export function startCompiler(
  compiler: Compiler,
  scratch: Scratch,
  folder: string,
  { checksRanges, findsAllErrors, messages, waits }: Choices,
): Promise<ChildProcess> {
  return launch({
    command: [
      compiler.path,
      ...compiler.libraryOptions,
      ...OPTIONS,
      ...(checksRanges ? ["-Cr"] : []),
      ...(findsAllErrors ? ["-Se500"] : []),
      ...(messages ? [`-Fr${messages}`] : []),
      ...(waits ? ["-Ur"] : []),
      `-Fu${scratch.support}`,
      `-o${PROGRAM}`,
      fileOf(MAIN_UNIT),
    ],
    folder,
    cpuSeconds: CPU_SECONDS,
    stdio: [waits ? "pipe" : "ignore", "pipe", "pipe"],
    compiler: { home: compiler.home, scratch: scratch.root },
  });
}

export async function outcomeOf(child: ChildProcess, folder: string): Promise<Compiled | Refusal> {
  const startedAt = Date.now();
  let output = "";
  for (const stream of [child.stdout, child.stderr]) {
    stream?.setEncoding("utf8").on("data", (part: string) => {
      if (output.length < MAX_OUTPUT) output += part;
    });
  }
  let isStuck = false;
  const timer = setTimeout(() => {
    isStuck = true;
    stop(child);
  }, WALL_MILLISECONDS);
  const [status] = await emitted(child, "close").finally(() => clearTimeout(timer));
  const [made, path] = [join(folder, PROGRAM), executableIn(folder)];
  if (status === 0 && existsSync(made)) {
    renameSync(made, path);
    return { path, bytes: readFileSync(path) };
  }
  // Killed before it could have used up its CPU, so not for anything in the source.
  if ((status === 137 || child.signalCode === "SIGKILL") && Date.now() - startedAt < CPU_SECONDS * 900)
    throw new Error("Free Pascal was killed");
  return { output, status, isStuck };
}
