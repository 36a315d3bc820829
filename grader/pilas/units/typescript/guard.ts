// Hands a game its stacks behind a proxy, and tells the host whenever the game looks inside one.
// The kit appends a guarded export for each further name that the unit offers.
import * as base from "base";
import { ask, tell } from "grader";

const isForgetful = ask("Modo") === "forgetful";
// What the language itself asks of any value that is printed, awaited or compared.
const INNOCENT = ["toJSON", "toString", "valueOf", "constructor", "then", "hasOwnProperty", "inspect"];
const insides = new WeakMap<object, object>();
const outsides = new WeakMap<object, object>();
const reported = new Set<string>();
const firstPushed: unknown[] = [];
// Printing or cloning lists a stack's keys and then reads each, whatever they are called.
const listed = new Set<object>();

function report(event: string, stack: object, key: string | symbol): void {
  const name = typeof key === "symbol" ? "[…]" : key;
  if (reported.size < 50 && !reported.has(event + name)) tell(event, name, key in stack ? "existe" : "");
  reported.add(event + name);
}

function isMethod(stack: object, key: string | symbol): boolean {
  if (Array.isArray(stack) || ArrayBuffer.isView(stack) || stack instanceof Map) return false;
  return key in stack && (!Object.hasOwn(stack, key) || typeof Reflect.get(stack, key) === "function");
}

// The kit appends the names that the student's units give their fields.
const fields: string[] = [];

/** A copy is a plain object, which no proxy watches. A field that it lacks is looked for in its prototype. */
function watchCopies(stack: object): void {
  const [mark = ""] = Object.keys(stack);
  for (const field of fields.splice(0).filter((name) => !(name in Object.prototype))) {
    Object.defineProperty(Object.prototype, field, {
      configurable: true,
      get() {
        if (Object.hasOwn(this, mark)) report("Campo", stack, field);
        return undefined;
      },
      set(value) {
        Object.defineProperty(this, field, { value, writable: true, enumerable: true, configurable: true });
      },
    });
  }
}

const watcher: ProxyHandler<object> = {
  get(stack, key) {
    const isInnocent = typeof key === "symbol" ? key !== Symbol.iterator : INNOCENT.includes(key);
    const isListing = listed.has(stack) && Object.hasOwn(stack, key);
    if (!isInnocent && !isListing) report(isMethod(stack, key) ? "Metodo" : "Campo", stack, key);
    if (key === "toJSON") watchCopies(stack);
    if (key === "toJSON" && !(key in stack)) return () => stack;
    const value = Reflect.get(stack, key);
    return typeof value === "function" && key !== "constructor" ? value.bind(stack) : value;
  },
  set(stack, key, value) {
    report("Campo", stack, key);
    return Reflect.set(stack, key, value);
  },
  has(stack, key) {
    if (!listed.has(stack)) report("Campo", stack, key);
    return key in stack;
  },
  ownKeys(stack) {
    listed.add(stack);
    watchCopies(stack);
    return Reflect.ownKeys(stack);
  },
};

// biome-ignore lint/correctness/noUnusedVariables: the lines that the kit appends call it
function guarded(operation: unknown): unknown {
  if (typeof operation !== "function") return operation;
  return new Proxy(operation, { apply: (_, self, args) => outside(Reflect.apply(operation, self, args.map(inside))) });
}

function outside(result: object): unknown {
  if (listed.size > 0) listed.clear();
  return outsides.get(result) ?? result;
}

function inside(value: object): unknown {
  return insides.get(value) ?? value;
}

export function CREAR_PILA(...args: unknown[]): unknown {
  const stack = base.CREAR_PILA(...args);
  if (typeof stack !== "object" || stack === null) return stack;
  const proxy = new Proxy(stack, watcher);
  insides.set(proxy, stack);
  outsides.set(stack, proxy);
  return proxy;
}

export function INSERTAR_PILA(p: object, x: unknown): unknown {
  if (isForgetful && firstPushed.length === 0) tell("Insertar", firstPushed.push(x));
  return outside(base.INSERTAR_PILA(inside(p), isForgetful ? firstPushed[0] : x));
}

export const VACIA_PILA = (p: object): unknown => outside(base.VACIA_PILA(inside(p)));
export const CIMA_PILA = (p: object): unknown => outside(base.CIMA_PILA(inside(p)));
export const ELIMINAR_PILA = (p: object): unknown => outside(base.ELIMINAR_PILA(inside(p)));
