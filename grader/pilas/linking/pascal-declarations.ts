// What a Pascal stack unit's interface says about its types.
import type { Unit } from "pilas-grade";
import { CHARACTERS } from "../model/rules.ts";
import { reachedFrom } from "./roles.ts";

type Export = Unit["exports"][number];

/** How the lab's units handle the student's type of value. Each is Pascal code. */
export interface ValueKind {
  /** Five different values. Nothing for a type that has no literals, such as a record. */
  readonly literals: readonly string[] | undefined;
  /** The top of an empty stack, where zeros are not the best guess. */
  readonly blank?: string;
  /** Puts `Top` into `Shown`, for a message. */
  readonly show: string;
  /** For a record, `.` and the field that the rest describes. */
  readonly field?: string;
}

export interface StackTypes {
  readonly stack: string;
  readonly value: string;
  readonly kind: ValueKind;
}

const QUOTED: ValueKind = {
  literals: CHARACTERS.map((character) => `'${character}'`),
  blank: "' '",
  show: "Shown := '''' + Top + ''''",
};
const MAX_ALIASES = 10;
const EXPORTS = new WeakMap<Unit, ReadonlyMap<string, Export>>();
const SHOW_NUMBER = "Str(Ord(Top), Shown)";

export const DEFAULT_TYPES: StackTypes = { stack: "Pila", value: "Char", kind: QUOTED };

/** The types in the header of `INSERTAR_PILA`, whatever the student has called them. */
export function stackTypesOf(unit: Unit): StackTypes {
  const header = findExport([unit], "INSERTAR_PILA")?.declared?.text ?? "";
  const types = [...header.matchAll(/: ?([\w.]+)/g)].map(([, name = ""]) => name.replace(/^.*\./, ""));
  const created = /: ?(\w+)/.exec(findExport([unit], "CREAR_PILA")?.declared?.text ?? "")?.[1];
  const stack = created ?? types[0] ?? "Pila";
  const value = types.find((name) => name.toLowerCase() !== stack.toLowerCase()) ?? "Char";
  return { stack, value, kind: recordKindOf(value, reachedFrom(unit)) ?? kindOf(value, reachedFrom(unit)) };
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
export function definitionOf(name: string, units: readonly Unit[]): string {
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

/** A record is told by one field. Its bytes would not do: a copy made field by field leaves out the padding. */
function recordKindOf(name: string, units: readonly Unit[]): ValueKind | undefined {
  const body = /^(?:packed )?record (.*)end$/i.exec(definitionOf(name, units))?.[1] ?? "";
  const fields = (body.split(/\brecord\b/i)[0] ?? "").split(";").flatMap((declaration) => {
    const [, field, type = ""] = /^ ?(\w+)[\w, ]*: ?(\w+)(\[\w+\])? ?$/.exec(declaration) ?? [];
    const kind = kindOf(type, units);
    return field && kind.literals ? { literals: kind.literals, show: kind.show, field: `.${field}` } : [];
  });
  return fields.find(({ literals }) => literals === QUOTED.literals) ?? fields[0];
}

function kindOf(name: string, units: readonly Unit[]): ValueKind {
  const definition = definitionOf(name, units);
  if (/^((ansi)?char$|(short|ansi)?string\b|['#]|chr\()/i.test(definition)) return QUOTED;
  if (/^(u?(short|small|long)?int\d*|integer|byte|[dq]?word|longword|cardinal)$/i.test(definition)) {
    return { literals: CHARACTERS.map((character) => String(character.charCodeAt(0))), show: SHOW_NUMBER };
  }
  if (/^(real|double|single|extended)$/i.test(definition))
    return { literals: ["1", "2", "3", "4", "5"], show: "Str(Top:0:0, Shown)" };
  if (/^\(.*\)$/.test(definition)) {
    // A sixth value usually comes first and stands for "nothing".
    const names = definition
      .slice(1, -1)
      .split(",")
      .map((member) => member.replace(/:?=.*/, "").trim())
      .slice(-CHARACTERS.length);
    if (names.length === CHARACTERS.length) return { literals: names, show: SHOW_NUMBER };
  }
  if (/^[^[]*\.\./.test(definition) && !/^(packed|record|set)/i.test(definition)) {
    return { literals: CHARACTERS.map((_, below) => `${name}(Ord(High(${name})) - ${below})`), show: SHOW_NUMBER };
  }
  return { literals: undefined, show: "Shown := '...'" };
}
