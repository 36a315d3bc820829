// Carries out the host's orders on a student's routines, and reports what each call gave.
// Thousands of calls pass through here, so its loop avoids what QuickJS does slowly: spreading and destructuring.
import * as base from "base";
import { held, line, tell } from "grader";
import { storageOf, watchArrays } from "storage";

/** Its form, its abstract parameters, the parameters to report, and whether to report its result. */
type Routine = [string, number[], number[], boolean];
type Step = [routine: string, args: unknown[], into?: number];

const MAX_REPORT = 100_000;
const MAX_REMEMBERED = 8;
const REFUSED = "!";
// The student's file leaves here the routines that it declares, exported or not.
const declared = Reflect.get(globalThis, "__declared") ?? {};
const said: unknown[] = held;
const quoted = new Map<string, string>();
let slots: unknown[] = [];

function withOddities(_: string, value: unknown): unknown {
  if (typeof value === "number") return Number.isFinite(value) ? value : { "?": String(value) };
  if (typeof value === "bigint") return Number(value);
  if (typeof value === "function") return { "?": "function" };
  if (value instanceof Map || value instanceof Set || value instanceof Promise) return { "?": String(value) };
  return ArrayBuffer.isView(value) ? Array.from(value as Uint8Array) : value;
}

/** JSON, without the brackets around the list. */
function report(outputs: unknown[]): string {
  try {
    const words = JSON.stringify(outputs, withOddities);
    if (words.length <= MAX_REPORT) return words.slice(1, -1);
  } catch {
    // A value that holds itself is reported like one that is too long.
  }
  return outputs.map(() => '{"?":"…"}').join();
}

function quote(text: string): string {
  const words = JSON.stringify(text);
  if (text.length <= MAX_REMEMBERED) quoted.set(text, words);
  return words;
}

/** An abstract argument comes as the number of its slot. */
function callerOf(name: string, form: string, abstracts: number[], args: unknown[]): () => unknown {
  const routine = declared[name] ?? Reflect.get(base, name) ?? base.default?.[name];
  const given = args.slice() as number[];
  const slot = given[0];
  const other = given[1];
  // Nearly every call is one of these.
  if (form === "function" && abstracts.length === 1 && abstracts[0] === 0) {
    if (given.length === 1) return () => routine(slots[slot]);
    if (given.length === 2) return () => routine(slots[slot], other);
  }
  return () => {
    for (let at = 0; at < abstracts.length; at++) args[abstracts[at]] = slots[given[abstracts[at]]];
    if (form === "function") return routine.apply(undefined, args);
    if (form === "constructor") return new routine(...args);
    const member = args[0][name];
    // A getter may stand for a method without parameters, and the other way round.
    return typeof member === "function" ? member.apply(args[0], args.slice(1)) : member;
  };
}

function obeying(step: Step, routine: Routine): () => unknown {
  const args = step[1];
  const into = step[2];
  const reported = routine[2];
  const gives = routine[3];
  const call = callerOf(step[0], routine[0], routine[1], args);
  return () => {
    const result = call();
    // A method may change its object where the reference gives a new one.
    if (into !== undefined) slots[into] = routine[0] === "method" ? (result ?? args[0]) : result;
    if (reported.length > 0) return report((gives ? [result] : []).concat(reported.map((at) => args[at])));
    if (!gives) return "";
    if (typeof result === "string" && result.length < MAX_REPORT) return quoted.get(result) ?? quote(result);
    return typeof result === "boolean" || Number.isFinite(result) ? result : report([result]);
  };
}

function measuring(steps: () => Step[]): () => string {
  let stopWatching: (() => unknown[][]) | undefined;
  return () => {
    const added = steps().flatMap((step) => step[1].slice(1, 2));
    const seen = stopWatching ? report([storageOf(slots[0], added, stopWatching())]) : "";
    stopWatching = stopWatching ? undefined : watchArrays();
    return seen;
  };
}

let steps: Step[] = [];
let order: number[] = [];
const measure = measuring(() => order.map((at) => steps[at]));
said.push("Gave");
for (;;) {
  tell("Next");
  // A long sequence repeats a few steps, so each is sent once, and `order` lists their places.
  const orders: [forgives: boolean, Record<string, Routine>, Step[], order: number[]] = JSON.parse(line());
  steps = orders[2];
  order = orders[3];
  slots = [];
  const obey = steps.map((step) => (step[0] === ".measure" ? measure : obeying(step, orders[1][step[0]])));
  for (let at = 0; at < order.length; at++) {
    let words: unknown = REFUSED;
    try {
      words = obey[order[at]]();
    } catch (error) {
      if (!orders[0]) throw error;
    }
    said[said.length] = words;
  }
}
