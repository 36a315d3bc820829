import type { Random } from "../../common/random.ts";
import type { Value } from "../../languages/routines.ts";
import { countersOf } from "./counters.ts";
import type { Domain, Group, Range } from "./domains.ts";

/** Draws the arguments of one call. It leans to ends, zero, empty and equal values, where mistakes gather. */
export class Draw {
  readonly #random: Random;
  /** From 0 to 1: how much of each range it uses. Or only the ends of each, so that they meet. */
  readonly #scale: number | "ends";
  readonly #numbers: number[] = [];
  readonly #lengths = new Map<Domain, number>();
  readonly #hasEqualLengths: boolean;

  constructor(random: Random, scale: number | "ends") {
    this.#random = random;
    this.#scale = scale;
    this.#hasEqualLengths = this.#chance(50);
  }

  group({ fields, domains, isRecord }: Group): Value[] {
    const values = domains.map((domain) => this.#value(domain));
    const counted = new Set<number>();
    for (const [at, domain] of domains.entries()) {
      const [rows, columns] = countersOf(fields, at, isRecord);
      const { type } = fields[at] ?? {};
      if (rows === undefined || counted.has(rows) || domain.kind !== "list" || type?.kind !== "array") continue;
      const cells = values[at] as Value[];
      counted.add(rows);
      values[rows] = cells.length;
      if (columns !== undefined) values[columns] = (cells[0] as Value[] | undefined)?.length ?? 0;
      // One cell too many, so that a routine which runs past the end does not find a harmless zero.
      if (domain.of.kind !== "list" && cells.length < (type.length ?? 0)) cells.push(this.#value(domain.of));
    }
    return values;
  }

  #value(domain: Domain, isCell = false): Value {
    if ("numbers" in domain && domain.numbers?.length && this.#chance(30)) return this.#random.pick(domain.numbers);
    switch (domain.kind) {
      case "whole":
        return this.#number(domain);
      case "real":
        return this.#real(domain);
      case "choice":
        return this.#random.pick(
          this.#scale === "ends" && !isCell ? [domain.values[0] ?? null, domain.values.at(-1) ?? null] : domain.values,
        );
      case "text": {
        const letters = Array.from({ length: this.#within(domain.length) }, () =>
          this.#random.pick([...domain.characters]),
        );
        return this.#arranged(letters).join("");
      }
      case "list": {
        const cells = Array.from({ length: this.#length(domain, isCell) }, () => this.#value(domain.of, true));
        return domain.isSorted ? cells.sort(ascending) : this.#arranged(cells);
      }
      default: {
        const values = this.group(domain);
        return Object.fromEntries(domain.fields.map(({ name }, at) => [name, values[at] ?? null]));
      }
    }
  }

  /** The rows of a matrix have one length, and often so have all the arrays of a call. */
  #length(list: Extract<Domain, { kind: "list" }>, isCell: boolean): number {
    const [first] = this.#lengths.values();
    const shared = this.#hasEqualLengths && first !== undefined && holds(list.length, first) ? first : undefined;
    const length = (isCell ? this.#lengths.get(list) : undefined) ?? shared ?? this.#within(list.length);
    this.#lengths.set(list, length);
    return length;
  }

  #arranged(cells: Value[]): Value[] {
    const rows = cells.filter((row): row is Value[] => Array.isArray(row) && row.length === cells.length);
    if (rows.length > 1 && rows.length === cells.length && this.#chance(40)) return this.#nearlySymmetric(rows);
    if (this.#chance(12)) return cells.map((_, at) => cells[Math.min(at, cells.length - 1 - at)] as Value);
    return this.#chance(15) ? cells.sort(ascending) : cells;
  }

  /** Symmetric, or so but for one cell, which chance alone would never give. */
  #nearlySymmetric(rows: readonly Value[][]): Value[] {
    const spared = this.#chance(50) ? [this.#random.below(rows.length), this.#random.below(rows.length)] : [];
    const isSpared = (y: number, x: number): boolean => spared.includes(y) && spared.includes(x);
    return rows.map((row, y) => row.map((cell, x) => (x < y && !isSpared(y, x) ? (rows[x]?.[y] as Value) : cell)));
  }

  #number(range: Range): number {
    const earlier = this.#numbers.filter((number) => holds(range, number));
    const number = earlier.length > 0 && this.#chance(15) ? this.#random.pick(earlier) : this.#within(range);
    this.#numbers.push(number);
    return number;
  }

  #real({ min, max }: Range): number {
    const parts = max - min < 1 ? 10_000 : this.#random.pick([1, 2, 100, 100]);
    const steps = { min: Math.ceil(min * parts), max: Math.floor(max * parts) };
    return this.#chance(10) || steps.min > steps.max ? this.#random.pick([min, max]) : this.#within(steps) / parts;
  }

  #within({ min, max }: Range): number {
    const origin = Math.min(Math.max(0, min), max);
    if (this.#scale === "ends") return this.#random.pick([min, max, min, max, origin]);
    if (this.#chance(12)) return this.#random.pick([min, max, origin, Math.min(origin + 1, max)]);
    const reach = Math.ceil(Math.max(max - origin, origin - min) ** this.#scale) + 1;
    const [low, high] = [Math.max(min, origin - reach), Math.min(max, origin + reach)];
    return low + this.#random.below(high - low + 1);
  }

  #chance(percent: number): boolean {
    return this.#random.below(100) < percent;
  }
}

const holds = ({ min, max }: Range, number: number): boolean => number >= min && number <= max;
export const ascending = (a: Value, b: Value): number => (a === b || a === null || b === null ? 0 : a < b ? -1 : 1);

/** Orders cases so that the first one to fail is the easiest to read. */
export function sizeOf(value: Value): number {
  if (typeof value === "number") return Math.log2(1 + Math.abs(value)) + (value < 0 ? 0.5 : 0) + (value % 1 ? 2 : 0);
  if (typeof value === "string") return 8 * value.length;
  if (typeof value !== "object" || value === null) return Number(value);
  return Object.values(value).reduce<number>((total, part) => total + 8 + sizeOf(part), 0);
}
