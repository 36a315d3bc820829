// Stopping synchronous code from inside its thread takes a watchdog thread for every call, which costs as much as a short
// run. So a pool's worker only shows signs of life, and a task in which they stop is done again under the watchdog.
import { createContext, Script } from "node:vm";
import { once } from "./once.ts";

const AT_REST = 0;
const TOO_LATE = Symbol("too late");

const watchdog = once(() => ({ context: createContext({}), callTask: new Script("task()") }));
let pulse: Int32Array | undefined;
let beats = AT_REST;
let deadline = Number.POSITIVE_INFINITY;

/** The pool's side of a worker's pulse. */
export class Pulse {
  readonly shared = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
  #last = AT_REST;
  #misses = 0;

  /** For how many looks in a row the worker has been in a timed task with no sign of life. */
  look(): number {
    const now = Atomics.load(this.shared, 0);
    this.#misses = now !== AT_REST && now === this.#last ? this.#misses + 1 : 0;
    this.#last = now;
    return this.#misses;
  }
}

/** Without a pulse, timed tasks run under the watchdog. */
export function showLifeOn(shared: Int32Array | undefined): void {
  pulse = shared;
}

/** A timed task calls this often, from wherever it may be ended. */
export function signOfLife(now: number): void {
  if (deadline === Number.POSITIVE_INFINITY) return;
  if (now > deadline) throw TOO_LATE;
  beat();
}

/** Runs `task`, and ends it once `milliseconds` have passed. Says whether it finished. */
export function finishesWithin(milliseconds: number, task: () => void): boolean {
  if (!pulse) return finishesUnderWatchdog(milliseconds, task);
  deadline = performance.now() + milliseconds;
  beat();
  try {
    task();
    return true;
  } catch (error) {
    if (error === TOO_LATE) return false;
    throw error;
  } finally {
    deadline = Number.POSITIVE_INFINITY;
    pulse[0] = AT_REST;
  }
}

function beat(): void {
  beats = (beats % 2 ** 30) + 1;
  if (pulse) pulse[0] = beats;
}

function finishesUnderWatchdog(milliseconds: number, task: () => void): boolean {
  const { context, callTask } = watchdog();
  context.task = task;
  try {
    callTask.runInContext(context, { timeout: milliseconds });
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ERR_SCRIPT_EXECUTION_TIMEOUT") return false;
    throw error;
  } finally {
    context.task = undefined;
  }
}
