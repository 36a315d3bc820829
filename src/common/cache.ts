// What is slow to make and the same every time. Losing it, or having nowhere to keep it, costs only time.
import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { threadId } from "node:worker_threads";

export function cacheFolder(): string {
  const { PILAS_GRADE_CACHE, LOCALAPPDATA, XDG_CACHE_HOME } = process.env;
  return PILAS_GRADE_CACHE || join(LOCALAPPDATA || XDG_CACHE_HOME || join(homedir(), ".cache"), "pilas-grade");
}

/** What was last kept under `name`, if it is undamaged and was made from `key`. */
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

/** The key and the content's digest. It is padded, because V8 copies compiled code that is not aligned. */
function headOf(key: string, content: Uint8Array): Buffer {
  const head = `${encodeURIComponent(key)} ${createHash("sha256").update(content).digest("hex")}`;
  return Buffer.from(`${head.padEnd(head.length | 7)}\n`);
}
