// What each routine's code mentions, for the checks on how it is written.
import type { Node } from "@babel/types";
import type { RoutineBody } from "../../runtime/routines.ts";
import type { Module } from "./module.ts";
import { isFunction, isLoopStatement, lineOf, nameOf, walk } from "./syntax.ts";
import { sourceOf } from "./value-types.ts";

/** The name that a function is known by: its own, its variable's or its key. */
function nameOfFunction(node: Node, parent: Node | undefined): string | undefined {
  if (!isFunction(node)) return undefined;
  if (parent?.type === "VariableDeclarator") return nameOf(parent.id);
  if (parent?.type === "AssignmentExpression" && "property" in parent.left) return nameOf(parent.left.property);
  const holder = "key" in node ? node : parent;
  return ("id" in node ? nameOf(node.id) : undefined) ?? (holder && "key" in holder ? nameOf(holder.key) : undefined);
}

export const readMainBody = (module: Module): RoutineBody[] => readBodies(module, module.path).slice(0, 1);

/** With `mainName`, the code outside any routine comes first. */
export function readBodies(module: Module, mainName?: string): RoutineBody[] {
  const bodies: RoutineBody[] = [];
  const read = (root: Node, name: string | undefined, outer: ReadonlySet<string>): void => {
    const mentions = new Map<string, number>();
    const variables = new Set(outer);
    const inner: [Node, string][] = [];
    let firstLoop: number | undefined;
    walk(root, (node, parent) => {
      const own = node === root ? undefined : nameOfFunction(node, parent);
      if (own) return !inner.push([node, own]);
      if (isLoopStatement(node)) firstLoop ??= lineOf(node);
      if (node.type === "TSTypeAnnotation") return false;
      if (node.type !== "Identifier" || !parent) return true;
      const word = (parent.type === "PrivateName" ? `#${node.name}` : node.name).toLowerCase();
      const declares = ("id" in parent && parent.id === node) || ("key" in parent && parent.key === node);
      const isData = parent.type === "VariableDeclarator" && !(parent.init && isFunction(parent.init));
      if (name && ((declares && isData) || (isFunction(parent) && !declares && !isBodyOf(node, parent))))
        variables.add(word);
      const isMember =
        "object" in parent &&
        "property" in parent &&
        parent.property === node &&
        parent.object.type !== "ThisExpression";
      const mention = isMember ? `.${word}` : word;
      if (!declares && !mentions.has(mention)) mentions.set(mention, lineOf(node));
      return true;
    });
    for (const variable of variables) mentions.delete(variable);
    // A function expression may call itself by a name of its own.
    const alias = root.type === "FunctionExpression" && mentions.get(root.id?.name.toLowerCase() ?? "");
    if (name && alias) mentions.set(name.toLowerCase(), alias);
    if (name)
      bodies.push({ name: name.toLowerCase(), file: module.path, mentions, firstLoop, source: sourceOf(module, root) });
    for (const [node, own] of inner) read(node, own, variables);
  };
  if (module.tree) read(module.tree, mainName, new Set());
  return bodies;
}

function isBodyOf(node: Node, parent: Node): boolean {
  return "body" in parent && parent.body === node;
}
