// A Pascal array has a fixed size, and an integer beside it says how much of it is in use: `(v: TVector; n: Integer)`.
import type { Field, Value, ValueType } from "../../languages/routines.ts";

const COUNTER =
  /^([nmfc]\d?|n_?[a-z]|n_?(elem|dat|fil|col)\w*|num\w*|tam\w*|len\w*|lon\w*|size|count|cuant[oa]s|cant\w*|tope|ult\w*|usad[oa]s|filas|cols|columnas|rows|columns|dim\w*|orden)$/i;

const isFixed = ({ type }: Field): boolean => type.kind === "array" && type.index !== undefined;
const isCounter = ({ name, type }: Field): boolean => type.kind === "integer" && COUNTER.test(name);

/** The places of the fields that count the array at `at`: one, or for a matrix its rows and its columns. */
export function countersOf(fields: readonly Field[], at: number): number[] {
  const array = fields[at];
  if (array?.type.kind !== "array" || !isFixed(array)) return [];
  const dimensions = array.type.of.kind === "array" ? 2 : 1;
  const run = (step: number): number[] => {
    let place = at;
    while (fields[place] && isFixed(fields[place] as Field)) place += step;
    const places = [place, place + step].slice(0, dimensions);
    const firstOther = places.findIndex((one) => !fields[one] || !isCounter(fields[one] as Field));
    return places.slice(0, firstOther < 0 ? undefined : firstOther).sort((a, b) => a - b);
  };
  const after = run(1);
  // A counter that comes first is the first array's. After an array, it may be that array's alone.
  return after.length > 0 || fields.findIndex(isFixed) < at ? after : run(-1);
}

/** The values of `fields` without the cells that their counters leave unused, which may hold anything. */
export function withoutUnusedCells(fields: readonly Field[], values: readonly Value[]): Value[] {
  return fields.map(({ type }, at) => {
    const counts = countersOf(fields, at).map((counter) => Number(values[counter]));
    return trimmed(values[at] ?? null, type, counts.length > 0 ? Math.max(0, ...counts) : undefined);
  });
}

function trimmed(value: Value, type: ValueType, count: number | undefined): Value {
  if (type.kind === "array" && Array.isArray(value))
    return value.slice(0, count).map((cell) => trimmed(cell, type.of, count));
  if (type.kind !== "record" || !type.fields.some(isFixed)) return value;
  const held = withoutUnusedCells(
    type.fields,
    type.fields.map(({ name }) => (value as Record<string, Value>)[name] ?? null),
  );
  return Object.fromEntries(type.fields.map(({ name }, at) => [name, held[at] ?? null]));
}
