import { createRequire } from "node:module";
import type { Node, Program } from "@babel/types";

// `require` skips the scan for exported names that `import` makes of a large CommonJS file.
const { parse } = createRequire(import.meta.url)("@babel/parser") as typeof import("@babel/parser");

const FUNCTIONS = /^(Function(Declaration|Expression)|ArrowFunctionExpression|(Object|Class|ClassPrivate)Method)$/;

/** The syntax tree, or nothing if the source is too broken or too deeply nested to have one. */
export function parseSource(source: string): Program | undefined {
  try {
    return parse(source, {
      sourceType: "module",
      plugins: ["typescript"],
      errorRecovery: true,
      attachComment: false,
      allowReturnOutsideFunction: true,
    }).program;
  } catch {
    return undefined;
  }
}

/** Visits `node` and all below it. A visitor that returns `false` leaves out that node's children. */
export function walk(node: Node, visit: (node: Node, parent: Node | undefined) => unknown, parent?: Node): void {
  if (visit(node, parent) === false) return;
  for (const child of childrenOf(node)) walk(child, visit, node);
}

// A tree is walked a dozen times, and finding a node's children is most of the cost.
const CHILDREN = Symbol("children");

function childrenOf(node: Node & { [CHILDREN]?: readonly Node[] }): readonly Node[] {
  node[CHILDREN] ??= Object.values(node)
    .flat()
    .filter((value): value is Node => typeof value?.type === "string");
  return node[CHILDREN];
}

/** Text to put around a node of the source. It holds no line break, so that line numbers stay as they are. */
export interface Wrapping {
  readonly node: Node;
  readonly before: string;
  readonly after: string;
  /** How many characters at the node's start `before` replaces. */
  readonly replaces?: number;
}

export function isFunction(node: Node): boolean {
  return FUNCTIONS.test(node.type);
}

export function lineOf(node: Node): number {
  return node.loc?.start.line ?? 1;
}

/** The name that an identifier or a string literal spells. */
export function nameOf(node: Node | null | undefined): string | undefined {
  if (node?.type === "Identifier") return node.name;
  return node?.type === "StringLiteral" ? node.value : undefined;
}
