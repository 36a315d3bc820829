import { Worker } from "node:worker_threads";

// Under a symbol, since the command starts a worker before it loads the code that will want one.
const EARLY = Symbol.for("pilas-grade:early-workers");
const early: Map<string, Worker> = Reflect.get(globalThis, EARLY) ?? new Map();
Reflect.set(globalThis, EARLY, early);

/** A worker with a stack deep enough for student code to recurse. */
export function startWorker(module: URL, workerData?: unknown): Worker {
  const worker = early.get(module.href) ?? new Worker(module, { workerData, resourceLimits: { stackSizeMb: 64 } });
  early.delete(module.href);
  worker.ref();
  return worker;
}

/** Lets a worker boot while this thread does. The next `startWorker` takes it; until then it keeps nothing alive. */
export function startWorkerEarly(module: URL, workerData: unknown): void {
  const worker = startWorker(module, workerData);
  worker.unref();
  early.set(module.href, worker);
}
