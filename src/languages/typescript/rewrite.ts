import type { Node, Program } from "@babel/types";
import { applyChanges, type Replacement } from "../../runtime/apply-changes.ts";
import { findAll, isLoop } from "../../runtime/outline/code.ts";
import { Waits } from "../../runtime/outline/waits.ts";
import { lower } from "./lower.ts";
import { outlineOfTree } from "./outline.ts";
import { markPauses } from "./pauses.ts";
import { isLoopStatement, lineOf, type Wrapping, walk } from "./syntax.ts";

const PLAIN_PATH = /^(?!super$)[\p{L}\d_$.#!]+$/u;
// A loop that copies large arrays takes much time in few steps, so every 128 passes it lets the host look at the clock.
const POLL_MASK = 127;

/** The student's source, with the same line numbers, made ready to transpile. */
export function rewrite(source: string, tree: Program, imported: readonly Program[]): string {
  const wrappings = [
    ...countLoopPasses(tree),
    ...boundWrites(source, tree),
    ...skipWaits(source, tree),
    ...markPauses(tree, imported),
    ...lower(source, tree),
  ];
  // Of two wrappings that start together the wider opens first, and of two that end together it closes last.
  const width = ({ node }: Wrapping): number => (node.end ?? 0) - (node.start ?? 0) || Number.MAX_SAFE_INTEGER;
  wrappings.sort((a, b) => width(b) - width(a));
  const closings = wrappings.toReversed().map(({ node, after }) => replacing(node.end, 0, after));
  const openings = wrappings.map(({ node, before, replaces = 0 }) => replacing(node.start, replaces, before));
  return applyChanges(source, [...closings, ...openings]);
}

function replacing(start: Node["start"], length: number, text: string): Replacement {
  return { start: start ?? 0, end: (start ?? 0) + length, text };
}

/** Moves the counter of each wait to just short of its limit, with the prelude's `__skip`. */
function skipWaits(source: string, tree: Program): Wrapping[] {
  const { root } = outlineOfTree(tree, source);
  const waits = new Waits(root);
  return findAll(root, isLoop).flatMap((loop) => {
    const wait = waits.waitOf(loop);
    const limit = wait?.limit ? source.slice(wait.limit.start, wait.limit.end) : "0";
    if (!wait?.test || limit.includes("\n")) return [];
    const counter = wait.counter.text;
    return { node: wait.test, before: `(${counter}=__skip(${counter},${limit},${wait.step}),`, after: ")" };
  });
}

/** Lets the prelude see each index that is written at, in a run that asks for it. The array is named twice. */
function boundWrites(source: string, tree: Program): Wrapping[] {
  const wrappings: Wrapping[] = [];
  walk(tree, (node) => {
    const target = node.type === "AssignmentExpression" ? node.left : undefined;
    if (target?.type !== "MemberExpression" || !target.computed) return;
    const [array = "", index = ""] = [target.object, target.property].map(({ start, end }) =>
      source.slice(start ?? 0, end ?? 0),
    );
    if (PLAIN_PATH.test(array) && !/\n|\/\//.test(index))
      wrappings.push({ node: target.property, before: `__bounds?__bounds(${array},(${index})):(`, after: ")" });
  });
  return wrappings;
}

/** Lets the prelude find an endless loop. QuickJS itself cannot say where it was interrupted. */
function countLoopPasses(tree: Program): Wrapping[] {
  const keyOf = (loop: Node): string => `_${lineOf(loop)}_${loop.start}`;
  const wrappings: Wrapping[] = [];
  walk(tree, (node, parent) => {
    if (parent && isLoopStatement(parent) && "body" in parent && parent.body === node) {
      const before = `{if(!((__passes.last${keyOf(parent)}=++__pass)&${POLL_MASK}))__poll();`;
      wrappings.push({ node, before, after: "}" });
    }
    let loop = node;
    while (loop.type === "LabeledStatement") loop = loop.body;
    if (!isLoopStatement(loop) || parent?.type === "LabeledStatement") return;
    wrappings.push({ node, before: `{__passes.began${keyOf(loop)}=__pass;`, after: "}" });
  });
  return wrappings;
}
