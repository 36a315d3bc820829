import { type Evidence, type Finding, type Text, text } from "pilas-grade";
import { declarationOf, rangeHint } from "../faults.ts";
import type { Kit, ValueSet } from "../linking/kit.ts";
import type { Failure, StackBench } from "./bench.ts";
import { type Operation, observes } from "./operations.ts";
import { shrink } from "./shrink.ts";

const MAX_SHRINK_TRIES = 400;
const MAX_SHRINK_TRIES_AT_A_LIMIT = 8;
const MAX_PASTED = 60;
const TALL = 6;

interface Mistake {
  readonly name: string;
  readonly suspect: Operation["kind"];
  readonly hint: Text;
}

const MEMORY_MISTAKES = [
  {
    memory: "zero-new",
    suspect: "CREAR_PILA",
    hint: text(
      "Solo funciona si la memoria empieza a ceros, y puede tener cualquier cosa. CREAR_PILA, y cada nodo nuevo, deben dar valor a todos sus campos antes de leerlos.",
      "It only works if memory starts as zeros, and it may hold anything. CREAR_PILA, and each new node, must set all their fields before reading them.",
    ),
  },
  {
    memory: "keep-disposed",
    suspect: "ELIMINAR_PILA",
    hint: text(
      "Se usa un nodo después de liberarlo con Dispose. Saca de él lo que necesites antes de liberarlo.",
      "A node is used after Dispose has freed it. Take what you need from it before you free it.",
    ),
  },
] as const;

/** Shrinks a failure to the shortest sequence that shows it, and names the likely mistake. */
export async function explainFailure(bench: StackBench, kit: Kit, found: Failure): Promise<Finding> {
  const failure = await shrinkFailure(bench, found);
  const { operations, wrong, problem, rangeError } = failure;
  const values = await bench.values();
  const title = text("Estas llamadas lo reproducen", "These calls repeat it");
  const lines = kit.paste(renumbered(operations), values, bench.unit);
  const evidence: Evidence<Text>[] = operations.length <= MAX_PASTED ? [{ kind: "code", title, lines }] : [];
  // An observer that crashes has usually been left a broken stack, just like one that answers wrongly.
  const isMisread = wrong !== undefined || (!failure.isLimit && operations.slice(-1).some(observes));
  const isFull = !failure.isLimit && operations.length > TALL && operations.at(-1)?.kind === "INSERTAR_PILA";
  const signature = kit.signatureMistake?.(bench.unit);
  const mistake =
    (!signature && (await findMemoryMistake(bench, failure))) ||
    (isMisread || isFull ? guessMistake(operations) : undefined);
  return {
    message: problem?.message ?? describeWrongResult(failure, values),
    hint: rangeHint(rangeError, signature?.hint ?? mistake?.hint ?? problem?.hint),
    location: signature?.location ?? problem?.location ?? declarationOf(bench.unit, mistake?.suspect ?? ""),
    evidence,
    cause: signature || mistake ? `${bench.unit.path}:${signature ? "signature" : mistake?.name}` : problem?.cause,
  };
}

async function shrinkFailure(bench: StackBench, found: Failure): Promise<Failure> {
  if (found.operations.length > MAX_SHRINK_TRIES) return found;
  const tries = found.isLimit ? MAX_SHRINK_TRIES_AT_A_LIMIT : MAX_SHRINK_TRIES;
  const shortest = await shrink(
    found.operations,
    async (candidate) => (await bench.test(candidate)) !== undefined,
    tries,
  );
  return (await bench.test(shortest)) ?? found;
}

async function findMemoryMistake(bench: StackBench, { operations, isLimit }: Failure): Promise<Mistake | undefined> {
  for (const { memory, suspect, hint } of isLimit ? MEMORY_MISTAKES.slice(0, 1) : MEMORY_MISTAKES) {
    if (!(await bench.test(operations, { memory }))) return { name: memory, suspect, hint };
  }
  return undefined;
}

/** In a shortest sequence every operation is needed, so the ones that are left point at the mistake. */
function guessMistake(operations: readonly Operation[]): Mistake {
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
      `Falla al insertar ${count("INSERTAR_PILA")} valores. En la pila sobre vector deben caber al menos 15, y en la enlazada, 1000.`,
      `It fails once ${count("INSERTAR_PILA")} values are pushed. The array stack must hold at least 15, and the linked one 1,000.`,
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

function describeWrongResult({ operations, wrong }: Failure, { literals }: ValueSet): Text {
  const show = (result = ""): string =>
    result.startsWith("?") ? result.slice(1) : (literals[Number(result)] ?? result);
  const [kind, actual, expected] = [operations.at(-1)?.kind, show(wrong?.actual), show(wrong?.expected)];
  return text(
    `La última llamada, a ${kind}, da ${actual} y debía dar ${expected}.`,
    `The last call, to ${kind}, gives ${actual} and should give ${expected}.`,
  );
}

/** Names the stacks in the order that they appear. */
function renumbered(operations: readonly Operation[]): Operation[] {
  const stacks = [...new Set(operations.map(({ stack }) => stack))];
  return operations.map((operation) => ({ ...operation, stack: stacks.indexOf(operation.stack) }));
}
