import { withoutRuns } from "pilas-grade";
import type { OPERATIONS } from "../linking/roles.ts";

export interface Operation {
  readonly kind: (typeof OPERATIONS)[number];
  readonly stack: number;
  /** Which of the five values is pushed. */
  readonly value: number;
}

/** An operation, and what a correct stack says to it: true, false or a value's index. */
export interface Expectation {
  readonly operation: Operation;
  readonly result: boolean | number | undefined;
}

export const create = (stack = 0): Operation => ({ kind: "CREAR_PILA", stack, value: 0 });
export const push = (value: number, stack = 0): Operation => ({ kind: "INSERTAR_PILA", stack, value });
export const pop = (stack = 0): Operation => ({ kind: "ELIMINAR_PILA", stack, value: 0 });
export const top = (stack = 0): Operation => ({ kind: "CIMA_PILA", stack, value: 0 });
export const isEmpty = (stack = 0): Operation => ({ kind: "VACIA_PILA", stack, value: 0 });

export function observes({ kind }: Operation): boolean {
  return kind === "VACIA_PILA" || kind === "CIMA_PILA";
}

/** The model of a stack. It leaves out whatever the handout does not specify, such as the top of an empty one. */
export function expectationsOf(operations: readonly Operation[]): Expectation[] {
  const stacks = new Map<number, number[]>();
  const expectations: Expectation[] = [];
  for (const operation of operations) {
    const { kind, stack, value } = operation;
    if (kind === "CREAR_PILA") stacks.set(stack, []);
    const values = stacks.get(stack);
    if (!values || (values.length === 0 && (kind === "CIMA_PILA" || kind === "ELIMINAR_PILA"))) continue;
    if (kind === "INSERTAR_PILA") values.push(value);
    if (kind === "ELIMINAR_PILA") values.pop();
    const result = kind === "VACIA_PILA" ? values.length === 0 : values.at(-1);
    expectations.push({ operation, result: observes(operation) ? result : undefined });
  }
  return expectations;
}

export function specified(operations: readonly Operation[]): Operation[] {
  return expectationsOf(operations).map(({ operation }) => operation);
}

/** Shorter sequences: without a stack, without a run of operations, and without a push and the pop after it. */
export function* shorterThan(operations: readonly Operation[]): Generator<readonly Operation[]> {
  for (const stack of new Set(operations.map(({ stack }) => stack)))
    yield operations.filter((one) => one.stack !== stack);
  yield* withoutRuns(operations);
  for (const [pushAt, { kind, stack }] of operations.entries()) {
    const popAt = operations.findIndex(
      (later, at) => at > pushAt && later.kind === "ELIMINAR_PILA" && later.stack === stack,
    );
    if (kind === "INSERTAR_PILA" && popAt >= 0) yield operations.filter((_, at) => at !== pushAt && at !== popAt);
  }
}
