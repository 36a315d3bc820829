// Starts the bundle that scripts/bundle.js makes. Node 20 keeps no compiled code between runs, so this does.
import { subscribe } from "node:diagnostics_channel";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import { setFlagsFromString } from "node:v8";
import { Script } from "node:vm";
import { isMainThread, parentPort, workerData } from "node:worker_threads";
import { readCache, writeCache } from "./cache.ts";
import { once } from "./once.ts";
import { startWorkerEarly } from "./workers.ts";

/** A command that ends sooner, such as --version, has compiled too little to be worth keeping. */
const WORTH_KEEPING_MILLISECONDS = 250;
const ONE_TASK = "one task";

const url = new URL("engine.cjs", import.meta.url);
const nameFor = (thread: string): string => `code-${process.version}-${process.arch}-${thread}`;
const name = nameFor(isMainThread ? "main" : "worker");

/** One of the bundle's entries, by its path under dist/. */
export function load(path: string): unknown {
  return entries()[path]?.();
}

export function runCommand(): void {
  const [, , first = "check", ...rest] = process.argv;
  const isCheck = first === "check" || !/^([a-z]+|-[hV]|--help|--version)$/.test(first);
  // Under --watch the worker is started with a setting of its own.
  if (isCheck && ![first, ...rest].includes("--watch")) startWorkerEarly(new URL("worker.js", url), ONE_TASK);
  load("src/cli/main.js");
}

const entries = once((): Readonly<Record<string, () => unknown>> => {
  const source = readFileSync(url, "latin1");
  // The bundle's first line is its hash.
  const key = source.slice(0, source.indexOf("\n"));
  const cachedData = readCache(name, key);
  const script = new Script(source, { filename: fileURLToPath(url), cachedData });
  let isKept = cachedData !== undefined && !script.cachedDataRejected;
  const keepCompiledCode = (): void => {
    if (!isKept) writeCache(name, key, script.createCachedData());
    isKept = true;
  };
  process.on("exit", () => performance.now() > WORTH_KEEPING_MILLISECONDS && keepCompiledCode());
  // A worker is ended from outside, and hears of no exit.
  subscribe("pilas-grade:examined", keepCompiledCode);
  // V8 refuses code that was kept under other flags, so they change only once both threads have theirs.
  if (workerData === ONE_TASK && isKept && readCache(nameFor("main"), key)) parentPort?.once("message", optimiseLater);
  return script.runInThisContext()(createRequire(url), url.href, importModule);
});

/** Most checks are over before optimised code would pay for its making. A long one still gets it. */
function optimiseLater(): void {
  setFlagsFromString("--wasm-tiering-budget=80000000");
  if (process.versions.v8.startsWith("11.")) setFlagsFromString("--interrupt-budget=700000");
}

async function importModule(specifier: string): Promise<unknown> {
  const dist = new URL("../../", url).href;
  return (specifier.startsWith(dist) && load(specifier.slice(dist.length))) || import(specifier);
}
