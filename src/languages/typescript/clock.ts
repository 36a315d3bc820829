import { openSync, readSync } from "node:fs";
import { once } from "../../common/once.ts";

const figures = Buffer.alloc(64);
const scheduler = once((): number | undefined => {
  try {
    return openSync("/proc/thread-self/schedstat", "r");
  } catch {
    return undefined;
  }
});

/** The milliseconds of CPU that this thread has used, where the system tells. */
export function threadTime(): number | undefined {
  const file = scheduler();
  if (file === undefined) return undefined;
  const length = readSync(file, figures, 0, figures.length, 0);
  return Number.parseInt(figures.toString("latin1", 0, length), 10) / 1e6 || undefined;
}
