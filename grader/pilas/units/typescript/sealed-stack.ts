// A correct stack that forgives misuse. It is plain data, so that a game may print or clone it.
import { ask } from "grader";

// Not exported: a game that uses either as a value, such as an enum, needs the student's own unit.
type Valor = unknown;
type Pila = { "·": Valor[] };

const isShared = ask("Modo") === "shared";

function contents(p: Pila): Valor[] {
  const values = p?.["·"];
  if (!Array.isArray(values)) ask("SinPila", p === null ? "null" : typeof p);
  return values;
}

function change(p: Pila): Valor[] {
  p["·"] = isShared ? contents(p) : contents(p).slice();
  return p["·"];
}

export const CREAR_PILA = (): Pila => ({ "·": [] });
export const VACIA_PILA = (p: Pila): boolean => contents(p).length === 0;
export const CIMA_PILA = (p: Pila): Valor => (contents(p).length === 0 ? " " : p["·"][p["·"].length - 1]);
export const ELIMINAR_PILA = (p: Pila): void => void change(p).pop();
export const INSERTAR_PILA = (p: Pila, x: Valor): void => void change(p).push(x);
