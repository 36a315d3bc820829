// Other ways to type one input, for a program that asks for the same data otherwise than the reference does.
import type { Printout } from "./printout.ts";

const MAX_PERMUTED = 5;
const MAX_MOVED = 8;

export type Arrangement = (printout: Printout) => readonly string[];

export const AS_WRITTEN: Arrangement = ({ input }) => input;

/** The fields in another order, several to a line, or after something that the reference does not ask for.
 * Without `mixesKinds`, no number changes places with a word. */
export function arrangementsOf(printouts: readonly Printout[], mixesKinds: boolean): Arrangement[] {
  const lists = printouts.map(({ detail, input }) => detail?.fields.slice(0, input.length) ?? []);
  const all = [...new Set(lists.toSorted((a, b) => b.length - a.length).flat())];
  const repeated = all.filter((field) => lists.some((list) => list.indexOf(field) < list.lastIndexOf(field)));
  const groups = [repeated, all.filter((field) => !repeated.includes(field))].filter(
    ({ length }) => length <= MAX_MOVED,
  );
  const isNumber = (field: number | undefined): boolean =>
    printouts.every(({ input }, run) =>
      input.every((line, at) => lists[run]?.[at] !== field || /^-?[\d.]+$/.test(line)),
    );
  const numbers = new Set(all.filter(isNumber));
  const reordered = groups.flatMap((fields) => {
    const keepsKinds = (order: readonly number[]): boolean =>
      order.every((one, at) => numbers.has(one) === numbers.has(fields[at] ?? -1));
    return ordersOf(fields)
      .slice(1)
      .filter((order) => mixesKinds || keepsKinds(order))
      .map(inOrder);
  });
  const joined =
    (gap: string, kept: number): Arrangement =>
    ({ input }) => [...input.slice(0, kept), input.slice(kept).join(gap)];
  return [...reordered, joined(" ", 0), joined(" ", 1), joined("", 0), ({ input }) => ["1", ...input]];
}

/** Its own order first. Of many fields, only one is moved at a time. */
function ordersOf(fields: readonly number[]): number[][] {
  const without = (at: number): number[] => fields.toSpliced(at, 1);
  if (fields.length <= 1) return [[...fields]];
  if (fields.length <= MAX_PERMUTED)
    return fields.flatMap((first, at) => ordersOf(without(at)).map((rest) => [first, ...rest]));
  return [
    [...fields],
    ...fields.flatMap((moved, from) =>
      fields.flatMap((_, to) => (to === from ? [] : [without(from).toSpliced(to, 0, moved)])),
    ),
  ];
}

/** Each round of the fields in this order. The last may lack some, which are then typed as they were before. */
function inOrder(order: readonly number[]): Arrangement {
  return ({ input, detail }) => {
    const typed: string[] = [];
    const latest = new Map<number, string>();
    const round = new Set<number>();
    const close = (): void => {
      const needed = order.slice(0, order.findLastIndex((field) => round.has(field)) + 1);
      typed.push(...needed.map((field) => latest.get(field) ?? "1"));
      round.clear();
    };
    for (const [at, line] of input.entries()) {
      const field = detail?.fields[at] ?? -1;
      if (round.has(field) || !order.includes(field)) close();
      if (order.includes(field)) round.add(field);
      else typed.push(line);
      latest.set(field, line);
    }
    close();
    return typed;
  };
}
