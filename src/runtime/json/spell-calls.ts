// Code that repeats a JSON driver's calls, for a person to read and run.
import {
  outputsOf,
  type Routine,
  routineOf,
  type Step,
  slotName,
  slotsOf,
  type Value,
  type ValueType,
} from "../routines.ts";
import { isLinked, type LinkedType } from "../structures.ts";
import { type Declared, nodesOf, ownerIn, ownNodeType } from "./wire.ts";

export interface CallSyntax {
  literal(value: Value, type: ValueType): string;
  /** Of nested nodes with the student's names. */
  nodesLiteral(nodes: Value, type: LinkedType): string;
  /** What goes before the name of a class to make an object. */
  readonly construction: string;
  assign(name: string, code: string, isFirst: boolean): string;
  show(code: string): string;
  statement(code: string): string;
}

export function spellCalls(
  steps: readonly Step[],
  routines: readonly Routine[],
  declared: Declared,
  syntax: CallSyntax,
): string[] {
  const slots = steps.flatMap((step) => slotsOf(step, routineOf(step, routines)).map(slotName));
  const assigned = new Set<string>();
  const assign = (name: string, code: string): string =>
    syntax.assign(name, code, assigned.size < assigned.add(name).size);
  return steps.flatMap((step) => {
    const routine = routineOf(step, routines);
    const preparing: string[] = [];
    const given = routine.parameters.filter(({ hasDefault }, at) => !hasDefault || step.args[at] !== null);
    const args = given.map(({ name, type, isShared, isRest }, at) => {
      const value = step.args[at] ?? null;
      if (type.kind === "abstract") return slotName(value);
      const own = isLinked(type) && ownNodeType(declared, routine, type, at);
      const code = own ? syntax.nodesLiteral(nodesOf(value, type, own), own) : syntax.literal(value, type);
      if (!isShared) return isRest ? code.slice(1, -1) : code;
      const variable = slots.includes(name) ? `${name}1` : name;
      preparing.push(assign(variable, code));
      return variable;
    });
    const call = callOf({ ...routine, owner: ownerIn(declared, routine) }, args, syntax);
    const alone = routine.result ? syntax.show(call) : syntax.statement(call);
    const shown = outputsOf(routine).flatMap(({ parameter }) =>
      parameter === undefined ? [] : syntax.show(args[parameter] ?? ""),
    );
    return [...preparing, step.into === undefined ? alone : assign(slotName(step.into), call), ...shown];
  });
}

/** The functions and classes that some calls take from the student's file. */
export function namesCalled(steps: readonly Step[], routines: readonly Routine[], declared: Declared): string[] {
  const called = steps.map((step) => routineOf(step, routines));
  const free = called.filter(({ form }) => form === "function" || form === "constructor");
  return [...new Set(free.map((one) => ownerIn(declared, one) ?? one.name))];
}

function callOf({ name, form, owner }: Routine, args: readonly string[], { construction }: CallSyntax): string {
  if (form === "getter") return `${args[0]}.${name}`;
  if (form === "method") return `${args[0]}.${name}(${args.slice(1).join(", ")})`;
  return `${form === "constructor" ? construction : owner ? `${owner}.` : ""}${name}(${args.join(", ")})`;
}
