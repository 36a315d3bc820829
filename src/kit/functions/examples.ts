import { text } from "../../common/text.ts";
import { blankOf, type Routine, type Value } from "../../runtime/routines.ts";
import { countersOf } from "../cases/counters.ts";
import { isMapping, keyFor, readValue } from "../cases/written-values.ts";
import type { Place } from "../part.ts";

/** A list of arguments, or a mapping by name. An array's counter and a parameter that only takes a result may be left out. */
export function readExample(example: unknown, { name, parameters }: Routine, place: Place): Value[] {
  const counted = new Map(
    parameters
      .flatMap((_, array) =>
        countersOf(parameters, array).map((counter, depth) => [counter, { array, depth }] as const),
      )
      .reverse(),
  );
  const list = Array.isArray(example) ? example : [example];
  const named = parameters.filter((_, at) => list.length === parameters.length || !counted.has(at));
  const isByName = isMapping(example);
  const isBare =
    named.length === 1 && named[0] && "of" in named[0].type && !(list.length === 1 && Array.isArray(list[0]));
  const items = isBare ? [list] : list;
  const given = isByName
    ? (example as Record<string, unknown>)
    : Object.fromEntries(items.map((value, at) => [named[at]?.name, value]));
  const refuse = (): never => {
    const names = parameters.map((parameter) => parameter.name).join(", ");
    return place.refuse(
      text(
        `un ejemplo de ${name} debe dar sus argumentos: ${names}`,
        `an example of ${name} must give its arguments: ${names}`,
      ),
    );
  };
  if (!isByName && items.length > named.length) refuse();
  const valueAt = (at: number): Value => {
    const { name: key, type, isShared, isExtra } = parameters[at] as Routine["parameters"][number];
    const written = given[keyFor(key, given) ?? ""];
    if (written !== undefined) return readValue(written, type, place);
    if (isExtra) return null;
    const { array, depth } = counted.get(at) ?? {};
    if (array === undefined) return isShared && at > 0 ? blankOf(type) : refuse();
    const cells = valueAt(array) as Value[];
    return (depth === 0 ? cells : ((cells[0] ?? []) as Value[])).length;
  };
  return parameters.map((_, at) => valueAt(at));
}
