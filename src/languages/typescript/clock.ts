import { openSync, readSync } from "node:fs";
import { once } from "../../common/once.ts";

interface Clocks {
  readonly wall: number;
  readonly cpu: number | undefined;
}

const A_MOMENT = 20;

let recent: Clocks | undefined;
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

/** Both clocks as they stood a moment ago. That does for measuring seconds, and spares most runs a system call. */
export function recentClocks(): Clocks {
  const wall = performance.now();
  if (!recent || wall - recent.wall > A_MOMENT) recent = { wall, cpu: threadTime() };
  return recent;
}
