import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Fault, Location } from "../runtime.ts";
import { type CompileError, compile, type Recipe } from "./compile.ts";
import { compileFault, isWorded } from "./compile-faults.ts";
import type { Linked } from "./link.ts";
import { Scratch } from "./scratch.ts";
import { copySupportUnits } from "./support-units.ts";
import { routinesOf } from "./syntax.ts";
import type { Compiler } from "./toolchain.ts";
import { Turns } from "./turns.ts";
import type { PascalUnit } from "./unit.ts";

const MODES = ["tp", "fpc", "objfpc", "delphi"];
const VAR_TYPES_DIFFER = 3069;

export interface Built {
  readonly executable: string;
  readonly recipe: Recipe;
}

/** Finds a way to compile each program of a submission, trying Turbo Pascal's dialect first for every file. */
export class Builder {
  /** The dialect in which each file has compiled. */
  readonly #modes = new Map<PascalUnit, string>();
  readonly #compiler: Compiler;
  #scratch: Scratch | undefined;
  #support: Promise<void> | undefined;
  readonly #builds = new Turns();
  readonly #compilations = new Turns();
  #isClosed = false;

  constructor(compiler: Compiler) {
    this.#compiler = compiler;
  }

  /** In the order asked, since each build learns dialects from those before it. */
  build(linked: Linked): Promise<Built | Fault> {
    return this.#builds.take(() => this.#build(linked));
  }

  /** In the dialects that its files had before they were edited, and with no range checks, which decide no verdict. */
  async buildEdited(linked: Linked): Promise<Built | Location[]> {
    const modes = new Map([...this.#modes].map(([{ path }, mode]) => [path, mode]));
    const modeOf = (unit: PascalUnit): string => this.#modes.get(unit) ?? modes.get(unit.path) ?? "tp";
    const recipe = { linked, modeOf, isInstrumented: true, checksRanges: false, findsAllErrors: true };
    const result = await this.compile(recipe);
    return typeof result === "string" ? { executable: result, recipe } : [...(result.places ?? [])];
  }

  async #build(linked: Linked): Promise<Built | Fault> {
    const found = await this.#searchModes({ linked, modeOf: () => "tp", isInstrumented: true, checksRanges: true });
    if ("executable" in found) return this.#remember(found);
    if (!found.error.unit) return compileFault(found.error, linked);

    const plain = { ...found.recipe, checksRanges: false };
    const fallbacks: Recipe[] = [
      // An Integer has another size in some dialects, and then cannot pass between files by Var.
      ...(found.error.code === VAR_TYPES_DIFFER
        ? MODES.slice(1).map((mode) => ({ ...plain, modeOf: () => mode }))
        : []),
      ...(/range/i.test(found.error.message) ? [plain] : []),
      // The student's own words get the last say, so that no error can come from what we added.
      { ...plain, isInstrumented: false },
    ];
    let error = found.error;
    for (const recipe of fallbacks) {
      const result = await this.compile(recipe);
      if (typeof result === "string") return this.#remember({ executable: result, recipe });
      error = result;
    }
    return compileFault(error, linked, isWorded(error) ? undefined : await this.#inSpanish(fallbacks.at(-1) as Recipe));
  }

  /** One at a time, since the runs need the other core. */
  compile(recipe: Recipe): Promise<string | CompileError> {
    return this.#compilations.take(async () => {
      if (this.#isClosed) throw new Error("the workspace is closed");
      this.#scratch ??= new Scratch();
      this.#support ??= copySupportUnits(this.#compiler, this.#scratch);
      await this.#support;
      return compile(this.#compiler, this.#scratch, recipe);
    });
  }

  /** Drops the builds that are still waiting. */
  async close(): Promise<void> {
    this.#isClosed = true;
    await this.#compilations.take(() => {});
    this.#scratch?.remove();
  }

  /** Moves the file that fails on to its next dialect. If none will do, gives the try that got furthest in it. */
  async #searchModes(base: Recipe): Promise<Built | { error: CompileError; recipe: Recipe }> {
    const untried = new Map(base.linked.units.map((unit) => [unit, this.#modesFor(unit)]));
    const furthest = new Map<PascalUnit | undefined, { error: CompileError; recipe: Recipe }>();
    for (;;) {
      const modes = new Map([...untried].map(([unit, [mode = "tp"]]) => [unit, mode]));
      const recipe = { ...base, modeOf: (unit: PascalUnit) => modes.get(unit) ?? "tp" };
      const error = await this.compile(recipe);
      if (typeof error === "string") return { executable: error, recipe };
      const previous = furthest.get(error.unit);
      const best = previous && previous.error.line >= error.line ? previous : { error, recipe };
      furthest.set(error.unit, best);
      const left = error.unit && untried.get(error.unit);
      if (!left || left.length <= 1) return best;
      left.shift();
    }
  }

  #modesFor(unit: PascalUnit): string[] {
    const known = this.#modes.get(unit);
    if (known || unit.hasMode) return [known ?? "tp"];
    return readsOwnResult(unit) ? ["fpc", "objfpc", "tp", "delphi"] : [...MODES];
  }

  #remember(built: Built): Built {
    for (const unit of built.recipe.linked.units) if (!unit.hasMode) this.#modes.set(unit, built.recipe.modeOf(unit));
    return built;
  }

  async #inSpanish(recipe: Recipe): Promise<string | undefined> {
    const messages = join(this.#compiler.home, "msg", "errorues.msg");
    const error = existsSync(messages) ? await this.compile({ ...recipe, messages }).catch(() => undefined) : undefined;
    return typeof error === "object" ? error.message : undefined;
  }
}

/** In `Pieza := Pieza + c`, Free Pascal reads the result so far. Turbo Pascal's dialect compiles it as endless recursion. */
function readsOwnResult({ tokens, syntax }: PascalUnit): boolean {
  return routinesOf(syntax).some(({ isFunction, name, header, body: [block] }) => {
    const hasParameters = tokens.slice(header.first, header.last).some(({ text }) => text === "(");
    if (!isFunction || hasParameters || !block) return false;
    const code = tokens.slice(block.first, block.last + 1).map(({ lower }) => lower);
    return code.some((word, at) => {
      const [before = "", after = ""] = [code[at - 1], code[at + 1]];
      const isPlainCall = before === ":=" && [";", "end", "else", "until"].includes(after);
      const isAssigned = after === ":=" || after === "(";
      return word === name.lower && before !== "." && !isAssigned && !isPlainCall;
    });
  });
}
