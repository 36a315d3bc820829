// Starts the bundle that scripts/bundle.js makes.
import { subscribe } from "node:diagnostics_channel";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import { getEnvironmentData, isMainThread, parentPort, setEnvironmentData, workerData } from "node:worker_threads";
import { CachedScript } from "./code-cache.ts";
import { once } from "./once.ts";
import { FOR_MANY_TASKS, FOR_ONE_TASK, tune } from "./tuning.ts";
import { startWorkerEarly } from "./workers.ts";

/** A command that ends sooner, such as --version, has compiled too little to be worth keeping. */
const WORTH_KEEPING_MILLISECONDS = 250;
const ONE_TASK = "one task";
const KIND_OF_WORKER = "pilas-grade:kind-of-worker";

const url = new URL("engine.cjs", import.meta.url);

/** One of the bundle's entries, by its path under dist/. */
export function load(path: string): unknown {
  return entries()[path]?.();
}

export function runCommand(): void {
  const [, , first = "check", ...rest] = process.argv;
  const command = /^([a-z]+|-[hV]|--help|--version)$/.test(first) ? first : "check";
  const gradesMany = command === "batch" || (command === "check" && [first, ...rest].includes("--watch"));
  // Under --watch the worker is started with a setting of its own.
  if (command === "check" && !gradesMany) startWorkerEarly(new URL("worker.js", url), ONE_TASK);
  load("src/cli/main.js");
  if (gradesMany) setEnvironmentData(KIND_OF_WORKER, "batch");
  const untune = gradesMany ? tune(FOR_MANY_TASKS) : undefined;
  process.on("exit", () => {
    untune?.();
    if (performance.now() > WORTH_KEEPING_MILLISECONDS) bundle().keepAfter(command);
  });
}

const bundle = once((): CachedScript => {
  const source = readFileSync(url, "latin1");
  const user = isMainThread ? "main" : String(getEnvironmentData(KIND_OF_WORKER) ?? "worker");
  // The bundle's first line is its hash.
  return new CachedScript(source, fileURLToPath(url), user, source.slice(0, source.indexOf("\n")));
});

const entries = once((): Readonly<Record<string, () => unknown>> => {
  let untune: (() => void) | undefined;
  if (workerData === ONE_TASK) parentPort?.once("message", () => (untune = tune(FOR_ONE_TASK)));
  // A worker is ended from outside, and hears of no exit.
  subscribe("pilas-grade:examined", (work) => {
    untune?.();
    bundle().keepAfter(String(work));
  });
  return bundle().script.runInThisContext()(createRequire(url), url.href, importModule);
});

async function importModule(specifier: string): Promise<unknown> {
  const dist = new URL("../../", url).href;
  return (specifier.startsWith(dist) && load(specifier.slice(dist.length))) || import(specifier);
}
