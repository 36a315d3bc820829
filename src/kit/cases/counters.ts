// A Pascal array has a fixed size, and an integer beside it says how much of it is in use: `(v: TVector; n: Integer)`.
import { blankOf, type Field, type Value, type ValueType } from "../../runtime/routines.ts";

const COUNTER =
  /^([nmfc]\d?|n_?[a-z]|n_?(elem|dat|fil|col)\w*|num\w*|tam\w*|len\w*|lon\w*|size|count|cuant[oa]s|cant\w*|tope|ult\w*|usad[oa]s|filas|cols|columnas|rows|columns|dim\w*|orden)$/i;

// A TypeScript array knows its length, so `n` beside one is more likely something else, as in `rotar(v, n)`.
const SURE_COUNTER = /^(n?_?(filas|cols|columnas)|rows|columns|size|length|longitud|tam|tama(n|ñ|ny)o)$/i;

const isFixed = ({ type }: Field): boolean => type.kind === "array" && type.index !== undefined;
const isArray = ({ type }: Field): boolean => type.kind === "array";

/** The places of the fields that count the array at `at`: one, or for a matrix its rows and its columns. */
export function countersOf(fields: readonly Field[], at: number, isRecord = false): number[] {
  const array = fields[at];
  if (array?.type.kind !== "array") return [];
  const names = isFixed(array) || isRecord ? COUNTER : SURE_COUNTER;
  const isCounter = (field: Field | undefined): boolean =>
    (field?.type.kind === "integer" || field?.type.kind === "number") && !field.isExtra && names.test(field.name);
  const dimensions = array.type.of.kind === "array" ? 2 : 1;
  const run = (step: number): number[] => {
    let place = at;
    while (fields[place] && isArray(fields[place] as Field)) place += step;
    const places = [place, place + step].slice(0, dimensions);
    const firstOther = places.findIndex((one) => !isCounter(fields[one]));
    return places.slice(0, firstOther < 0 ? undefined : firstOther).sort((a, b) => a - b);
  };
  const after = run(1);
  // A counter that comes first is the first array's. After an array, it may be that array's alone.
  return after.length > 0 || fields.findIndex(isArray) < at ? after : run(-1);
}

/** The values of `fields` without the cells that their counters leave unused, which may hold anything. */
export function withoutUnusedCells(fields: readonly Field[], values: readonly Value[], isRecord = false): Value[] {
  return fields.map((field, at) => {
    const counts = isFixed(field)
      ? countersOf(fields, at, isRecord).map((counter) => Math.max(0, Number(values[counter])))
      : [];
    // Parameters may count a matrix and its transpose at once. A record counts only its own.
    const shape = isRecord || counts.length === 0 ? counts : [Math.max(...counts)];
    return trimmed(values[at] ?? null, field.type, shape, isRecord || counts.length === 1);
  });
}

/** With `isExact`, blank cells that are in use are spelled out. */
function trimmed(value: Value, type: ValueType, [count, ...inner]: readonly number[], isExact: boolean): Value {
  if (type.kind === "array" && Array.isArray(value)) {
    const length = Math.min(count ?? value.length, isExact ? (type.length ?? value.length) : value.length) || 0;
    const shape = inner.length > 0 || count === undefined ? inner : [count];
    return Array.from({ length }, (_, at) =>
      trimmed(at < value.length ? value[at] : blankOf(type.of), type.of, shape, isExact),
    );
  }
  if (type.kind !== "record" || !type.fields.some(isFixed)) return value;
  const given = type.fields.map(({ name }) => (value as Record<string, Value>)[name] ?? null);
  const held = withoutUnusedCells(type.fields, given, true);
  return Object.fromEntries(type.fields.map(({ name }, at) => [name, held[at] ?? null]));
}
