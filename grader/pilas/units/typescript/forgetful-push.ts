// Goes over the student's own stack, and makes every push store the first value ever pushed.
import * as base from "base";
import { tell } from "grader";

const pushed: unknown[] = [];

export function INSERTAR_PILA(p: unknown, x: unknown): unknown {
  if (pushed.length === 0) tell("Insertar", pushed.push(x));
  return base.INSERTAR_PILA(p, pushed[0]);
}
