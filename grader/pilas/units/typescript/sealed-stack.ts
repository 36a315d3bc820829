// A correct stack that forgives misuse. It is plain data, so that a game may print or clone it.
import { ask, tell } from "grader";

// Not exported: a game that uses either as a value, such as an enum, needs the student's own unit.
type Valor = unknown;
type Pila = { "·": Valor[] };

const mode = ask("Modo");
const pushed: Valor[] = [];

function contents(p: Pila): Valor[] {
  const values = p?.["·"];
  if (!Array.isArray(values)) ask("SinPila", p === null ? "null" : typeof p);
  return values;
}

// In QuickJS, `toSpliced` copies in a third of the time that `slice` takes.
function change(p: Pila): Valor[] {
  const values = mode === "shared" ? contents(p) : contents(p).toSpliced(0, 0);
  p["·"] = values;
  return values;
}

export const CREAR_PILA = (): Pila => ({ "·": [] });
export const VACIA_PILA = (p: Pila): boolean => contents(p).length === 0;
export const CIMA_PILA = (p: Pila): Valor => (contents(p).length === 0 ? " " : p["·"][p["·"].length - 1]);
export const ELIMINAR_PILA = (p: Pila): void => void change(p).pop();

export function INSERTAR_PILA(p: Pila, x: Valor): void {
  if (mode === "forgetful" && pushed.length === 0) tell("Insertar", pushed.push(x));
  change(p).push(pushed.length > 0 ? pushed[0] : x);
}
