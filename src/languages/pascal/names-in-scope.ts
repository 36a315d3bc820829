// Rough types for the mutator. They only spare the compiler edits that it would refuse, so a wrong guess does no harm.
import type { Scope, Variable } from "../../runtime/edits/outline.ts";
import type { Block, Declaration, PascalRoutine } from "./syntax.ts";
import type { PascalUnit } from "./unit.ts";

const WHOLE_NUMBER =
  /^(integer|longint|shortint|smallint|byte|word|cardinal|int64|longword)$|^[-\w]+( ?[-+] ?\d+)? ?\.\./;
const BUILT_IN: Readonly<Record<string, Described>> = {
  length: { type: "number" },
  ord: { type: "number" },
  random: { type: "number" },
  upcase: { type: "char" },
  inc: { rivals: ["Dec"] },
  dec: { rivals: ["Inc"] },
  succ: { rivals: ["Pred"] },
  pred: { rivals: ["Succ"] },
  read: { rivals: ["Readln"] },
  write: { rivals: ["Writeln"] },
  writeln: { rivals: ["Write"] },
  round: { type: "number", rivals: ["Trunc"] },
  trunc: { type: "number", rivals: ["Round"] },
};

interface Described {
  readonly type?: string | undefined;
  readonly rivals?: readonly string[] | undefined;
}

export interface WrittenParameter extends Variable {
  /** The indexes of the tokens of its name, and of the first and last of its group. */
  readonly at: number;
  readonly first: number;
  readonly last: number;
  readonly isVar: boolean;
}

interface Callable {
  readonly name: string;
  readonly parameters: readonly WrittenParameter[];
  readonly result: string | undefined;
}

/** What the names mean inside one routine, or in a file's main block. */
export class PascalNames {
  readonly scope: Scope;
  readonly #types = new Map<string, string>();
  readonly #routines: Callable[] = [];

  /** The names inside a `With` of a record of this type. */
  readonly opening: (record: string | undefined) => PascalNames;

  /** `nesting` goes from the routine outwards. `opened` are the fields that a `With` makes variables. */
  constructor(
    unit: PascalUnit,
    nesting: readonly PascalRoutine[],
    supplied: readonly PascalUnit[],
    opened: readonly Variable[] = [],
  ) {
    this.opening = (record) => new PascalNames(unit, nesting, supplied, [...this.#fields(record), ...opened]);
    const declared = (owner: PascalUnit, { declarations }: Block) => declarations.map((one) => ({ owner, one }));
    const imported = unit.imports
      .flatMap(({ name, target }) => target ?? supplied.find((one) => same(one.name, name)) ?? [])
      .flatMap((target) => declared(target, target.syntax));
    const start = nesting[0]?.first ?? Infinity;
    const earlier = declared(unit, unit.syntax).filter(({ one }) => one.first <= start);
    const outer = [...earlier, ...imported.filter(({ one }) => one.isPublic)];
    const all = [...nesting.flatMap((routine) => declared(unit, routine)), ...outer];
    const definition = (owner: PascalUnit, one: Declaration): string =>
      owner
        .textOf(one)
        .toLowerCase()
        .replace(/^[^:=]*[:=] ?/, "");
    for (const { owner, one } of all.toReversed()) {
      // What another unit's abstract type is made of is not this file's to use.
      const isAbstract =
        owner !== unit && /^(\^|record)/.test(definition(owner, one)) && owner.syntax.routines.length > 0;
      if (one.as === "type" && !isAbstract) this.#types.set(one.names[0]?.lower ?? "", definition(owner, one));
    }
    const variablesIn = (found: typeof all): Variable[] =>
      found.flatMap(({ owner, one }) => {
        if (one.as !== "var" && one.as !== "const") return [];
        const written = definition(owner, one).replace(/ ?=.*/, "");
        const literal = /^-?\d+$/.test(written)
          ? "integer"
          : /^'.'$/.test(written)
            ? "char"
            : written.startsWith("'")
              ? "string"
              : written;
        return one.names.map(({ text }) => ({
          name: text,
          type: this.#resolve(literal),
          isConstant: one.as === "const",
        }));
      });
    const variables = [
      ...opened,
      ...nesting.flatMap((routine) => [
        ...variablesIn(declared(unit, routine)),
        ...this.parametersOf(unit, routine.header),
      ]),
      ...variablesIn(outer),
    ].filter(({ name }, at, list) => list.findIndex((other) => same(other.name, name)) === at);
    for (const { owner, one } of all.filter(
      ({ owner, one }) => one.as === "routine" && (owner !== unit || one.first <= start),
    )) {
      const name = one.names[0]?.text ?? "";
      const result = /^function.*: ?(\w+)$/i.exec(owner.textOf(one))?.[1];
      if (!this.#routines.some((known) => same(known.name, name)))
        this.#routines.push({
          name,
          parameters: this.parametersOf(owner, one),
          result: result && this.#resolve(result.toLowerCase()),
        });
    }
    this.scope = this.#scopeOf(unit, variables, nesting);
  }

  parametersOf(unit: PascalUnit, header: Declaration): WrittenParameter[] {
    const { tokens } = unit;
    const parameters: WrittenParameter[] = [];
    let first = tokens.findIndex(({ text }, at) => at > header.first && text === "(") + 1;
    for (let at = first; first > 0 && at <= header.last; at++) {
      if (![";", ")"].includes(tokens[at]?.text ?? "")) continue;
      const colon = tokens.findIndex(({ text }, index) => index > first && text === ":");
      const type = this.#resolve(unit.textOf({ first: colon + 1, last: at - 1 }).toLowerCase());
      const modifier = /^(var|const|out)$/.exec(tokens[first]?.lower ?? "")?.[0];
      const group = { type, first, last: at - 1, isVar: modifier === "var", isConstant: modifier === "const" };
      for (let name = modifier ? first + 1 : first; name < Math.min(colon, at); name += 2) {
        parameters.push({ name: tokens[name]?.text ?? "", at: name, ...group });
      }
      first = at + 1;
    }
    return parameters;
  }

  describe(name: string): Described {
    const { variables } = this.scope;
    const variable = variables.find((one) => same(one.name, name));
    if (variable) return { type: variable.type, rivals: rivalsOf(name, variable.type, variables) };
    const routine = this.#routines.find((one) => same(one.name, name));
    if (!routine) return Object.hasOwn(BUILT_IN, name) ? (BUILT_IN[name] as Described) : {};
    const shape = ({ parameters, result }: Callable): string => `${parameters.map(({ type }) => type)} ${result}`;
    const shapes = this.#routines.map((one) => ({ name: one.name, type: shape(one) }));
    return { type: routine.result, rivals: rivalsOf(name, shape(routine), shapes).slice(0, 3) };
  }

  /** What an array, a string or a pointer holds. */
  inside(type: string | undefined): string | undefined {
    if (type === "string") return "char";
    const [, more, held] = /^(?:\^|(?:packed )?array ?\[[^,\]]*(?:,([^\]]*))?\] ?of )(.*)/.exec(type ?? "") ?? [];
    return held && (more ? `array[${more}] of ${held}` : this.#resolve(held.trim()));
  }

  field(record: string | undefined, name: string): Described {
    const fields = this.#fields(record);
    const type = fields.find((one) => one.name === name)?.type;
    return { type, rivals: rivalsOf(name, type, fields) };
  }

  /** Whether a routine stores something in its argument at this place, which must then be a variable. */
  writes(routine: string, at: number): boolean {
    const own = this.#routines.find(({ name }) => same(name, routine));
    return own
      ? own.parameters[at]?.isVar === true
      : at === 0
        ? /^(inc|dec|new|read|readln)$/.test(routine)
        : /^(val|read|readln)$/.test(routine);
  }

  #fields(record: string | undefined): Variable[] {
    const groups = /record (.*)end$/.exec(record ?? "")?.[1]?.matchAll(/([\w, ]+): ?([^;]+)/g) ?? [];
    return [...groups].flatMap(([, names = "", type = ""]) =>
      names.split(",").map((one) => ({ name: one.trim(), type: this.#resolve(type.trim()) })),
    );
  }

  #resolve(written: string): string {
    let type = written;
    for (let hops = 0; hops < 5 && this.#types.has(type); hops++) type = this.#types.get(type) as string;
    return WHOLE_NUMBER.test(type) ? "number" : type.replace(/^string ?\[.*/, "string");
  }

  #scopeOf(unit: PascalUnit, variables: readonly Variable[], nesting: readonly PascalRoutine[]): Scope {
    const { tokens, words, exports } = unit;
    const isUnused = (name: string): boolean =>
      !exports.some((one) => same(one.name, name)) &&
      tokens.every(({ lower }, at) => !same(lower, name) || /^(procedure|function)$/.test(tokens[at - 1]?.lower ?? ""));
    const isLink = (type: string | undefined): boolean => type?.startsWith("^") === true;
    const memory = variables
      .filter(({ type }) => isLink(type))
      .flatMap(({ name }) =>
        ["New", "Dispose"].map((routine) => ({
          text: `${routine}(${name})`,
          isUnused: !words.has(routine.toLowerCase()),
        })),
      );
    const [own] = nesting;
    const result = own && this.#routines.find(({ name }) => same(name, own.name.text))?.result;
    const parameters = nesting.flatMap(({ header }) => this.parametersOf(unit, header));
    return {
      variables,
      fields: variables.flatMap(({ name, type }) =>
        this.#fields(isLink(type) ? this.inside(type) : type).map((field) => ({
          name: `${name}${isLink(type) ? "^" : ""}.${field.name}`,
          type: field.type,
        })),
      ),
      result: own && result ? { name: own.name.text, type: result } : undefined,
      exits: own ? ["Exit"] : [],
      routines: this.#routines
        .filter(({ name }) => !nesting.some((outer) => same(outer.name.text, name)))
        .map((routine) => ({ ...routine, isUnused: isUnused(routine.name) }))
        .filter((routine) => !routine.result || routine.isUnused),
      calls: [...memory, { text: "Readln", isUnused: false }],
      isGiven: (name) =>
        parameters.some((one) => same(one.name, name)) ||
        tokens.some(
          ({ lower }, at) =>
            same(lower, name) &&
            /^(for|\(|,)$/.test(tokens[at - 1]?.lower ?? "") &&
            /^(:=|\)|,)$/.test(tokens[at + 1]?.text ?? ""),
        ),
      linksIn: (type) =>
        this.#fields(isLink(type) ? this.inside(type) : undefined).flatMap((field) =>
          field.type === type ? `^.${field.name}` : [],
        ),
    };
  }
}

function same(first: string, second: string): boolean {
  return first.toLowerCase() === second.toLowerCase();
}

/** The other names of the same type. */
function rivalsOf(name: string, type: string | undefined, all: readonly Variable[]): string[] {
  return all.filter((one) => one.type === type && !same(one.name, name)).map((one) => one.name);
}
