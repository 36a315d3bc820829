import { type Finding, text } from "pilas-grade";
import type { TypePart, TypePartSpec } from "../../../src/internal.ts";
import { ROWS } from "../model/rules.ts";
import { FULL_WELL, stackCases } from "./cases.ts";
import { STACK } from "./model.ts";

const hint = (suspect: string, es: string, en: string) => ({ suspect, hint: text(es, en) });
const shared = () =>
  hint(
    "CREAR_PILA",
    "Las pilas comparten datos. CREAR_PILA debe dar cada vez una pila vacía con sus propios datos, sin variables globales.",
    "The stacks share data. CREAR_PILA must give an empty stack with data of its own each time, with no global variables.",
  );

const hints: TypePartSpec["hints"] = {
  shared,
  reused: shared,
  capacity(steps) {
    const count = steps.filter(({ routine }) => routine === "INSERTAR_PILA").length;
    return hint(
      "INSERTAR_PILA",
      `Falla al insertar ${count} valores. En la pila sobre vector deben caber al menos ${ROWS}, y en la enlazada, 1000.`,
      `It fails once ${count} values are pushed. The array stack must hold at least ${ROWS}, and the linked one 1,000.`,
    );
  },
  change: () =>
    hint(
      "ELIMINAR_PILA",
      "Al quitar la cima debe quedar justo lo que había debajo. O ELIMINAR_PILA no quita exactamente un valor, o INSERTAR_PILA pierde el que estaba en la cima.",
      "Taking off the top must leave exactly what was under it. Either ELIMINAR_PILA does not remove exactly one value, or INSERTAR_PILA loses the one that was on top.",
    ),
  new: () =>
    hint(
      "VACIA_PILA",
      "CREAR_PILA y VACIA_PILA deben estar de acuerdo en cómo es una pila vacía.",
      "CREAR_PILA and VACIA_PILA must agree on what an empty stack looks like.",
    ),
  adds: (_, observer) =>
    hint(
      "INSERTAR_PILA",
      `INSERTAR_PILA debe cambiar la pila que recibe y dejar el valor justo donde ${observer} mira.`,
      `INSERTAR_PILA must change the stack that it is given, and leave the value just where ${observer} looks.`,
    ),
  storage: text(
    "La práctica pide la misma pila dos veces: sobre un vector, y con un nodo por valor que apunta al de debajo.",
    "The lab asks for the same stack twice: on an array, and with one node a value that points to the one below.",
  ),
};

const stack = { kind: "type", model: STACK, hints, needs: { representacion: "cima", memoria: "orden" } } as const;

export const STACK_PARTS: readonly TypePartSpec[] = [
  { ...stack, id: "vector", storage: "array", checks: stackCases(ROWS) },
  { ...stack, id: "puntero", storage: "nodes", checks: stackCases(1000) },
];

/** The first thing wrong with a stack that a game could meet. No game goes higher than a full well. */
export async function flawOf(part: TypePart): Promise<Finding | undefined> {
  for (const { name, sized } of part.spec.checks) {
    const { finding } = await part.outcome(name);
    if (finding && !(sized && (await part.obeys(FULL_WELL)))) return finding;
  }
  return undefined;
}
