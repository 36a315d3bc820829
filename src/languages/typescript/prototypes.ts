// A function with methods on its prototype is a class, written the older way, and is read as one.
import type { Node } from "@babel/types";
import { onceWeakly } from "../../common/once.ts";
import type { Module } from "./module.ts";
import { isFunction, nameOf } from "./syntax.ts";
import { declarationsOf, sourceOf } from "./value-types.ts";

/** A module's declarations, with a class in place of each such function and of its methods. */
export const withPrototypesAsClasses = onceWeakly((module: Module): Node[] => {
  const declarations = declarationsOf(module);
  const methods = declarations.flatMap((node) => {
    const { left, right } =
      node.type === "ExpressionStatement" && node.expression.type === "AssignmentExpression" ? node.expression : {};
    const [, owner, name] = /^([\w$]+)\.prototype\.([\w$]+)$/.exec(left ? sourceOf(module, left) : "") ?? [];
    return name && right && isFunction(right) ? { node, owner, member: memberOf(name, right) } : [];
  });
  return declarations.flatMap((node) => {
    if (methods.some((one) => one.node === node)) return [];
    const own = methods.filter(({ owner }) => node.type === "FunctionDeclaration" && owner === nameOf(node.id));
    if (own.length === 0) return node;
    const members = [memberOf("constructor", node), ...own.map(({ member }) => member)];
    return { ...node, type: "ClassDeclaration", body: { type: "ClassBody", body: members } } as Node;
  });
});

function memberOf(name: string, code: Node): Node {
  const kind = name === "constructor" ? name : "method";
  return { ...code, type: "ClassMethod", kind, key: { type: "Identifier", name } } as Node;
}
