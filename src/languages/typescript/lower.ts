// What Sucrase leaves undone. Each edit keeps the line numbers.
import type { Node, Program, TSModuleDeclaration } from "@babel/types";
import { isFunction, nameOf, type Wrapping, walk } from "./syntax.ts";

export function lower(source: string, tree: Program): Wrapping[] {
  const wrappings = hoist(source, tree);
  const replace = (start: number, length: number, before: string): void => {
    wrappings.push({ node: { start, end: start + length }, before, after: "", replaces: length });
  };
  walk(tree, (node, parent) => {
    const start = node.start ?? 0;
    if (node.type === "MetaProperty" && node.meta.name === "import") replace(start, (node.end ?? 0) - start, "__meta");
    if (isFunction(node) && "generator" in node && "body" in node && node.async && !node.generator) {
      // A native promise would not tell the prelude of a rejection that nobody handles.
      const body = node.body as Node;
      const [open, close] = body.type === "BlockStatement" ? ["{return ", "}"] : ["", ""];
      const [enter, leave] = open ? ["", ""] : ["(", ")"];
      replace(start + source.slice(start).search(/\basync\b/), "async".length, "");
      const before = `${open}globalThis.Promise.resolve((async()=>${enter}`;
      wrappings.push({ node: body, before, after: `${leave})())${close}` });
    }
    if (node.type === "ExportNamedDeclaration" && node.declaration?.type === "VariableDeclaration" && parent === tree) {
      // Of `export const a = 1, b = 2`, Sucrase declares only the first.
      const { kind, declarations, declare } = node.declaration;
      for (const { end } of declare ? [] : declarations.slice(0, -1)) {
        const gap = /^(\s|\/\/.*|\/\*[\s\S]*?\*\/)*/.exec(source.slice(end ?? 0))?.[0] ?? "";
        replace((end ?? 0) + gap.length, 1, `;export ${kind} `);
      }
    }
    if (node.type === "TSModuleDeclaration" && node.body?.type === "TSModuleBlock" && holdsValues(node)) {
      const name = nameOf(node.id) ?? "";
      const exported = node.body.body.filter((statement) => statement.type === "ExportNamedDeclaration");
      const members = exported.flatMap(({ declaration }) => valueNames(declaration)).map(asMemberOf(name));
      const head = source.slice(start, (node.body.start ?? 0) + 1);
      const keyword = parent?.type === "TSModuleBlock" ? "let" : "var";
      replace(
        start,
        head.length,
        `${keyword} ${name} = ((${name}) => {${members.join("")}${head.replace(/[^\n]/g, "")}`,
      );
      for (const statement of exported) replace(statement.start ?? 0, "export".length, "");
      replace((node.end ?? 0) - 1, 1, `;return ${name}})({});`);
    }
    return !("declare" in node && node.declare);
  });
  return wrappings;
}

export function awaitsAtTop(tree: Program): boolean {
  let awaits = false;
  walk(tree, (node) => {
    awaits ||= node.type === "AwaitExpression" || (node.type === "ForOfStatement" && node.await);
    return !isFunction(node);
  });
  return awaits;
}

/** A module's imports and exported functions exist before its first statement runs. */
function hoist(source: string, tree: Program): Wrapping[] {
  const firstCode = tree.body.findIndex(({ type }) => type !== "ImportDeclaration");
  const late = tree.body.filter(({ type }, at) => type === "ImportDeclaration" && firstCode >= 0 && at > firstCode);
  const sourceOf = ({ start, end }: Node): string => source.slice(start ?? 0, end ?? 0);
  const functions = tree.body.flatMap((node) =>
    node.type === "ExportNamedDeclaration" && node.declaration?.type === "FunctionDeclaration"
      ? valueNames(node.declaration)
      : [],
  );
  const first = [
    ...functions.map((name) => `exports.${name}=${name};`),
    ...late.map((node) => `${sourceOf(node).replace(/\/\/.*\n|\n/g, " ")};`),
  ];
  const blanked = late.map((node) => {
    const written = sourceOf(node);
    return { node, before: `;${written.replace(/[^\n]/g, "")}`, after: "", replaces: written.length };
  });
  const start = tree.body[0]?.start ?? 0;
  return [{ node: { start, end: start }, before: first.join(""), after: "" }, ...blanked];
}

function holdsValues({ declare, body }: TSModuleDeclaration): boolean {
  const statements = !declare && body?.type === "TSModuleBlock" ? body.body : [];
  return statements.some((node) => valueNames("declaration" in node ? node.declaration : node).length > 0);
}

function valueNames(declaration: Node | null | undefined): string[] {
  if (declaration?.type === "VariableDeclaration")
    return declaration.declarations.flatMap(({ id }) => nameOf(id) ?? []);
  if (declaration?.type === "TSModuleDeclaration" && !holdsValues(declaration)) return [];
  const isValue = /^(Function|Class|TSEnum|TSModule)Declaration$/.test(declaration?.type ?? "");
  return isValue && declaration && "id" in declaration ? [nameOf(declaration.id) ?? ""] : [];
}

function asMemberOf(namespace: string): (name: string) => string {
  return (name) =>
    `Object.defineProperty(${namespace},"${name}",{enumerable:true,get:()=>${name},set:(__value)=>{${name}=__value}});`;
}
