// What is slow to make and the same every time. Losing it, or having nowhere to keep it, costs only time.
import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { threadId } from "node:worker_threads";
import { once } from "./once.ts";

const RESULT = "result-";
const MAX_RESULTS = 400;

export function cacheFolder(): string {
  const { PILAS_GRADE_CACHE, LOCALAPPDATA, XDG_CACHE_HOME } = process.env;
  return PILAS_GRADE_CACHE || join(LOCALAPPDATA || XDG_CACHE_HOME || join(homedir(), ".cache"), "pilas-grade");
}

/** What was last kept under `name`, if it is whole and was made from `key`. */
export function readCache(name: string, key: string): Buffer | undefined {
  try {
    const file = readFileSync(join(cacheFolder(), name));
    const content = file.subarray(file.indexOf("\n") + 1);
    return file.subarray(0, -content.length).equals(headOf(key, content)) ? content : undefined;
  } catch {
    return undefined;
  }
}

export function writeCache(name: string, key: string, content: Uint8Array): void {
  try {
    const path = join(cacheFolder(), name);
    const draft = `${path}.${process.pid}-${threadId}`;
    mkdirSync(cacheFolder(), { recursive: true, mode: 0o700 });
    try {
      writeFileSync(draft, Buffer.concat([headOf(key, content), content]));
      renameSync(draft, path);
    } finally {
      rmSync(draft, { force: true });
    }
  } catch {
    // It is made again next time.
  }
}

/** What `compute` gives, as JSON, kept for this build of the grader. `parts` is all else that it depends on. */
export function kept<Result>(parts: readonly string[], compute: () => Result): Result {
  const key = build();
  if (!key) return compute();
  const name = RESULT + createHash("sha256").update(parts.join("\0")).digest("hex").slice(0, 32);
  const known = readCache(name, key);
  if (known) return JSON.parse(known.toString())[0];
  const result = compute();
  makeRoom();
  writeCache(name, key, Buffer.from(JSON.stringify([result])));
  return result;
}

/** Every build writes this file anew. The source does not change with what it imports, so from there nothing is kept. */
const build = once((): string | undefined => {
  if (import.meta.url.endsWith(".ts")) return undefined;
  const { size, mtimeMs } = statSync(new URL(import.meta.url));
  return `${import.meta.url} ${size} ${mtimeMs}`;
});

function makeRoom(): void {
  try {
    const results = readdirSync(cacheFolder()).filter((name) => name.startsWith(RESULT));
    if (results.length >= MAX_RESULTS) for (const name of results) rmSync(join(cacheFolder(), name), { force: true });
  } catch {
    // There is no folder yet, or it cannot be written either.
  }
}

/** Padded, because V8 copies compiled code that is not aligned. */
function headOf(key: string, content: Uint8Array): Buffer {
  const head = `${encodeURIComponent(key)} ${content.length}`;
  return Buffer.from(`${head.padEnd(head.length | 7)}\n`);
}
