// Node 20 keeps no compiled code between runs, so this does.
import { Script } from "node:vm";
import { readCache, writeCache } from "./cache.ts";

/** V8 compiles a function when it first runs, so what is kept grows with each new kind of work. */
export class CachedScript {
  readonly script: Script;
  readonly #name: string;
  readonly #key: string;
  readonly #kinds: string[];

  /** `user` names a file in the cache. `key` changes when `source` does. */
  constructor(source: string, filename: string, user: string, key: string) {
    this.#name = `code-${process.version}-${process.arch}-${user}`;
    this.#key = key;
    // The kinds of work go last, because V8 copies code that is not aligned.
    const content = readCache(this.#name, key);
    const end = content?.lastIndexOf("\n");
    this.script = new Script(source, { filename, cachedData: content?.subarray(0, end) });
    const isUsed = content && !this.script.cachedDataRejected;
    this.#kinds = isUsed ? content.toString("utf8", end).trim().split(",") : [];
  }

  /** Keeps all that has been compiled, unless that has been done after such work. */
  keepAfter(work: string): void {
    const kind = encodeURIComponent(work);
    if (this.#kinds.includes(kind)) return;
    this.#kinds.push(kind);
    writeCache(this.#name, this.#key, Buffer.concat([this.script.createCachedData(), Buffer.from(`\n${this.#kinds}`)]));
  }
}
