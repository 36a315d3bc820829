import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterEach, expect, test, vi } from "vitest";
import { WorkerPool } from "../../dist/src/grading/worker-pool.js";
import { temporaryFolder } from "../support/cli.js";

const WORKER = `
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, writeFileSync } from "node:fs";
import { serve } from "${new URL("../../dist/src/grading/worker-pool.js", import.meta.url)}";
import { finishesWithin, signOfLife } from "${new URL("../../dist/src/common/pulse.js", import.meta.url)}";
let isSpoilt = false;
serve(async ({ mishap, mark }) => {
  if (mishap === "stalls") return finishesWithin(100, () => { for (;;); });
  if (mishap === "runs late") return finishesWithin(100, () => { for (;;) signOfLife(performance.now()); });
  if (isSpoilt) throw new Error("the service is no longer running");
  if (mark && existsSync(mark)) return "done";
  if (mark) writeFileSync(mark, "");
  if (mishap === "exits") process.exit(1);
  if (mishap === "spins") for (;;);
  if (mishap === "waits for a child") {
    const child = spawn(process.execPath, ["-e", "setTimeout(() => {}, 100000)"]);
    writeFileSync(mark, String(child.pid));
    await once(child, "exit");
  }
  isSpoilt = true;
  throw new Error("the service was stopped");
});`;

const folder = temporaryFolder({ "worker.mjs": WORKER });
const newPool = () => new WorkerPool(pathToFileURL(join(folder, "worker.mjs")), 1);
afterEach(() => vi.unstubAllEnvs());

test.each(["exits", "spins", "waits for a child", "loses a service"])(
  "a worker that %s is replaced, and its task and the next are done",
  async (mishap) => {
    vi.stubEnv("PILAS_GRADE_TIMEOUT", "2");
    const [pool, mark] = [newPool(), join(folder, mishap)];
    expect(await Promise.all([pool.run({ mishap, mark }), pool.run({ mark })])).toEqual(["done", "done"]);
    await pool.close();
    const stat = `/proc/${readFileSync(mark, "utf8") || "none"}/stat`;
    await vi.waitFor(() => expect(existsSync(stat) ? readFileSync(stat, "utf8") : " Z ").toContain(" Z "));
  },
);

test.each(["stalls", "runs late"])("timed code that %s is stopped, and its task is answered", async (mishap) => {
  const pool = newPool();
  expect(await pool.run({ mishap })).toBe(false);
  await pool.close();
});

test("a task that fails every time is given up, with its error", async () => {
  const pool = newPool();
  await expect(pool.run({})).rejects.toThrow("the service was stopped");
  await pool.close();
});
