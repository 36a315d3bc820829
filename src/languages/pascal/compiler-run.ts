import type { ChildProcess } from "node:child_process";
import { once as emitted } from "node:events";
import { existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { jointProgram } from "./joint.ts";
import { launch, stop } from "./launch.ts";
import { MAIN_UNIT, unitName } from "./link.ts";
import { executableIn, PROGRAM, type Scratch } from "./scratch.ts";
import type { Compiler } from "./toolchain.ts";

// Goto, C operators and inline are what the usual configuration file allows. -gt fills local variables with garbage.
export const OPTIONS = ["-Sgic", "-gt", "-Xs", "-l-", "-v0", "-veq", "-Se1", "-FaPgStart"];
const CPU_SECONDS = 5;
const WALL_MILLISECONDS = 120_000;
const MAX_OUTPUT = 64 * 1024;
const MEMBERS_FILE = "pgmembers.inc";
const [EXPECTED_MEMBERS, EXPECTED_UNITS] = [10, 8];

export interface Choices {
  readonly checksRanges: boolean;
  readonly findsAllErrors?: boolean;
  /** A file of the compiler's messages in another language. */
  readonly messages?: string;
}

export interface Compiled {
  readonly path: string;
  readonly bytes: Buffer;
}

interface Refusal {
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
  write(folder, sources);
  return outcomeOf(await startCompiler(compiler, scratch, folder, choices, "ignore"), folder);
}

/**
 * A compiler that has loaded what every program needs, which is a third of its work, and waits at a `{$WAIT}` for the
 * members of a joint executable. It checks ranges.
 */
export class WaitingCompiler {
  readonly folder: string;
  readonly #child: ChildProcess;
  readonly #names: readonly string[];

  static async start(compiler: Compiler, scratch: Scratch): Promise<WaitingCompiler> {
    const folder = scratch.newFolder();
    // It lists its folder only once, so each file is there from the start, empty.
    const names = Array.from({ length: EXPECTED_MEMBERS * EXPECTED_UNITS }, (_, at) =>
      unitName(at % EXPECTED_UNITS, 1 + Math.floor(at / EXPECTED_UNITS)),
    );
    write(folder, [
      [MAIN_UNIT, jointProgram(`{$WAIT}{$I ${MEMBERS_FILE}}`)],
      ...names.map((name) => [name, ""] as const),
    ]);
    writeFileSync(join(folder, MEMBERS_FILE), "");
    return new WaitingCompiler(
      folder,
      await startCompiler(compiler, scratch, folder, { checksRanges: true }, "pipe"),
      names,
    );
  }

  private constructor(folder: string, child: ChildProcess, names: readonly string[]) {
    this.folder = folder;
    this.#child = child.on("error", () => {});
    this.#names = names;
    child.stdin?.on("error", () => {});
  }

  /** It is good for one build. */
  get isWaiting(): boolean {
    return this.#child.stdin?.writable === true;
  }

  canTake(sources: Sources): boolean {
    return this.isWaiting && sources.every(([name]) => this.#names.includes(name));
  }

  /** `members` is what goes after `uses`. */
  run(members: string, sources: Sources): Promise<Compiled | Refusal> {
    write(this.folder, sources);
    writeFileSync(join(this.folder, MEMBERS_FILE), members);
    this.#child.stdin?.end("\n");
    return outcomeOf(this.#child, this.folder);
  }

  dismiss(): void {
    stop(this.#child);
  }
}

export function fileOf(unitName: string): string {
  return `${unitName.toLowerCase()}.pas`;
}

function write(folder: string, sources: Sources): void {
  for (const [name, source] of sources) writeFileSync(join(folder, fileOf(name)), source, "latin1");
}

function startCompiler(
  compiler: Compiler,
  scratch: Scratch,
  folder: string,
  { checksRanges, findsAllErrors, messages }: Choices,
  input: "ignore" | "pipe",
): Promise<ChildProcess> {
  return launch({
    command: [
      compiler.path,
      ...compiler.libraryOptions,
      ...OPTIONS,
      ...(checksRanges ? ["-Cr"] : []),
      ...(findsAllErrors ? ["-Se500"] : []),
      ...(messages ? [`-Fr${messages}`] : []),
      `-Fu${scratch.support}`,
      `-o${PROGRAM}`,
      fileOf(MAIN_UNIT),
    ],
    folder,
    cpuSeconds: CPU_SECONDS,
    stdio: [input, "pipe", "pipe"],
    compiler: { home: compiler.home, scratch: scratch.root },
  });
}

async function outcomeOf(child: ChildProcess, folder: string): Promise<Compiled | Refusal> {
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
