import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { isMainThread } from "node:worker_threads";
import releaseSync from "@jitl/quickjs-wasmfile-release-sync";
import {
  newQuickJSWASMModuleFromVariant,
  newVariant,
  type QuickJSContext,
  type QuickJSHandle,
  type QuickJSSyncVariant,
  type QuickJSWASMModule,
} from "quickjs-emscripten-core";
import { readPackageFile } from "../../common/package.ts";
import { type Allocator, type Snapshot, Snapshots } from "./snapshots.ts";

/** Joins the parts of a message from the prelude. */
export const SEPARATOR = "\x1f";
export const NEXT_MESSAGE = "\x1e";

const PAGES_PER_MIB = 16;
const MEMORY_LIMIT_MIB = 40;
// A program past the limit may grow a little more, so that QuickJS can still say which line it was on.
const MEMORY_CEILING_MIB = 64;
// QuickJS recurses on the native stack, and only a worker's is deep.
const STACK_BYTES = isMainThread ? 256 * 1024 : 3 * 1024 * 1024;
// What the prelude may spend outside a run.
const IDLE_TICKS = 50;
const PRELUDE = readPackageFile("assets/typescript/prelude.js");

/** What a running program's messages and steps are passed to. */
export interface Supervisor {
  /** A message that starts with its stack trace. `null` stops the program. */
  receive(message: string): string | null | undefined;
  /** Earlier messages that needed no reply. */
  catchUp(messages: string): void;
  /** Asked every 10,000 steps. */
  shouldInterrupt(): boolean;
  /** Asked now and then by a long loop. */
  isOutOfTime(): boolean;
}

export interface Thrown {
  readonly name: string;
  readonly message: string;
  readonly stack: string;
}

export interface Definition {
  readonly code: string;
  readonly description: unknown;
}

/**
 * One QuickJS instance with the prelude loaded. Each run starts from a snapshot of its memory, so runs share nothing,
 * count steps alike, and need not parse the program again. For the same reason no handle is ever disposed.
 */
export class Machine {
  static #wasm: Promise<WebAssembly.Module> | undefined;
  static #current: Promise<Machine> | undefined;

  /** The program has asked for more memory than the limit. */
  outOfMemory = false;
  readonly #context: QuickJSContext;
  readonly #snapshots: Snapshots;
  readonly #blank: Snapshot;
  readonly #prelude: Readonly<
    Record<"define" | "start" | "resume" | "endlessLoop" | "takeUntold" | "describe", QuickJSHandle>
  >;
  #supervisor: Supervisor | undefined;
  #idleTicks = 0;
  #isSpoiled = false;

  /** This thread's machine. Use it before the next `await`, since another run may spoil it. */
  static async get(): Promise<Machine> {
    for (;;) {
      Machine.#current ??= Machine.#create();
      const machine = await Machine.#current;
      if (!machine.#isSpoiled) return machine;
    }
  }

  static async #create(): Promise<Machine> {
    const wasmPath = createRequire(import.meta.url).resolve("@jitl/quickjs-wasmfile-release-sync/wasm");
    Machine.#wasm ??= readFile(wasmPath).then((bytes) => WebAssembly.compile(bytes));
    const wasmMemory = new WebAssembly.Memory({
      initial: MEMORY_LIMIT_MIB * PAGES_PER_MIB,
      maximum: MEMORY_CEILING_MIB * PAGES_PER_MIB,
    });
    const base = releaseSync as unknown as QuickJSSyncVariant;
    const variant = newVariant(base, { wasmModule: await Machine.#wasm, wasmMemory });
    return new Machine(await newQuickJSWASMModuleFromVariant(variant), wasmMemory);
  }

  private constructor(quickJs: QuickJSWASMModule, memory: WebAssembly.Memory) {
    // QuickJS's own memory limit does not hold, and a guest can catch its error. Growth is the true signal.
    const grow = memory.grow.bind(memory);
    memory.grow = (pages: number): number => {
      this.outOfMemory = true;
      return grow(pages);
    };
    this.#snapshots = new Snapshots(memory, (quickJs as unknown as { module: Allocator }).module);
    const context = quickJs.newContext();
    this.#context = context;
    context.runtime.setMaxStackSize(STACK_BYTES);
    context.runtime.setInterruptHandler(() =>
      this.#supervisor ? this.outOfMemory || this.#supervisor.shouldInterrupt() : ++this.#idleTicks > IDLE_TICKS,
    );
    const host = context.newFunction("host", (message, untold) => this.#reply(message, untold));
    const mustStop = context.newFunction("mustStop", () =>
      this.outOfMemory || this.#supervisor?.isOutOfTime() ? context.true : context.false,
    );
    const boot = context.evalCode(PRELUDE, "prelude", { type: "global", strict: true }).unwrap();
    const api = context.callFunction(boot, context.undefined, host, mustStop).unwrap();
    const member = (name: string): QuickJSHandle => context.getProp(api, name);
    this.#prelude = {
      define: member("define"),
      start: member("start"),
      resume: member("resume"),
      endlessLoop: member("endlessLoop"),
      takeUntold: member("takeUntold"),
      describe: member("describe"),
    };
    this.#blank = this.#snapshots.take();
  }

  /** Compiles a program. Stack traces name each module by its index. */
  load(definitions: readonly Definition[]): Snapshot | Thrown {
    const context = this.#context;
    this.#snapshots.restore(this.#blank);
    this.#idleTicks = 0;
    this.#supervisor = undefined;
    for (const [index, { code, description }] of definitions.entries()) {
      const factory = context.evalCode(code, `module-${index}`, { type: "global" });
      if (factory.error) return this.#describe(factory.error);
      const json = context.newString(JSON.stringify(description));
      context.callFunction(this.#prelude.define, context.undefined, factory.value, json).unwrap();
    }
    return this.#snapshots.take();
  }

  /** Runs a program until it has no job or timer left, or throws. */
  run(program: Snapshot, settings: unknown, supervisor: Supervisor, isOver: () => boolean): Thrown | undefined {
    this.#snapshots.restore(program);
    this.#supervisor = supervisor;
    const thrown = this.#runToEnd(settings, isOver);
    supervisor.catchUp(this.#query("takeUntold"));
    return thrown;
  }

  #runToEnd(settings: unknown, isOver: () => boolean): Thrown | undefined {
    const context = this.#context;
    let step = context.callFunction(
      this.#prelude.start,
      context.undefined,
      context.newString(JSON.stringify(settings)),
    );
    while (!step.error) {
      while (context.runtime.hasPendingJob() && !isOver()) {
        const job = context.runtime.executePendingJobs(1);
        if (job.error) return this.#describe(job.error);
      }
      step = context.callFunction(this.#prelude.resume, context.undefined);
      if (!step.error && (isOver() || !context.sameValue(step.value, context.true))) return undefined;
    }
    return this.#describe(step.error);
  }

  /** The loop that the run which has just ended was caught in. */
  endlessLoop(): { module: number; line: number; passes: number } | undefined {
    const [module, line, passes = 0] = this.#query("endlessLoop").split(SEPARATOR).map(Number);
    return module !== undefined && line ? { module, line, passes } : undefined;
  }

  /** Replaces a machine whose memory has grown, or that was stopped in the middle of a call. */
  discard(): void {
    this.#isSpoiled = true;
    Machine.#current = undefined;
  }

  /** Asks the prelude about a run that has ended. The student may have replaced what it calls, so steps still count. */
  #query(name: "endlessLoop" | "takeUntold"): string {
    const context = this.#context;
    this.#supervisor = undefined;
    this.#idleTicks = 0;
    const result = context.callFunction(this.#prelude[name], context.undefined);
    return result.error ? "" : context.getString(result.value);
  }

  #reply(message: QuickJSHandle, untold: QuickJSHandle | undefined): QuickJSHandle {
    const context = this.#context;
    if (this.outOfMemory) return context.null;
    if (untold) this.#supervisor?.catchUp(context.getString(untold));
    const reply = this.#supervisor?.receive(context.getString(message));
    if (typeof reply === "string") return context.newString(reply);
    return reply === undefined ? context.undefined : context.null;
  }

  #describe(error: QuickJSHandle): Thrown {
    const context = this.#context;
    const result = context.callFunction(this.#prelude.describe, context.undefined, error);
    const [name = "", message = "", stack = ""] = result.error ? [] : context.getString(result.value).split(SEPARATOR);
    return { name, message, stack };
  }
}
