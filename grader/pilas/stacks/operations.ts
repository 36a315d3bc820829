import type { OPERATIONS } from "../linking/roles.ts";

export interface Operation {
  readonly kind: (typeof OPERATIONS)[number];
  readonly stack: number;
  /** Which of the five values is pushed. */
  readonly value: number;
}

/** An operation, and what a correct stack says to it: "true", "false" or a value's index. */
export interface Expectation {
  readonly operation: Operation;
  readonly result: string | undefined;
}

const CODES = { CREAR_PILA: "c", INSERTAR_PILA: "i", ELIMINAR_PILA: "e", VACIA_PILA: "v", CIMA_PILA: "t" } as const;
export const MEASURE_ORDER = "m00";

export const create = (stack = 0): Operation => ({ kind: "CREAR_PILA", stack, value: 0 });
export const push = (value: number, stack = 0): Operation => ({ kind: "INSERTAR_PILA", stack, value });
export const pop = (stack = 0): Operation => ({ kind: "ELIMINAR_PILA", stack, value: 0 });
export const top = (stack = 0): Operation => ({ kind: "CIMA_PILA", stack, value: 0 });
export const isEmpty = (stack = 0): Operation => ({ kind: "VACIA_PILA", stack, value: 0 });

export function stackName(stack: number): string {
  return "pqrstuvw".charAt(stack);
}

/** The operation as a driver reads it. */
export function orderOf({ kind, stack, value }: Operation): string {
  return `${CODES[kind]}${stack}${value}`;
}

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
    expectations.push({ operation, result: observes(operation) ? String(result) : undefined });
  }
  return expectations;
}

export function specified(operations: readonly Operation[]): Operation[] {
  return expectationsOf(operations).map(({ operation }) => operation);
}
