// Hands a program the values of an abstract type behind a proxy, and tells the host whenever it looks inside one.
// An export is appended for each name that the type's unit offers.
// biome-ignore-all lint/correctness: the lines that are appended use what is left unused here
import * as base from "base";
import { tell } from "grader";

// What the language itself asks of any value that is printed, awaited or compared.
const INNOCENT = ["toJSON", "toString", "valueOf", "constructor", "then", "hasOwnProperty", "inspect"];
const insides = new WeakMap<object, object>();
const outsides = new WeakMap<object, object>();
const reported = new Set<string>();
// Printing or cloning lists a value's keys and then reads each, whatever they are called.
const listed = new Set<object>();
let isAnyListed = false;

function report(event: string, target: object, key: string | symbol): void {
  const name = typeof key === "symbol" ? "[…]" : key;
  if (reported.size < 50 && !reported.has(event + name)) tell(event, name, key in target ? "existe" : "");
  reported.add(event + name);
}

/** When set, the program is shown what this makes in place of each value, and the operations still get the true one. */
let decoy: (() => object) | undefined;

function reportListing(): void {
  if (decoy || !reported.has("Lista")) tell("Lista");
  reported.add("Lista");
}

function isMethod(target: object, key: string | symbol): boolean {
  if (Array.isArray(target) || ArrayBuffer.isView(target) || target instanceof Map) return false;
  return key in target && (!Object.hasOwn(target, key) || typeof Reflect.get(target, key) === "function");
}

// The names that the student's units give their fields are appended too.
const fields: string[] = [];

/** A copy is a plain object, which no proxy watches. A field that it lacks is looked for in its prototype. */
function watchCopies(target: object): void {
  const [mark = ""] = Object.keys(target);
  for (const field of fields.splice(0).filter((name) => !(name in Object.prototype))) {
    Object.defineProperty(Object.prototype, field, {
      configurable: true,
      get() {
        if (Object.hasOwn(this, mark)) report("Campo", target, field);
        return undefined;
      },
      set(value) {
        Object.defineProperty(this, field, { value, writable: true, enumerable: true, configurable: true });
      },
    });
  }
}

const watcher: ProxyHandler<object> = {
  get(target, key) {
    const isInnocent = typeof key === "symbol" ? key !== Symbol.iterator : INNOCENT.includes(key);
    const isListing = listed.has(target) && Object.hasOwn(target, key);
    if (!isInnocent && !isListing) report(isMethod(target, key) ? "Metodo" : "Campo", target, key);
    if (isInnocent && key !== "then") reportListing();
    if (key === "toJSON") watchCopies(target);
    if (key === "toJSON" && !(key in target)) return () => target;
    const value = Reflect.get(target, key);
    const isBound = typeof value === "function" && key !== "constructor" && key !== "hasOwnProperty";
    return isBound ? value.bind(target) : value;
  },
  set(target, key, value) {
    report("Campo", target, key);
    return Reflect.set(target, key, value);
  },
  has(target, key) {
    if (!listed.has(target)) report("Campo", target, key);
    return key in target;
  },
  getOwnPropertyDescriptor(target, key) {
    if (!listed.has(target)) report("Campo", target, key);
    return Reflect.getOwnPropertyDescriptor(target, key);
  },
  ownKeys(target) {
    reportListing();
    listed.add(target);
    isAnyListed = true;
    watchCopies(target);
    return Reflect.ownKeys(target);
  },
};

function guarded(operation: unknown): unknown {
  if (typeof operation !== "function") return operation;
  return new Proxy(operation, { apply: (_, self, args) => outside(Reflect.apply(operation, self, args.map(inside))) });
}

function outside(result: object): unknown {
  if (isAnyListed) listed.clear();
  isAnyListed = false;
  return typeof result === "object" ? (outsides.get(result) ?? result) : result;
}

/** What an operation is given that no proxy stands for. A copy of a decoy is no value of the type. */
function copied(value: unknown): unknown {
  if (decoy) tell("Copia");
  return value;
}

function inside(value: object): unknown {
  return insides.get(value) ?? (typeof value === "object" ? copied(value) : value);
}

function watched(value: unknown): unknown {
  if (typeof value !== "object" || value === null) return value;
  const proxy = new Proxy(decoy?.() ?? value, watcher);
  insides.set(proxy, value);
  outsides.set(value, proxy);
  return proxy;
}
