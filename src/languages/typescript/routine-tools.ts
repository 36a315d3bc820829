import type { Node } from "@babel/types";
import type { Routine, RoutineTools, Value } from "../../runtime/routines.ts";
import { readBodies, readMainBody } from "./bodies.ts";
import { drive } from "./driver.ts";
import { respell } from "./headers.ts";
import { readRoutines } from "./signatures.ts";
import { asProgram, literal, spell, starter } from "./spelling.ts";
import { nameOf, parseSource, walk } from "./syntax.ts";
import { typeTools } from "./type-tools.ts";
import { valueOfLiteral } from "./value-types.ts";

export const TYPESCRIPT_TOOLS: RoutineTools = {
  extension: ".ts",
  isCompiled: false,
  quoting:
    /(?<comment>\/\*[\s\S]*?\*\/|\/\/.*|^import\b.*|^(?:module\.exports ?=|export) ?\{[\w\s,]*\})|(?<quote>["'`])(?<text>(?:\\.|\$\{[^}]*\}|[^\\])*?)\k<quote>|(?<=[(,=:!] ?)\/(?<pattern>(?:\\.|\[[^\]\n]*\]|[^\\/\n])+)\//,
  console: { prints: [".log", ".write", "escribir"], reads: ["leer", "prompt", ".question", ".readfilesync"] },
  untyped: { callsIn, respell },
  sameName: (first, second) => first === second,
  routines: readRoutines,
  bodies: readBodies,
  mainBody: readMainBody,
  // Types are not checked when a program runs, so only what a call gives back can be wrong.
  fits: () => true,
  drive,
  literal,
  spell,
  asProgram,
  starter,
  typeTools,
};

/** The literal arguments with which a demo or a test calls a routine. */
function callsIn(source: string, { name, form, parameters }: Routine): (Value | undefined)[][] {
  const variables = new Map<string | undefined, Value | undefined>();
  const calls: (Value | undefined)[][] = [];
  const valueIn = (node: Node | null | undefined): Value | undefined => {
    if (node?.type === "Identifier") return variables.get(node.name);
    if (node?.type === "BooleanLiteral") return node.value;
    if (node?.type === "NullLiteral") return null;
    if (node?.type === "ArrayExpression") return whole(node.elements.map(valueIn));
    if (node?.type !== "ObjectExpression") return valueOfLiteral(node);
    const entries = node.properties.map((one) =>
      one.type === "ObjectProperty" ? whole([nameOf(one.key), valueIn(one.value)]) : undefined,
    );
    return whole(entries) && Object.fromEntries(entries as [string, Value][]);
  };
  const tree = parseSource(source);
  if (!tree) return [];
  walk(tree, (node) => {
    // What a routine calls inside is a step of its work, and no example.
    if (node.type === "FunctionDeclaration" || node.type === "ClassDeclaration")
      return /^(main|demo|test)/i.test(node.id?.name ?? "");
    if (node.type === "VariableDeclarator") variables.set(nameOf(node.id), valueIn(node.init));
    if (node.type === "VariableDeclarator") return !node.init?.type.includes("Function");
    if (node.type !== "CallExpression" && node.type !== "NewExpression") return true;
    if (nameOf(node.callee.type === "MemberExpression" ? node.callee.property : node.callee) !== name) return true;
    const args = [...(form === "method" ? [undefined] : []), ...node.arguments.map(valueIn)];
    return calls.push(parameters.map(({ isRest }, at) => (isRest ? whole(args.slice(at)) : args[at])));
  });
  return calls;
}

function whole(values: readonly (Value | undefined)[]): Value[] | undefined {
  return values.includes(undefined) ? undefined : (values as Value[]);
}
