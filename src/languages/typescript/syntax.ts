import { createRequire } from "node:module";
import type { Node, Program } from "@babel/types";
import { LRUCache } from "lru-cache";
import type { Span } from "../../runtime/edits/outline.ts";

// `require` skips the scan for exported names that `import` makes of a large CommonJS file.
const { parse } = createRequire(import.meta.url)("@babel/parser") as typeof import("@babel/parser");

const FUNCTIONS = /^(Function(Declaration|Expression)|ArrowFunctionExpression|(Object|Class|ClassPrivate)Method)$/;

/** Something that the parser found wrong. */
export interface ParseError {
  readonly reasonCode: string;
  readonly message: string;
  readonly loc?: { readonly line: number };
  readonly pos?: number;
}

const OPTIONS: Parameters<typeof parse>[1] = {
  sourceType: "module",
  plugins: ["typescript", "decorators", "decoratorAutoAccessors"],
  errorRecovery: true,
  attachComment: false,
  allowReturnOutsideFunction: true,
};
const objections = new WeakMap<Program, readonly ParseError[]>();
/** A batch reads each source twice: to grade it, and to look for copies. */
const recentTrees = new LRUCache<string, Program>({
  max: 12,
  maxSize: 100_000,
  sizeCalculation: (_, source) => source.length + 1,
});

/** The syntax tree, or nothing if the source is too broken or too deeply nested to have one. */
export function parseSource(source: string): Program | undefined {
  const known = recentTrees.get(source);
  if (known) return known;
  try {
    const { program, errors } = parse(source, OPTIONS);
    objections.set(program, (errors ?? []) as readonly ParseError[]);
    recentTrees.set(source, program);
    return program;
  } catch {
    return undefined;
  }
}

/** What the parser recovered from in making `tree`, or else what stopped it. */
export function objectionsTo(source: string, tree: Program | undefined): readonly ParseError[] {
  try {
    return tree ? (objections.get(tree) ?? []) : ((parse(source, OPTIONS).errors ?? []) as readonly ParseError[]);
  } catch (error) {
    return [error instanceof RangeError ? { reasonCode: "", message: "Nested too deeply" } : (error as ParseError)];
  }
}

/** Visits `node` and all below it. A visitor that returns `false` leaves out that node's children. */
export function walk(node: Node, visit: (node: Node, parent: Node | undefined) => unknown, parent?: Node): void {
  if (visit(node, parent) === false) return;
  for (const child of childrenOf(node)) walk(child, visit, node);
}

// A tree is walked a dozen times, and finding a node's children is most of the cost.
const CHILDREN = Symbol("children");

export function childrenOf(node: Node & { [CHILDREN]?: readonly Node[] }): readonly Node[] {
  if (node[CHILDREN]) return node[CHILDREN];
  const children: Node[] = [];
  for (const value of Object.values(node)) {
    if (typeof value?.type === "string") children.push(value);
    else if (Array.isArray(value)) for (const item of value) if (typeof item?.type === "string") children.push(item);
  }
  node[CHILDREN] = children;
  return children;
}

/** Text to put around a node of the source. It holds no line break, so that line numbers stay as they are. */
export interface Wrapping {
  readonly node: Pick<Node, "start" | "end">;
  readonly before: string;
  readonly after: string;
  /** How many characters at the node's start `before` replaces. */
  readonly replaces?: number;
}

export function isFunction(node: Node): boolean {
  return FUNCTIONS.test(node.type);
}

export function isLoopStatement(node: Node): boolean {
  return /^(For|ForOf|ForIn|While|DoWhile)Statement$/.test(node.type);
}

/** It takes any number of arguments, in the way that is older than `...rest`. */
export function usesArguments(code: Node): boolean {
  if (code.type === "ArrowFunctionExpression") return false;
  let uses = false;
  walk(code, (node) => {
    uses ||= node.type === "Identifier" && node.name === "arguments";
    return node === code || !isFunction(node) || node.type === "ArrowFunctionExpression";
  });
  return uses;
}

export function spanOf(node: Node): Span {
  return { start: node.start ?? 0, end: node.end ?? 0 };
}

export function lineOf(node: Node): number {
  return node.loc?.start.line ?? 1;
}

/** The name that an identifier or a string literal spells. */
export function nameOf(node: Node | null | undefined): string | undefined {
  if (node?.type === "Identifier") return node.name;
  if (node?.type === "PrivateName") return `#${node.id.name}`;
  return node?.type === "StringLiteral" ? node.value : undefined;
}
