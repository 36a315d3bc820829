import { type Mistake, text } from "pilas-grade";
import { ROWS } from "../model/rules.ts";
import { type Operation, observes } from "./operations.ts";

const TALL = 6;

/** In a shortest sequence every operation is needed, so the ones that are left point at the mistake. */
export function guessMistake(operations: readonly Operation[]): Mistake {
  const count = (kind: Operation["kind"]): number => operations.filter((operation) => operation.kind === kind).length;
  const last = operations.at(-1) as Operation;
  const observer = operations.slice(0, -1).find(observes);
  const mistake = (name: string, suspect: Operation["kind"], es: string, en: string): Mistake => ({
    name,
    suspect,
    hint: text(es, en),
  });
  if (count("CREAR_PILA") > 1) {
    return mistake(
      "shared",
      "CREAR_PILA",
      "Las pilas comparten datos. CREAR_PILA debe dar cada vez una pila vacía con sus propios datos, sin variables globales.",
      "The stacks share data. CREAR_PILA must give an empty stack with data of its own each time, with no global variables.",
    );
  }
  if (count("INSERTAR_PILA") >= TALL) {
    return mistake(
      "capacity",
      "INSERTAR_PILA",
      `Falla al insertar ${count("INSERTAR_PILA")} valores. En la pila sobre vector deben caber al menos ${ROWS}, y en la enlazada, 1000.`,
      `It fails once ${count("INSERTAR_PILA")} values are pushed. The array stack must hold at least ${ROWS}, and the linked one 1,000.`,
    );
  }
  if (observer) {
    return mistake(
      "observer",
      observer.kind,
      `${observer.kind} solo debe mirar la pila, sin cambiarla.`,
      `${observer.kind} must only look at the stack, and not change it.`,
    );
  }
  if (count("ELIMINAR_PILA") > 0) {
    return mistake(
      "pop",
      "ELIMINAR_PILA",
      "Al quitar la cima debe quedar justo lo que había debajo. O ELIMINAR_PILA no quita exactamente un valor, o INSERTAR_PILA pierde el que estaba en la cima.",
      "Taking off the top must leave exactly what was under it. Either ELIMINAR_PILA does not remove exactly one value, or INSERTAR_PILA loses the one that was on top.",
    );
  }
  if (count("INSERTAR_PILA") === 0) {
    return mistake(
      "new",
      "VACIA_PILA",
      "CREAR_PILA y VACIA_PILA deben estar de acuerdo en cómo es una pila vacía.",
      "CREAR_PILA and VACIA_PILA must agree on what an empty stack looks like.",
    );
  }
  return mistake(
    "push",
    "INSERTAR_PILA",
    `INSERTAR_PILA debe cambiar la pila que recibe y dejar el valor justo donde ${last.kind} mira.`,
    `INSERTAR_PILA must change the stack that it is given, and leave the value just where ${last.kind} looks.`,
  );
}
