import type { Node, Program } from "@babel/types";
import { isFunction, nameOf, type Wrapping, walk } from "./syntax.ts";

const READ = "Leer";

/** `Leer();` throws its line away, so it is a pause. So is a call to a helper that only prompts and gives the line. */
export function markPauses(tree: Program, imported: readonly Program[]): Wrapping[] {
  const readers = findReaders([...imported, tree]);
  const wrappings: Wrapping[] = [];
  walk(tree, (node) => {
    if (node.type !== "ExpressionStatement" || !isRead(node.expression, readers)) return;
    if (countReads(node, readers) === 1)
      wrappings.push({ node: node.expression, before: "void(__discard(true),", after: ",__discard(false))" });
  });
  return wrappings;
}

function findReaders(trees: readonly Program[]): Set<string> {
  const functions = new Map<string, Node[]>();
  for (const tree of trees)
    walk(tree, (node, parent) => {
      if (!isFunction(node) || !("body" in node)) return;
      const named = parent?.type === "VariableDeclarator" ? parent : node;
      const name = nameOf("id" in named ? named.id : "key" in named ? named.key : undefined);
      if (name) functions.set(name, [...(functions.get(name) ?? []), node.body as Node]);
    });
  // A student's own `Leer` may do anything with the line.
  const readers = new Set(functions.has(READ) ? [] : [READ]);
  for (const [name, bodies] of functions) {
    if (bodies.every((body) => isRead(resultOf(body), readers) && countReads(body, readers) === 1)) readers.add(name);
  }
  return readers;
}

function resultOf(body: Node): Node | null | undefined {
  if (body.type !== "BlockStatement") return body;
  const last = body.body.at(-1);
  return last?.type === "ReturnStatement" ? last.argument : undefined;
}

/** A call to a reader, perhaps tidied as in `Leer().trim()`. */
function isRead(node: Node | null | undefined, readers: ReadonlySet<string>): boolean {
  if (node?.type !== "CallExpression") return false;
  if (callsReader(node, readers)) return true;
  return node.arguments.length === 0 && node.callee.type === "MemberExpression" && isRead(node.callee.object, readers);
}

function callsReader(node: Node, readers: ReadonlySet<string>): boolean {
  if (node.type !== "CallExpression") return false;
  return readers.has(nameOf(node.callee.type === "MemberExpression" ? node.callee.property : node.callee) ?? "");
}

function countReads(root: Node, readers: ReadonlySet<string>): number {
  let count = 0;
  walk(root, (node) => {
    if (callsReader(node, readers)) count++;
  });
  return count;
}
