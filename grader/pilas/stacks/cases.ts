import { type Random, type Text, text } from "pilas-grade";
import { COLUMNS, ROWS } from "../model/rules.ts";
import { create, isEmpty, type Operation, pop, push, specified, top } from "./operations.ts";

const VALUES = 5;
const RANDOM_STACKS = 3;
const RANDOM_LENGTH = 160;

export interface NamedCase {
  readonly name: string;
  readonly title: Text;
  readonly operations: readonly Operation[];
}

const times = <Item>(count: number, make: (index: number) => Item | Item[]): Item[] =>
  Array.from({ length: count }, (_, index) => index).flatMap(make);

// No short period, so that a stack which wraps around or reads the wrong cell gives a wrong value.
const valueAt = (index: number): number => (index + Math.floor(index / 5) + Math.floor(index / 23)) % VALUES;
const drain = (count: number, stack = 0): Operation[] => [
  ...times(count, () => [top(stack), pop(stack)]),
  isEmpty(stack),
];

export const NAMED_CASES: readonly NamedCase[] = [
  {
    name: "vacia",
    title: text(
      "Una pila nueva está vacía, y deja de estarlo al insertar",
      "A new stack is empty, until something is pushed",
    ),
    operations: [create(), isEmpty(), isEmpty(), push(0), isEmpty(), isEmpty(), push(1), isEmpty()],
  },
  {
    name: "cima",
    title: text(
      "La cima es lo último insertado, y mirarla no la quita",
      "The top is the last value pushed, and looking leaves it there",
    ),
    operations: [create(), ...times(5, (value) => [push(value), top(), top()])],
  },
  {
    name: "orden",
    title: text(
      "Los valores salen en el orden inverso al que entraron",
      "Values come off in the reverse of the order they went on",
    ),
    operations: [
      create(),
      ...times(5, (value) => push(value)),
      ...times(5, () => [isEmpty(), top(), pop()]),
      isEmpty(),
    ],
  },
  {
    name: "reutilizar",
    title: text(
      "Una pila vaciada, o creada de nuevo, sirve como una nueva",
      "A stack that is emptied, or created again, works like a new one",
    ),
    operations: [
      ...[create(), push(0), ...drain(1)],
      ...[push(1), push(1), push(2), pop(), push(1), ...drain(3)],
      ...[push(3), push(4), create(), isEmpty(), push(2), ...drain(1)],
    ],
  },
  {
    name: "independencia",
    title: text("Cada pila es independiente de las demás", "Each stack is independent of the others"),
    operations: [
      create(0),
      push(0, 0),
      create(1),
      isEmpty(1),
      top(0),
      push(1, 1),
      push(2, 0),
      push(3, 1),
      ...drain(2, 0),
      ...drain(2, 1),
    ],
  },
];

export function fillAndDrain(count: number): Operation[] {
  return [create(), ...times(count, (index) => push(valueAt(index))), isEmpty(), ...drain(count)];
}

/** As many full stacks at once as the game has. */
export const FULL_WELL: readonly Operation[] = [
  ...times(COLUMNS.length, (stack) => create(stack)),
  ...times(ROWS, (row) => times(COLUMNS.length, (stack) => push(valueAt(row + stack), stack))),
  ...times(COLUMNS.length, (stack) => drain(ROWS, stack)),
];

/** Several stacks that rise and fall, none past the height that every unit must hold. */
export function randomSequence(random: Random): Operation[] {
  const heights = times(RANDOM_STACKS, () => 0);
  const steps = times(RANDOM_LENGTH, (index) => {
    const stack = random.below(RANDOM_STACKS);
    const height = heights[stack] ?? 0;
    const roll = random.below(100);
    const pushPercent = index < RANDOM_LENGTH / 2 ? 50 : 25;
    if (roll === 99) heights[stack] = 0;
    if (roll === 99) return create(stack);
    if (roll >= 70) return roll % 2 === 0 ? isEmpty(stack) : top(stack);
    const pushes = roll < pushPercent && height < ROWS;
    heights[stack] = Math.max(0, height + (pushes ? 1 : -1));
    return pushes ? push(random.below(VALUES), stack) : [pop(stack), top(stack)];
  });
  return specified([
    ...times(RANDOM_STACKS, (stack) => create(stack)),
    ...steps,
    ...times(RANDOM_STACKS, (stack) => drain(heights[stack] ?? 0, stack)),
  ]);
}
