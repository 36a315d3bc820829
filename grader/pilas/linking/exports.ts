import { type Caller, type Finding, type Location, reachedFrom, text, type Unit } from "pilas-grade";
import { exportsName } from "./roles.ts";

/** The kit can call a routine that a unit keeps to itself, and a game cannot. */
export function missingExport({ unit, sources: { tools } }: Caller, names: readonly string[]): Finding | undefined {
  // What a CommonJS module exports cannot always be seen without running it.
  const isOffered = (name: string): boolean =>
    unit.exports.some((exported) => tools.sameName(exported.name, name)) ||
    (unit.exports.length === 0 && unit.words.has("exports"));
  const name = names.find((one) => !isOffered(one));
  if (name === undefined) return undefined;
  return {
    message: text(`La unidad no ofrece ${name}.`, `The unit does not offer ${name}.`),
    hint: text(
      "Debe llamarse exactamente así y verse desde fuera: con «export» en TypeScript, o en la «interface» en Pascal.",
      'It must have exactly that name and be visible from outside: with "export" in TypeScript, or in the "interface" in Pascal.',
    ),
    location: { file: unit.path, line: unit.words.get(name.toLowerCase()) ?? 1 },
  };
}

/** Where a unit declares one of its exports. */
export function declarationOf(unit: Unit, name: string): Location {
  const declaring = reachedFrom(unit).findLast((part) => exportsName(part, name)) ?? unit;
  return {
    file: declaring.path,
    line: declaring.exports.find((exported) => exported.name.toUpperCase() === name)?.line ?? 1,
  };
}
