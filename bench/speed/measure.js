import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";

const SAMPLE_MILLISECONDS = 1000;

/** Runs a command to its end. With `watchMemory`, also samples the resident memory of it and all that it starts. */
export async function timeCommand(command, args, { watchMemory, ...options } = {}) {
  const start = performance.now();
  const child = spawn(command, args, { stdio: "ignore", ...options });
  let peakMegabytes = 0;
  const sample = () => (peakMegabytes = Math.max(peakMegabytes, residentMegabytes(child.pid)));
  const sampler = watchMemory ? setInterval(sample, SAMPLE_MILLISECONDS) : undefined;
  const [status] = await once(child, "close");
  clearInterval(sampler);
  return { seconds: (performance.now() - start) / 1000, status, peakMegabytes };
}

function residentMegabytes(root) {
  const rows = execFileSync("ps", ["-A", "-o", "pid=,ppid=,rss="], { encoding: "utf8" }).trim().split("\n");
  const processes = rows.map((row) => row.trim().split(/\s+/).map(Number));
  const family = new Set([root]);
  for (const member of family) for (const [pid, parent] of processes) if (parent === member) family.add(pid);
  return processes.reduce((total, [pid, , kilobytes]) => total + (family.has(pid) ? kilobytes / 1024 : 0), 0);
}

export function median(numbers) {
  return numbers.toSorted((a, b) => a - b)[Math.floor(numbers.length / 2)];
}

/** The seconds that it takes to do `task` on every item, `width` at a time. */
export async function timeInParallel(items, width, task) {
  const start = performance.now();
  const queue = items.values();
  const work = async () => {
    for (const item of queue) await task(item);
  };
  await Promise.all(Array.from({ length: width }, work));
  return (performance.now() - start) / 1000;
}

/** Starts a `--watch`, and gives the seconds from each of `count` saves to the end of its report. */
export async function timeSaves(command, args, save, count) {
  const child = spawn(command, args, { stdio: ["ignore", "ignore", "pipe"] });
  const times = [];
  let savedAt;
  try {
    for await (const line of createInterface(child.stderr)) {
      if (!line.includes("Ctrl+C")) continue;
      if (savedAt && times.push((performance.now() - savedAt) / 1000) === count) return times;
      // Each save comes at another moment between two looks at the folder.
      await sleep(300 + 7 * times.length);
      savedAt = performance.now();
      save();
    }
    throw new Error("--watch ended");
  } finally {
    child.kill();
  }
}
