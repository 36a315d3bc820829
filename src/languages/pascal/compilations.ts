import { writeFileSync } from "node:fs";
import { keepRecent } from "../../common/keep-recent.ts";
import { once } from "../../common/once.ts";
import { hashOf, remembersRuns } from "../remembered-runs.ts";
import { Binary } from "./binary.ts";
import { type CompileError, compile, compileJointly, type Recipe } from "./compile.ts";
import type { Compiled } from "./compiler-run.ts";
import { executableIn } from "./scratch.ts";
import type { Compiler } from "./toolchain.ts";
import { Turns } from "./turns.ts";
import { Workplace } from "./workplace.ts";

const MAX_KEPT = 16;
const TIDY_AFTER_MILLISECONDS = 20;

export interface Built {
  readonly binary: Binary;
  /** Which of a joint executable's programs it is, or 0 if it has one to itself. */
  readonly member: number;
  readonly recipe: Recipe;
  readonly isRehearsed?: boolean;
}

interface Kept {
  readonly bytes: Buffer;
  readonly member: number;
}

/** Under --watch, made while the student edits. */
let spare: Workplace | undefined;
/** Under --watch, the executables by what they were made from, the least recently used first. */
const executables = new Map<string, Kept>();

/** One submission's uses of the compiler, and the files and processes that they leave. */
export class Compilations {
  readonly #compiler: Compiler;
  readonly #binaries: Binary[] = [];
  /** One at a time, since the runs need the other core. */
  readonly #turns = new Turns();
  #workplace: Workplace | undefined;
  #isClosed = false;

  constructor(compiler: Compiler) {
    this.#compiler = compiler;
  }

  /** Then even one program is built sooner as a member than alone. */
  get hasWaitingCompiler(): boolean {
    return (this.#workplace ?? spare)?.waiting?.isWaiting === true;
  }

  /** What an earlier round of --watch built from the same files. */
  kept(recipe: Recipe): Built | undefined {
    const kept = remembersRuns() ? executables.get(keyOf(recipe)) : undefined;
    if (!kept) return undefined;
    keep(recipe, kept);
    return { binary: this.#restored(kept.bytes), member: kept.member, recipe };
  }

  async alone(recipe: Recipe): Promise<Built | CompileError> {
    const result = await this.#inTurn(({ scratch }) => compile(this.#compiler, scratch, recipe));
    if (!("bytes" in result)) return result;
    keep(recipe, { bytes: result.bytes, member: 0 });
    return { binary: this.#started(result), member: 0, recipe, isRehearsed: rehearses(recipe) };
  }

  async jointly(recipes: readonly Recipe[]): Promise<Built[] | { readonly refused: Recipe | undefined }> {
    const result = await this.#inTurn(({ scratch, waiting }) =>
      compileJointly(this.#compiler, scratch, recipes, waiting),
    );
    if (!("bytes" in result)) return result;
    const binary = this.#started(result);
    return recipes.map((recipe, at) => {
      keep(recipe, { bytes: result.bytes, member: at + 1 });
      return { binary, member: at + 1, recipe, isRehearsed: rehearses(recipe) };
    });
  }

  /** Drops the compilations that are still waiting. */
  async close(): Promise<void> {
    this.#isClosed = true;
    await this.#turns.take(() => {});
    if (!remembersRuns()) return this.#tidy();
    // Under --watch the worker stays, so this can wait until the student reads the report. A failure costs only time.
    const prepareNextRound = async (): Promise<void> => {
      await this.#tidy();
      spare ??= new Workplace(this.#compiler, true);
    };
    setTimeout(() => void prepareNextRound().catch(() => {}), TIDY_AFTER_MILLISECONDS);
  }

  async #tidy(): Promise<void> {
    await Promise.all(this.#binaries.map((binary) => binary.close()));
    this.#workplace?.remove();
  }

  #inTurn<Result>(task: (workplace: Workplace) => Promise<Result>): Promise<Result> {
    return this.#turns.take(async () => {
      if (this.#isClosed) throw new Error("the workspace is closed");
      const workplace = this.#openWorkplace();
      await workplace.isReady;
      return task(workplace);
    });
  }

  #openWorkplace(): Workplace {
    if (!this.#workplace) [this.#workplace, spare] = [spare ?? new Workplace(this.#compiler), undefined];
    return this.#workplace;
  }

  #started({ path }: Compiled): Binary {
    const binary = new Binary(() => path);
    this.#binaries.push(binary);
    if (!this.#isClosed) binary.startEarly();
    return binary;
  }

  /** Its runs may all be played back, so it is written only if one is not. */
  readonly #restored = once((bytes: Buffer): Binary => {
    const write = (): string => {
      const path = executableIn(this.#openWorkplace().scratch.newFolder());
      writeFileSync(path, bytes, { mode: 0o700 });
      return path;
    };
    const binary = new Binary(once(write));
    this.#binaries.push(binary);
    return binary;
  });
}

/** Only the build that every run tries first. On Windows a process serves one run. */
function rehearses({ checksRanges }: Recipe): boolean {
  return remembersRuns() && checksRanges && process.platform !== "win32";
}

function keep(recipe: Recipe, kept: Kept): void {
  if (remembersRuns() && !recipe.findsAllErrors) keepRecent(executables, keyOf(recipe), kept, MAX_KEPT);
}

export function keyOf({ linked, modeOf, isInstrumented, checksRanges }: Recipe): string {
  return hashOf([linked.identity(modeOf), isInstrumented, checksRanges]);
}
