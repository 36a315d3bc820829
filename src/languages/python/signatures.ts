// The routines of a file: their parameters and results, what their bodies mention, and the calls that show their use.
import type { Parameter, Routine, RoutineBody, Value, ValueType } from "../../runtime/routines.ts";
import type { Location } from "../../runtime/runtime.ts";
import { isLinked } from "../../runtime/structures.ts";
import {
  callOf,
  hasDecorator,
  hintOf,
  isDefinition,
  isLoop,
  memberOf,
  type Node,
  nameOf,
  parametersOf,
  parse,
  sidesOf,
  valuesOf,
  variablesOf,
  walk,
  within,
} from "./syntax.ts";
import type { PythonUnit } from "./unit.ts";
import { classShape, fieldsOf, hintFor, initOf, membersOf, readHint, usageOf, valueOfLiteral } from "./value-types.ts";

const INFERRED: ValueType = { kind: "inferred", written: "" };
/** The special methods that an exercise may ask for, as it does for any other. */
const PUBLIC = /^(?!_)|^__(len|str|contains|getitem|eq|lt|add|sub|mul)__$/;

const known = new WeakMap<PythonUnit, Routine[]>();

export function readRoutines(unit: PythonUnit): Routine[] | undefined {
  if (unit.syntax().hasErrors) return undefined;
  if (!known.has(unit)) known.set(unit, findRoutines(unit));
  return known.get(unit);
}

function findRoutines(unit: PythonUnit): Routine[] {
  // Of two definitions with one name, the last holds.
  const definitions = new Map(within(unit.root, isDefinition).map((node) => [nameOf(node), node]));
  const defined = [...definitions.values()].flatMap((node) =>
    node.type === "ClassDefinition" ? routinesOfClass(node, unit) : [describe(node, unit)],
  );
  // What a variable or an import holds cannot always be seen, as in `f = cache(g)`. It is called all the same.
  const imported = unit.imports.flatMap(({ named, line, target }) =>
    target ? named.map((name) => ({ name, line })) : [],
  );
  const unseen = [...unit.exports, ...imported].filter(({ name }) => !definitions.has(name));
  return [
    ...defined.map(respell),
    ...unseen.map(({ name, line }): Routine => {
      const location = { file: unit.path, line };
      return { name, form: "function", parameters: [], header: "", location, isExported: false };
    }),
  ];
}

function routinesOfClass(node: Node, unit: PythonUnit): Routine[] {
  const [owner, init, fields] = [nameOf(node), initOf(node), fieldsOf(node)];
  const type: ValueType = { ...classShape(node, unit), written: owner };
  const self: Parameter = { name: "this", type, isShared: true };
  const at = ({ line }: { line: number }): Location => ({ file: unit.path, line });
  const typeOfField = ({ name, hint }: (typeof fields)[number]): ValueType =>
    readHint(hint, unit) ?? usageOf(unit).typeOf(node, name);
  const given = hasDecorator(node, /dataclass/) ? fields : [];
  const required = given.filter(({ hint }) => sidesOf(hint?.parent?.parent ?? node).values.length === 0);
  const parameters = init
    ? describe(init, unit, 1).parameters
    : required.map((field) => ({ name: field.name, type: typeOfField(field), isShared: false }));
  const made = {
    name: owner,
    parameters,
    result: type,
    header: "",
    location: at(node),
    isExported: PUBLIC.test(owner),
  };
  const methods = membersOf(node)
    .filter((one) => one.type === "FunctionDefinition" && one !== init && !hasDecorator(one, /\.setter/))
    .map((member): Routine => {
      const routine = { ...describe(member, unit, hasDecorator(member, /staticmethod/) ? 0 : 1), owner };
      if (hasDecorator(member, /(static|class)method/)) return routine;
      const form = hasDecorator(member, /property/) ? "getter" : "method";
      const result = routine.result?.written === "Self" ? type : routine.result;
      return { ...routine, form, result, parameters: [self, ...routine.parameters] };
    });
  const getters = fields.map((field): Routine => {
    const stated = typeOfField(field);
    const result = field.hint || /^(number|string|boolean)$/.test(stated.kind) ? stated : INFERRED;
    const facts = { name: field.name, location: at(field), isExported: PUBLIC.test(field.name) };
    return { ...facts, form: "getter", parameters: [self], result, header: "", owner, isField: true };
  });
  return [{ ...made, form: "constructor" }, ...methods, ...getters];
}

/** The first `skipped` parameters are not the caller's to give. */
function describe(node: Node, unit: PythonUnit, skipped = 0): Routine {
  const written = parametersOf(node).filter(({ stars }, at) => at >= skipped && stars !== "**");
  // A method's defaults after its other parameters are its class's own business.
  const required = skipped > 0 ? written.findLastIndex(({ fallback }) => !fallback) + 1 : 0;
  const parameters = written.slice(0, required || undefined).map(({ name, stars, hint, fallback }): Parameter => {
    const hinted = readHint(hint, unit);
    const stated: ValueType | undefined = hinted && stars ? { kind: "array", of: hinted, written: "" } : hinted;
    const type = stated ?? withVagueHint(usageOf(unit).typeOf(name), hint?.text.toLowerCase());
    const flags = { isRest: stars === "*", hasDefault: fallback !== undefined, isUntyped: !stated };
    return {
      name: name.text,
      type,
      isShared: false,
      ...Object.fromEntries(Object.entries(flags).filter(([, holds]) => holds)),
    };
  });
  const name = nameOf(node);
  const location = { file: unit.path, line: node.line };
  return {
    name,
    form: "function",
    parameters,
    result: resultOf(node, unit),
    header: "",
    location,
    isExported: PUBLIC.test(name),
  };
}

/** `list` or `tuple` alone says what holds the items, and their use says the rest. */
function withVagueHint(type: ValueType, hint: string | undefined): ValueType {
  if (hint !== "list" && hint !== "tuple" && hint !== "set") return type;
  if (hint === "tuple" && type.kind === "record") return { ...type, madeAs: hint };
  const of: ValueType = "of" in type ? type.of : { kind: type.kind === "string" ? "string" : "number", written: "" };
  return { kind: hint === "set" ? "set" : "array", of, written: "", ...(hint === "tuple" && { madeAs: hint }) };
}

function resultOf(node: Node, unit: PythonUnit): ValueType | undefined {
  if (within(node, ({ type }) => type.startsWith("Yield")).length > 0)
    return { kind: "unsupported", written: "Generator" };
  const hint = hintOf(node);
  const hinted = readHint(hint, unit);
  if (hinted) return hint?.type === "None" ? undefined : hinted;
  const values = within(node, ({ type }) => type === "ReturnStatement").flatMap(valuesOf);
  if (values.every(({ type }) => type === "None")) return undefined;
  const suggested = usageOf(unit).typeOf(node);
  if (isLinked(suggested) || (suggested.kind === "unsupported" && suggested.written)) return suggested;
  return values.some(({ type }) => type === "None") ? { ...INFERRED, isOptional: true } : INFERRED;
}

/** Gives a routine its header, and says which parameters it could change. */
export function respell(routine: Routine): Routine {
  const { name, form, isField } = routine;
  const parameters = routine.parameters.map((given) => {
    const one = { ...given, type: withTuples(given.type) };
    const canChange = /^(array|record|set|map)$/.test(one.type.kind) && one.type.madeAs !== "tuple" && !one.isRest;
    return { ...one, type: { ...one.type, written: hintFor(one.type) }, isShared: one.name === "this" || canChange };
  });
  const result = routine.result && { ...routine.result, written: hintFor(routine.result) };
  const list = parameters.map(({ name, type, isRest, hasDefault, isUntyped }) => {
    if (name === "this") return "self";
    const hint = isRest || isUntyped || !type.written ? "" : `: ${type.written}`;
    return `${isRest ? "*" : ""}${name}${hint}${hasDefault ? "=None" : ""}`;
  });
  const gives = result?.written ? ` -> ${result.written}` : "";
  const header =
    form === "constructor"
      ? `def __init__(${["self", ...list].join(", ")})`
      : `def ${name}(${list.join(", ")})${gives}`;
  return { ...routine, parameters, result, header: isField ? `self.${name}` : header };
}

/** What the lab file or the code's use takes for a tuple is made as one. A dictionary's pairs are none. */
function withTuples(type: ValueType): ValueType {
  const made = "isTuple" in type && type.isTuple ? { madeAs: "tuple" } : {};
  if (type.kind === "array" || type.kind === "set") return { ...type, ...made, of: withTuples(type.of) };
  if (type.kind !== "record") return type;
  return { ...type, ...made, fields: type.fields.map(({ name, type }) => ({ name, type: withTuples(type) })) };
}

export function readBodies(unit: PythonUnit): RoutineBody[] {
  const bodies: RoutineBody[] = [];
  walk(unit.root, (node) => {
    // The kit knows `__init__` by what it is.
    if (node.type === "FunctionDefinition")
      bodies.push(bodyOf(node, nameOf(node).replace("__init__", "constructor"), unit));
  });
  return bodies;
}

export function bodyOf(root: Node, name: string, { path }: PythonUnit): RoutineBody {
  const variables = root.parent ? variablesOf(root) : new Map();
  const mentions = new Map<string, number>();
  let firstLoop: number | undefined;
  walk(root, (node) => {
    if (node !== root && node.type === "FunctionDefinition") return false;
    if (isLoop(node) || node.type === "for") firstLoop ??= node.line;
    const member = memberOf(node) && `${node.children[0]?.text === "self" ? "" : "."}${memberOf(node)}`;
    const isUse = node.type === "VariableName" && !variables.has(node.text) && !isDefinition(node.parent ?? node);
    const mention = (member ?? (isUse ? node.text : "")).toLowerCase();
    if (mention && !mentions.has(mention)) mentions.set(mention, node.line);
    return node.type !== "TypeDef" && node.type !== "ImportStatement";
  });
  return { name: name.toLowerCase(), file: path, mentions, firstLoop, source: root.text };
}

/** The literal arguments with which a demo or a test calls a routine. */
export function callsIn(source: string, { name, form, parameters }: Routine): (Value | undefined)[][] {
  const variables = new Map<string, Value | undefined>();
  const calls: (Value | undefined)[][] = [];
  walk(parse(source).root, (node) => {
    // What a routine calls inside is a step of its work, and no example.
    if (isDefinition(node)) return /^(main|demo|test)/i.test(nameOf(node));
    if (node.type === "AssignStatement")
      variables.set(nameOf(node), valueOfLiteral(sidesOf(node).values[0], variables));
    const call = callOf(node);
    if (call?.name !== name) return true;
    const args = [...(form === "method" ? [undefined] : []), ...call.args.map((one) => valueOfLiteral(one, variables))];
    const rest = (at: number): Value | undefined =>
      args.includes(undefined, at) ? undefined : (args.slice(at) as Value[]);
    return calls.push(parameters.map(({ isRest }, at) => (isRest ? rest(at) : args[at])));
  });
  return calls;
}
