import { once as emitted } from "node:events";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Location } from "../runtime.ts";
import { jointProgram } from "./joint.ts";
import type { Linked } from "./link.ts";
import { launch, stop } from "./sandbox.ts";
import type { Scratch } from "./scratch.ts";
import type { Compiler } from "./toolchain.ts";
import type { PascalUnit } from "./unit.ts";

// Goto, C operators and inline are what the usual configuration file allows. -gt fills local variables with garbage.
export const OPTIONS = ["-Sgic", "-gt", "-Xs", "-l-", "-v0", "-veq", "-Se1", "-FaPgStart"];
// With no folder in this name, each compiled unit stays beside its source, which is where ours are collected from.
export const PROGRAM = process.platform === "win32" ? "program.exe" : "program";
const CPU_SECONDS = 5;
const WALL_MILLISECONDS = 120_000;
const MAX_OUTPUT = 64 * 1024;
const ERROR = /^(?:.*?([^\\/(\n]+)\((\d+)(?:,(\d+))?\) )?(?:Error|Fatal): \((\d+)\) (.*)$/m;
const LINK_FAILED = 9013;

export interface CompileError {
  /** Nothing when the program as a whole could not be built. */
  readonly unit: PascalUnit | undefined;
  readonly line: number;
  /** The compiler's number for the message, or 0 if it went past its limits. */
  readonly code: number;
  readonly message: string;
  /** The line of every error, if the recipe asked for all. */
  readonly places?: readonly Location[];
}

export interface Recipe {
  readonly linked: Linked;
  readonly modeOf: (unit: PascalUnit) => string;
  readonly isInstrumented: boolean;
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

type Sources = readonly (readonly [name: string, source: string])[];

/** Gives the executable or the first error; a failure of our own is thrown. */
export async function compile(compiler: Compiler, scratch: Scratch, recipe: Recipe): Promise<Compiled | CompileError> {
  const result = await runCompiler(compiler, scratch, sourcesOf(recipe), choicesOf(recipe));
  if ("bytes" in result)
    return needsLoader(result.bytes) ? { unit: undefined, line: 0, code: LINK_FAILED, message: "" } : result;
  const { output, status, isStuck } = result;
  if (recipe.findsAllErrors && !isStuck)
    return { unit: undefined, line: 0, code: 0, message: "", places: placesOfErrors(output, recipe.linked) };
  const error = isStuck ? undefined : readError(output, status, recipe.linked);
  if (!error) throw new Error(`Free Pascal failed (${status}): ${output.trim().slice(0, 600)}`);
  return error;
}

/**
 * One executable whose members, counted from 1, are these programs, with the first one's options.
 * If there is none, gives the recipe that the compiler complained of, where it named one.
 */
export async function compileJointly(
  compiler: Compiler,
  scratch: Scratch,
  recipes: readonly Recipe[],
): Promise<Compiled | { readonly refused: Recipe | undefined }> {
  const members = recipes.map((recipe, at) => sourcesOf({ ...recipe, linked: recipe.linked.asMember(at + 1) }));
  const main = jointProgram(members.map(([first]) => first?.[0] ?? ""));
  const result = await runCompiler(
    compiler,
    scratch,
    [["PgJoint", main], ...members.flat()],
    choicesOf(recipes[0] as Recipe),
  );
  if ("bytes" in result) return needsLoader(result.bytes) ? { refused: undefined } : result;
  const file = ERROR.exec(result.output)?.[1];
  return { refused: recipes[members.findIndex((sources) => sources.some(([name]) => fileOf(name) === file))] };
}

function sourcesOf({ linked, modeOf, isInstrumented }: Recipe): Sources {
  return linked.units.map((unit) => [linked.nameOf(unit), linked.sourceOf(unit, modeOf(unit), isInstrumented)]);
}

function choicesOf({ checksRanges, findsAllErrors, messages }: Recipe): string[] {
  return [
    ...(checksRanges ? ["-Cr"] : []),
    ...(findsAllErrors ? ["-Se500"] : []),
    ...(messages ? [`-Fr${messages}`] : []),
  ];
}

function fileOf(unitName: string): string {
  return `${unitName.toLowerCase()}.pas`;
}

/** Compiles the first of the sources, in a new folder. */
async function runCompiler(
  compiler: Compiler,
  scratch: Scratch,
  sources: Sources,
  choices: readonly string[],
): Promise<Compiled | Refusal> {
  const folder = scratch.newFolder();
  for (const [name, source] of sources) writeFileSync(join(folder, fileOf(name)), source, "latin1");
  const startedAt = Date.now();
  const child = await launch({
    command: [
      compiler.path,
      ...compiler.libraryOptions,
      ...OPTIONS,
      ...choices,
      `-Fu${scratch.support}`,
      `-o${PROGRAM}`,
      fileOf(sources[0]?.[0] ?? ""),
    ],
    folder,
    cpuSeconds: CPU_SECONDS,
    stdio: ["ignore", "pipe", "pipe"],
    compiler: { home: compiler.home, scratch: scratch.root },
  });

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
  const path = join(folder, PROGRAM);
  if (status === 0 && existsSync(path)) return { path, bytes: readFileSync(path) };
  // Killed before it could have used up its CPU, so not for anything in the source.
  if ((status === 137 || child.signalCode === "SIGKILL") && Date.now() - startedAt < CPU_SECONDS * 900)
    throw new Error("Free Pascal was killed");
  return { output, status, isStuck };
}

/** A program that links to a system library names its loader at its start, and the sandbox has neither. */
function needsLoader(executable: Buffer): boolean {
  return /\/ld-[\w.-]+\.so/.test(executable.toString("latin1", 0, 1024));
}

function placesOfErrors(output: string, linked: Linked): Location[] {
  return [...output.matchAll(new RegExp(ERROR, "gm"))].flatMap(([, file = "", line]) => {
    const unit = linked.unitNamed(file);
    return unit ? [{ file: unit.path, line: Number(line) }] : [];
  });
}

function readError(output: string, status: number | null, linked: Linked): CompileError | undefined {
  const [, file = "", line = "1", , number, detail = ""] = ERROR.exec(output) ?? [];
  const message = detail.trim().replace(/pgunit\d+/gi, (name) => linked.unitNamed(name)?.name ?? name);
  const code = Number(number);
  // A file that stops short gets an error with no place. It is the one that the parser could not follow either.
  const stopsShort = /end of file/i.test(message);
  const unit =
    linked.unitNamed(file) ?? (stopsShort ? linked.units.findLast(({ syntax }) => !syntax.isComplete) : undefined);
  if (code === LINK_FAILED) {
    const isStudents = /undefined reference|cannot find -l|relocation truncated/.test(output);
    return isStudents ? { unit: undefined, line: 0, code, message } : undefined;
  }
  if (unit && !/can't (create|write)|disk full|no space/i.test(message)) {
    return { unit, line: file && !stopsShort ? Number(line) : lastLineRead(unit), code, message };
  }
  const wasKilled = status === null || status > 128 || /No memory left|EOutOfMemory/.test(output);
  return wasKilled ? { unit: undefined, line: 0, code: 0, message: "" } : undefined;
}

/** Where a comment that is never closed begins, or else the last line of code. */
function lastLineRead({ tokens, comments }: PascalUnit): number {
  const comment = comments.at(-1);
  const isOpen = comment && !/^\/\/|(\}|\*\))$/.test(comment.text);
  return (isOpen ? comment : tokens.at(-1))?.line ?? 1;
}
