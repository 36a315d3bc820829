// Carries out the host's orders on the student's stack unit, and tells it what the observers gave.
// An order is three characters: the operation, the stack and the value.
import * as base from "base";
import { ask, tell } from "grader";
import { Leer } from "./uni-consola";

const MEASURED = 12;
const ZERO = "0".charCodeAt(0);
const values: unknown[] = JSON.parse(ask("Listo"));
const stacks: unknown[] = [];

for (const name of ["CREAR_PILA", "VACIA_PILA", "CIMA_PILA", "ELIMINAR_PILA", "INSERTAR_PILA"]) {
  if (typeof Reflect.get(base, name) !== "function") tell("Falta", name);
}

function describe(value: unknown): string {
  const words = typeof value === "string" ? JSON.stringify(value) : String(value);
  return `?${words.slice(0, 40).replaceAll("|", "/")}`;
}

/** "nodes" or "array" where the stack's own memory shows which it is, and else "unknown". */
function measure(): string {
  const { push, unshift } = Array.prototype;
  const grown = new Set<unknown[]>();
  const watch = (method: typeof push): typeof push =>
    function (this: unknown[], ...items) {
      grown.add(this);
      return method.apply(this, items);
    };
  const stack = base.CREAR_PILA();
  // An array in a private field or a closure cannot be reached, but it can be seen to grow and shrink.
  Object.assign(Array.prototype, { push: watch(push), unshift: watch(unshift) });
  for (let i = 0; i <= MEASURED; i++) base.INSERTAR_PILA(stack, values[i % values.length]);
  Object.assign(Array.prototype, { push, unshift });
  const full = [...grown].filter((array) => array.length > MEASURED);
  base.ELIMINAR_PILA(stack);

  let depth = 0;
  const lists: unknown[][] = full.filter((array) => array.length === MEASURED);
  const seen = new Set<unknown>();
  for (let level = [stack]; level.length > 0 && depth <= MEASURED; depth++) {
    for (const item of level) seen.add(item);
    lists.push(...level.filter(isList).map((list) => Array.from(list)));
    level = [...new Set(level.flatMap(partsOf))].filter((part) => !seen.has(part));
  }
  const held = lists.filter((list) => list.length >= MEASURED);
  const isBare = (item: unknown): boolean =>
    values.includes(item) || (partsOf(item).length === 1 && values.includes(partsOf(item)[0]));
  const isChained = depth >= MEASURED / 2;
  if (isChained) return held.length > 0 ? "unknown" : "nodes";
  // A second list may hold the links of nodes that are numbered instead of pointed to.
  return new Set(held.map(String)).size === 1 && held[0].filter(isBare).length >= MEASURED ? "array" : "unknown";
}

function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || ArrayBuffer.isView(value) || typeof value === "string";
}

function partsOf(value: unknown): unknown[] {
  return typeof value === "object" && value !== null ? Object.values(value) : [];
}

function obey(operation: string, number: number, value: number): string {
  switch (operation) {
    case "c":
      stacks[number] = base.CREAR_PILA();
      return "";
    case "i":
      base.INSERTAR_PILA(stacks[number], values[value]);
      return "";
    case "e":
      base.ELIMINAR_PILA(stacks[number]);
      return "";
    case "v": {
      const empty = base.VACIA_PILA(stacks[number]);
      return `${typeof empty === "boolean" || empty === 0 || empty === 1 ? Boolean(empty) : describe(empty)}|`;
    }
    case "t": {
      const top = base.CIMA_PILA(stacks[number]);
      const index = values.indexOf(top);
      return `${index < 0 ? describe(top) : index}|`;
    }
    default:
      return `${measure()}|`;
  }
}

for (;;) {
  const orders = Leer();
  let seen = "";
  for (let at = 0; at < orders.length; at += 3) {
    seen += obey(orders[at], orders.charCodeAt(at + 1) - ZERO, orders.charCodeAt(at + 2) - ZERO);
  }
  tell("Visto", seen);
}
