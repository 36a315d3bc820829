import type { Node, Program } from "@babel/types";
import { isFunction, lineOf, nameOf, walk } from "./syntax.ts";

// CommonJS has no top-level await, so it goes through esbuild disguised as a call of the same length.
export const DISGUISED_AWAIT = "__await(";
export const RESTORED_AWAIT = "await  (";

const LOOP = /^(For|ForOf|ForIn|While|DoWhile)Statement$/;

interface Wrapping {
  readonly node: Node;
  readonly before: string;
  readonly after: string;
  /** How many characters at the node's start `before` replaces. */
  readonly replaces?: number;
}

/** The student's source, with the same line numbers, made ready to transpile. */
export function rewrite(source: string, tree: Program): string {
  const wrappings = [...countLoopPasses(tree), ...skipDelayLoops(tree), ...disguiseAwaits(tree)];
  const edits = [
    ...wrappings.toReversed().map(({ node, after }) => ({ at: node.end ?? 0, insert: after, replaces: 0 })),
    ...wrappings.map(({ node, before, replaces = 0 }) => ({ at: node.start ?? 0, insert: before, replaces })),
  ].sort((a, b) => a.at - b.at);
  let copied = 0;
  const parts = edits.map(({ at, insert, replaces }) => {
    const untouched = source.slice(copied, at);
    copied = at + replaces;
    return untouched + insert;
  });
  return parts.join("") + source.slice(copied);
}

/** An endless loop is the one with the most passes. QuickJS itself cannot say where it was interrupted. */
function countLoopPasses(tree: Program): Wrapping[] {
  const wrappings: Wrapping[] = [];
  walk(tree, (node, parent) => {
    if (parent && LOOP.test(parent.type) && "body" in parent && parent.body === node) {
      wrappings.push({ node, before: `{__passes[${lineOf(parent)}]++;`, after: "}" });
    }
    let loop = node;
    while (loop.type === "LabeledStatement") loop = loop.body;
    if (!LOOP.test(loop.type) || parent?.type === "LabeledStatement") return;
    const reset = `__passes[${lineOf(loop)}]=0;`;
    wrappings.push({ node, before: `{${reset}`, after: `;${reset}}` });
  });
  return wrappings;
}

/** `for (let i = 0; i < 1e9; i++);` only lets time pass, and would use up the steps of a correct program. */
function skipDelayLoops(tree: Program): Wrapping[] {
  const wrappings: Wrapping[] = [];
  walk(tree, (node) => {
    if (node.type !== "ForStatement" || node.init?.type !== "VariableDeclaration" || node.init.kind !== "let") return;
    const { test, update, body } = node;
    const isEmpty = body.type === "EmptyStatement" || (body.type === "BlockStatement" && body.body.length === 0);
    const counter = update?.type === "UpdateExpression" && update.operator === "++" && nameOf(update.argument);
    const countsUp =
      test?.type === "BinaryExpression" && test.operator.startsWith("<") && nameOf(test.left) === counter;
    const ownsCounter = node.init.declarations.some(({ id }) => nameOf(id) === counter);
    if (isEmpty && countsUp && ownsCounter) wrappings.push({ node: test, before: "(", after: ")&&false" });
  });
  return wrappings;
}

function disguiseAwaits(tree: Program): Wrapping[] {
  const wrappings: Wrapping[] = [];
  walk(tree, (node) => {
    if (node.type !== "AwaitExpression") return !isFunction(node);
    // The outer call keeps what follows, such as `.member`, from binding tighter than the await.
    return wrappings.push({ node, before: `Array.of(${DISGUISED_AWAIT}`, after: "))[0]", replaces: "await".length });
  });
  return wrappings;
}
