import { type Random, text } from "pilas-grade";
import { ITEMS, type ModelCheck, type Order, times } from "../../../src/internal.ts";
import { COLUMNS, ROWS } from "../model/rules.ts";
import { create, isEmpty, pop, push, top } from "./model.ts";

const RANDOM_STACKS = 3;
const RANDOM_LENGTH = 160;

// No short period, so that a stack which wraps around or reads the wrong cell gives a wrong value.
const itemAt = (index: number): number => (index + Math.floor(index / 5) + Math.floor(index / 23)) % ITEMS;
const drain = (count: number, slot = 0): Order[] => [...times(count, () => [top(slot), pop(slot)]), isEmpty(slot)];
const fillAndDrain = (count: number): Order[] => [
  create(),
  ...times(count, (index) => push(itemAt(index))),
  isEmpty(),
  ...drain(count),
];

/** As many full stacks at once as the game has. */
export const FULL_WELL: readonly Order[] = [
  ...times(COLUMNS.length, (slot) => create(slot)),
  ...times(ROWS, (row) => times(COLUMNS.length, (slot) => push(itemAt(row + slot), slot))),
  ...times(COLUMNS.length, (slot) => drain(ROWS, slot)),
];

const check = (name: string, es: string, en: string, ...orders: (Order | Order[])[]): ModelCheck => ({
  name,
  title: text(es, en),
  sequences: [orders.flat()],
  isBasic: name === "vacia" || name === "cima",
});

export const stackCases = (capacity: number): ModelCheck[] => [
  check(
    "vacia",
    "Una pila nueva está vacía, y deja de estarlo al insertar",
    "A new stack is empty, until something is pushed",
    [create(), isEmpty(), isEmpty(), push(0), isEmpty(), isEmpty(), push(1), isEmpty()],
  ),
  check(
    "cima",
    "La cima es lo último insertado, y mirarla no la quita",
    "The top is the last value pushed, and looking leaves it there",
    [create(), ...times(ITEMS, (item) => [push(item), top(), top()])],
  ),
  check(
    "orden",
    "Los valores salen en el orden inverso al que entraron",
    "Values come off in the reverse of the order they went on",
    [create(), ...times(ITEMS, (item) => push(item)), ...times(ITEMS, () => [isEmpty(), top(), pop()]), isEmpty()],
  ),
  check(
    "reutilizar",
    "Una pila vaciada, o creada de nuevo, sirve como una nueva",
    "A stack that is emptied, or created again, works like a new one",
    [create(), push(0), ...drain(1), push(1), push(1), push(2), pop(), push(1), ...drain(3)],
    [push(3), push(4), create(), isEmpty(), push(2), ...drain(1)],
  ),
  check(
    "independencia",
    "Cada pila es independiente de las demás",
    "Each stack is independent of the others",
    [create(0), push(0, 0), create(1), isEmpty(1), top(0)],
    [push(1, 1), push(2, 0), push(3, 1), ...drain(2, 0), ...drain(2, 1)],
  ),
  {
    name: "capacidad",
    title: text(`Caben al menos ${capacity} valores`, `It holds at least ${capacity} values`),
    sequences: [fillAndDrain(capacity), FULL_WELL],
    sized: { most: capacity, of: fillAndDrain },
  },
  {
    name: "azar",
    title: text("Secuencias al azar sobre varias pilas", "Random sequences on several stacks"),
    sequences: (random) => [wandering(random), wandering(random)],
  },
];

/** Several stacks that rise and fall, none past the height that every unit must hold. */
function wandering(random: Random): Order[] {
  const heights = times(RANDOM_STACKS, () => 0);
  const steps = times(RANDOM_LENGTH, (index) => {
    const [slot, roll] = [random.below(RANDOM_STACKS), random.below(100)];
    const height = heights[slot] ?? 0;
    if (roll === 99) heights[slot] = 0;
    if (roll === 99) return create(slot);
    if (roll >= 70) return roll % 2 === 0 ? isEmpty(slot) : top(slot);
    const pushes = roll < (index < RANDOM_LENGTH / 2 ? 50 : 25) && height < ROWS;
    heights[slot] = Math.max(0, height + (pushes ? 1 : -1));
    return pushes ? push(random.below(ITEMS), slot) : [pop(slot), top(slot)];
  });
  const draining = heights.flatMap((height, slot) => drain(height, slot));
  return [...times(RANDOM_STACKS, (slot) => create(slot)), ...steps, ...draining];
}
