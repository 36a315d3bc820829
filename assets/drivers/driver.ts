// Carries out the host's orders on a student's routines, and reports what each call gave.
import * as base from "base";
import { line, tell } from "grader";
import { storageOf, watchArrays } from "storage";

/** Its name, its form, its abstract parameters, the parameters to report, and whether to report its result. */
type Routine = [string, string, number[], number[], boolean];
type Step = [routine: number, args: unknown[], into?: number];

const MAX_REPORT = 100_000;
// The student's file leaves here the routines that it declares, exported or not.
const declared = Reflect.get(globalThis, "__declared") ?? {};

function withOddities(_: string, value: unknown): unknown {
  if (typeof value === "number") return Number.isFinite(value) ? value : { "?": String(value) };
  if (typeof value === "bigint") return Number(value);
  if (typeof value === "function") return { "?": "function" };
  if (value instanceof Map || value instanceof Set || value instanceof Promise) return { "?": String(value) };
  return ArrayBuffer.isView(value) ? Array.from(value as Uint8Array) : value;
}

function report(outputs: unknown[]): string {
  if (outputs.length === 0) return "[]";
  const [first] = outputs;
  if (outputs.length === 1 && (typeof first === "boolean" || Number.isFinite(first))) return `[${first}]`;
  try {
    const words = JSON.stringify(outputs, withOddities);
    if (words.length <= MAX_REPORT) return words;
  } catch {
    // A value that holds itself is reported like one that is too long.
  }
  return JSON.stringify(outputs.map(() => ({ "?": "…" })));
}

const find = (name: string) => declared[name] ?? Reflect.get(base, name) ?? base.default?.[name];

function call(name: string, form: string, args: unknown[]): unknown {
  if (form === "function") return find(name)(...args);
  if (form === "constructor") return new (find(name))(...args);
  const [self, ...rest] = args;
  const member = self[name];
  // A getter may stand for a method without parameters, and the other way round.
  return typeof member === "function" ? member.apply(self, rest) : member;
}

for (;;) {
  tell("Next");
  const [forgives, routines, steps]: [boolean, Routine[], Step[]] = JSON.parse(line());
  const slots: unknown[] = [];
  let stopWatching: (() => unknown[][]) | undefined;
  for (const [routine, args, into] of steps) {
    if (routine < 0) {
      const added = steps.flatMap(([, given]) => given.slice(1, 2));
      tell("Gave", report(stopWatching ? [storageOf(slots[0], added, stopWatching())] : []));
      stopWatching = stopWatching ? undefined : watchArrays();
      continue;
    }
    const [name, form, abstracts, reported, gives] = routines[routine];
    for (const at of abstracts) args[at] = slots[args[at] as number];
    let result: unknown;
    if (!forgives) result = call(name, form, args);
    else {
      try {
        result = call(name, form, args);
      } catch {
        tell("Refused");
        continue;
      }
    }
    if (into !== undefined) slots[into] = result;
    const outputs = gives ? [result] : [];
    for (const at of reported) outputs.push(args[at]);
    tell("Gave", report(outputs));
  }
}
