// What a Pascal stack unit's interface says about its types.
import { reachedFrom, type Unit } from "pilas-grade";

type Export = Unit["exports"][number];

export interface StackTypes {
  readonly stack: string;
  readonly value: string;
  /** The value is a character or a string, and so the top of an empty stack is best guessed as a space. */
  readonly isText: boolean;
}

const MAX_ALIASES = 10;
const EXPORTS = new WeakMap<Unit, ReadonlyMap<string, Export>>();

export const DEFAULT_TYPES: StackTypes = { stack: "Pila", value: "Char", isText: true };

/** The types in the header of `INSERTAR_PILA`, whatever the student has called them. */
export function stackTypesOf(unit: Unit): StackTypes {
  const header = findExport([unit], "INSERTAR_PILA")?.declared?.text ?? "";
  const types = [...header.matchAll(/: ?([\w.]+)/g)].map(([, name = ""]) => name.replace(/^.*\./, ""));
  const created = /: ?(\w+)/.exec(findExport([unit], "CREAR_PILA")?.declared?.text ?? "")?.[1];
  const stack = created ?? types[0] ?? "Pila";
  const value = types.find((name) => name.toLowerCase() !== stack.toLowerCase()) ?? "Char";
  const isText = /^((ansi)?char$|(short|ansi)?string\b|['#]|chr\()/i.test(definitionOf(value, reachedFrom(unit)));
  return { stack, value, isText };
}

/** The student's units that `unit` takes types from, each after those that it uses itself. */
export function typeUnitsOf(unit: Unit): Unit[] {
  const { stack, value } = stackTypesOf(unit);
  const needed = [stack, value, ...declarationsFor(value, unit).flatMap(({ declared }) => wordsIn(declared?.text))];
  const helpers = reachedFrom(unit).slice(1).reverse();
  return helpers.filter((helper) => needed.some((name) => findExport([helper], name) && !findExport([unit], name)));
}

/** The declarations of `unit` that the type `name` needs, itself included, in their order. */
export function declarationsFor(name: string, unit: Unit): Export[] {
  const needed = new Set([name.toLowerCase()]);
  for (const word of needed) for (const used of wordsIn(findExport([unit], word)?.declared?.text)) needed.add(used);
  return unit.exports.filter(
    (exported) => needed.has(exported.name.toLowerCase()) && /const|type/.test(exported.declared?.as ?? ""),
  );
}

/** Declarations as source. Neighbouring types share a section, since a pointer may name a type that comes after it. */
export function sourceOf(exports: readonly Export[]): string {
  const declarations = [...new Set(exports.flatMap(({ declared }) => declared ?? []))];
  const keyword = (at: number): string => {
    const section = declarations[at]?.as;
    return section === "routine" || section === declarations[at - 1]?.as ? "" : `${section} `;
  };
  return declarations.map(({ text }, at) => `${keyword(at)}${text};`).join("\n");
}

export function findExport(units: readonly Unit[], name: string): Export | undefined {
  for (const unit of units) {
    const byName = EXPORTS.get(unit) ?? new Map(unit.exports.toReversed().map((one) => [one.name.toLowerCase(), one]));
    EXPORTS.set(unit, byName);
    if (byName.has(name.toLowerCase())) return byName.get(name.toLowerCase());
  }
  return undefined;
}

/** What a type's name stands for, past any aliases. */
function definitionOf(name: string, units: readonly Unit[]): string {
  let definition = name;
  for (let hops = 0; hops < MAX_ALIASES && /^[\w.]+$/.test(definition) && !definition.includes(".."); hops++) {
    const declared = findExport(units, definition.replace(/^.*\./, ""))?.declared;
    if (declared?.as !== "type") break;
    definition = declared.text.replace(/^\w+ ?= ?(type )?/i, "");
  }
  return definition;
}

function wordsIn(code = ""): string[] {
  return (
    code
      .replace(/'[^']*'/g, "")
      .toLowerCase()
      .match(/[a-z_]\w*/g) ?? []
  );
}
