// Under --watch, the compiler does half of its work while the student edits: it loads what every program needs, and
// waits at a {$WAIT} for the members of a joint executable. Of those, it compiles only the units that the edit reaches.
import type { ChildProcess } from "node:child_process";
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import {
  type Compiled,
  fileOf,
  outcomeOf,
  type Refusal,
  type Sources,
  startCompiler,
  writeSources,
} from "./compiler-run.ts";
import { jointProgram } from "./joint.ts";
import { stop } from "./launch.ts";
import { MAIN_UNIT, unitName } from "./link.ts";
import type { Scratch } from "./scratch.ts";
import type { Compiler } from "./toolchain.ts";

const MEMBERS_FILE = "pgmembers.inc";
const [MAX_MEMBERS, MAX_UNITS] = [10, 8];
const NAMES = Array.from({ length: MAX_MEMBERS * MAX_UNITS }, (_, at) =>
  unitName(at % MAX_UNITS, 1 + Math.floor(at / MAX_UNITS)),
);

interface Made {
  readonly sources: Sources;
  readonly files: readonly (readonly [name: string, bytes: Buffer])[];
}

let lastMade: Made = { sources: [], files: [] };

/** Good for one build, with range checks. */
export class WaitingCompiler {
  readonly folder: string;
  readonly #child: ChildProcess;
  /** The sources of the compiled units in its folder. */
  readonly #inherited: Sources;
  #built: Sources | undefined;

  static async start(compiler: Compiler, scratch: Scratch): Promise<WaitingCompiler> {
    const [folder, { sources, files }] = [scratch.newFolder(), lastMade];
    writeSources(folder, [[MAIN_UNIT, jointProgram(`{$WAIT}{$I ${MEMBERS_FILE}}`)]]);
    // It lists its folder only once, so every file is there from the start.
    for (const name of [MEMBERS_FILE, ...NAMES.map((unit) => fileOf(unit))]) writeFileSync(join(folder, name), "");
    for (const [name, bytes] of files) writeFileSync(join(folder, name), bytes);
    const child = await startCompiler(compiler, scratch, folder, { checksRanges: true, waits: true });
    return new WaitingCompiler(folder, child, sources);
  }

  private constructor(folder: string, child: ChildProcess, inherited: Sources) {
    this.folder = folder;
    this.#child = child.on("error", () => {});
    this.#inherited = inherited;
    child.stdin?.on("error", () => {});
  }

  get isWaiting(): boolean {
    return this.#child.stdin?.writable === true;
  }

  canTake(sources: Sources): boolean {
    return this.isWaiting && sources.every(([name]) => NAMES.includes(name));
  }

  /** `members` is what goes after `uses`. */
  async run(members: string, sources: Sources): Promise<Compiled | Refusal> {
    const stale = staleAmong(sources, new Map(this.#inherited));
    for (const [name] of stale) rmSync(join(this.folder, fileOf(name, "ppu")), { force: true });
    writeSources(this.folder, stale);
    writeFileSync(join(this.folder, MEMBERS_FILE), members);
    this.#child.stdin?.end("\n");
    const outcome = await outcomeOf(this.#child, this.folder);
    if ("bytes" in outcome) this.#built = sources;
    return outcome;
  }

  /** Leaves its compiled units to the next. */
  close(): void {
    stop(this.#child);
    const madeFrom = ([name]: Sources[number]): string[] => [fileOf(name, "ppu"), fileOf(name, "o")];
    // A unit that only a skipped part of a file names is not compiled.
    const sources = this.#built?.filter((unit) => madeFrom(unit).every((name) => existsSync(join(this.folder, name))));
    if (!sources) return;
    const names = sources.flatMap(madeFrom);
    lastMade = { sources, files: names.map((name) => [name, readFileSync(join(this.folder, name))]) };
  }
}

/** The units that have changed, and those that use one of these. */
function staleAmong(sources: Sources, before: ReadonlyMap<string, string>): Sources {
  const stale = new Set(sources.filter(([name, source]) => before.get(name) !== source));
  for (const [name] of stale) for (const unit of sources) if (unit[1].includes(name)) stale.add(unit);
  return [...stale];
}
