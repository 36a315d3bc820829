import { readFileSync } from "node:fs";
import { createContext, Script } from "node:vm";

const context = createContext({});
const callTask = new Script("task()");

/** Runs `task`, and ends it wherever it is once `milliseconds` have passed. Says whether it finished. */
export function finishesWithin(milliseconds: number, task: () => void): boolean {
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

/** The milliseconds of CPU that this thread has used, where the system tells. */
export function threadTime(): number | undefined {
  try {
    return Number.parseInt(readFileSync("/proc/thread-self/schedstat", "latin1"), 10) / 1e6 || undefined;
  } catch {
    return undefined;
  }
}
