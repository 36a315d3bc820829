import type { ChildProcess } from "node:child_process";
import { subscribe } from "node:diagnostics_channel";
import { parentPort, type Worker } from "node:worker_threads";
import pLimit, { type LimitFunction } from "p-limit";
import { SubmissionError, UserError } from "../common/errors.ts";
import { Pulse, showLifeOn } from "../common/pulse.ts";
import type { Text } from "../common/text.ts";
import { startWorker } from "../common/workers.ts";

const TRIES = 3;
const DEFAULT_TIMEOUT_SECONDS = 120;
/** A worker that does nothing at all for this part of its time is waiting for a program that hangs. */
const IDLE_SHARE = 1 / 4;
const LOOKS_A_SECOND = 4;
const LOOKS_TO_STALL = 3;

/** Errors lose their class between threads, so the expected ones travel as data. */
type WorkerMessage =
  | { readonly kind: "done"; readonly reply: unknown }
  | { readonly kind: "refused"; readonly text: Text; readonly isStudents: boolean }
  | { readonly kind: "failed"; readonly error: Error }
  | { readonly kind: "child"; readonly pid: number; readonly isAlive: boolean };

class Hung extends Error {}
/** A program is inside one long built-in call, where only a watchdog can stop it. */
class Stalled extends Error {}

/**
 * Runs tasks in worker threads, whose deep stacks let student code recurse. A worker that hangs, dies or fails is
 * thrown away with the programs that it started, and its task is tried again in a new one.
 */
export class WorkerPool<Task, Reply> {
  readonly #module: URL;
  /** One for each job that is not running. A thread starts when its place is first used. */
  readonly #free: (Thread | undefined)[];
  readonly #queue: LimitFunction;
  readonly #threads = new Set<Thread>();
  #isClosed = false;

  /** `module` calls `serve`. */
  constructor(module: URL, jobs: number) {
    this.#module = module;
    this.#queue = pLimit(jobs);
    this.#free = [...Array<undefined>(jobs - 1), this.#start()];
  }

  /** Throws the task's `UserError` at once, and any other error when the last try ends in one. */
  run(task: Task): Promise<Reply> {
    return this.#queue(() => this.#runOnFreeThread(task));
  }

  async #runOnFreeThread(task: Task): Promise<Reply> {
    let thread = this.#free.pop();
    try {
      for (let tries = 0, hangs = 0, needsWatchdog = false; ; ) {
        if (!thread?.isSound) thread = this.#start();
        try {
          return (await thread.run(task, needsWatchdog)) as Reply;
        } catch (error) {
          if (error instanceof UserError) throw error;
          this.#threads.delete(thread);
          thread.abandon();
          if (error instanceof Stalled) needsWatchdog = true;
          else if (++tries === TRIES || (error instanceof Hung && ++hangs > 1)) throw error;
        }
      }
    } finally {
      this.#free.push(thread);
    }
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await Promise.all([...this.#threads].map((thread) => thread.end()));
  }

  #start(): Thread {
    if (this.#isClosed) throw new Error("the workers were closed");
    const thread = new Thread(this.#module);
    this.#threads.add(thread);
    return thread;
  }
}

class Thread {
  isSound = true;
  readonly #worker: Worker;
  readonly #pulse = new Pulse();
  readonly #children = new Set<number>();
  #task: { resolve(reply: unknown): void; reject(error: Error): void } | undefined;

  constructor(module: URL) {
    const died = (error: Error): void => {
      this.isSound = false;
      this.#task?.reject(error);
    };
    this.#worker = startWorker(module)
      .on("message", (message: WorkerMessage) => this.#hear(message))
      .on("error", died)
      .on("exit", () => died(new Error("a worker died")));
  }

  run(task: unknown, needsWatchdog: boolean): Promise<unknown> {
    const seconds = Number(process.env.PILAS_GRADE_TIMEOUT) || DEFAULT_TIMEOUT_SECONDS;
    // Looks are counted, and no clock is read, so that a machine that was asleep times nothing out.
    let [looks, idleLooks, active] = [0, 0, 0];
    const watch = setInterval(() => {
      if (this.#pulse.look() >= LOOKS_TO_STALL) this.#task?.reject(new Stalled());
      const before = active;
      ({ active } = this.#worker.performance.eventLoopUtilization());
      idleLooks = active > 0 && Math.abs(active - before) < 0.2 ? idleLooks + 1 : 0;
      if (Math.max(++looks, idleLooks / IDLE_SHARE) <= seconds * LOOKS_A_SECOND) return;
      this.#task?.reject(new Hung(`no answer in ${Math.round(looks / LOOKS_A_SECOND)} s`));
    }, 1000 / LOOKS_A_SECOND);
    return new Promise((resolve, reject) => {
      this.#task = { resolve, reject };
      this.#worker.postMessage({ task, pulse: needsWatchdog ? undefined : this.#pulse.shared });
    }).finally(() => clearInterval(watch));
  }

  async end(): Promise<void> {
    this.isSound = false;
    const ended = this.#worker.terminate();
    for (const pid of this.#children) {
      try {
        process.kill(pid, "SIGKILL");
      } catch {
        // It has just ended by itself.
      }
    }
    this.#children.clear();
    await ended;
  }

  /** Ends it without waiting: a thread inside a system call may take any time. */
  abandon(): void {
    void this.end();
    this.#worker.unref();
  }

  #hear(message: WorkerMessage): void {
    if (message.kind === "done") this.#task?.resolve(message.reply);
    else if (message.kind === "failed") this.#task?.reject(message.error);
    else if (message.kind === "refused")
      this.#task?.reject(message.isStudents ? new SubmissionError(message.text) : new UserError(message.text));
    else if (message.isAlive) this.#children.add(message.pid);
    else this.#children.delete(message.pid);
  }
}

/** The worker's side of a `WorkerPool`. */
export function serve<Task>(handle: (task: Task) => Promise<unknown>): void {
  const send = (message: WorkerMessage): void => parentPort?.postMessage(message);
  subscribe("child_process", (event) => {
    const child = (event as { process: ChildProcess }).process;
    // The pid is known once the call that is starting the program returns.
    queueMicrotask(() => {
      const { pid, spawnfile } = child;
      // A shell is a janitor, which has to outlive the worker to clean up after it.
      if (pid === undefined || spawnfile === "/bin/sh") return;
      send({ kind: "child", pid, isAlive: true });
      child.once("exit", () => send({ kind: "child", pid, isAlive: false }));
    });
  });
  parentPort?.on("message", async ({ task, pulse }: { task: Task; pulse: Int32Array | undefined }) => {
    showLifeOn(pulse);
    try {
      send({ kind: "done", reply: await handle(task) });
    } catch (error) {
      if (error instanceof UserError)
        send({ kind: "refused", text: error.text, isStudents: error instanceof SubmissionError });
      else send({ kind: "failed", error: error instanceof Error ? error : new Error(String(error)) });
    }
  });
}
