import type { Node } from "@babel/types";
import { type Change, type Code, EXIT, FLOW, flowOf, isStuck, OUTSIDE } from "../endless-loops.ts";
import type { Module } from "./module.ts";
import { isFunction, lineOf, nameOf, walk } from "./syntax.ts";

/** Stands for what any array or collection holds. */
const CONTENTS = "<contents>";
const GIVES_OUTSIDE = /^(random|getRandomValues|now|hrtime|bigint|uptime|next|exec|Leer)$/;
const CHANGES_CONTENTS = /^(push|pop|(un)?shift|splice|set|add|delete|clear|fill|sort|reverse|assign|copyWithin)$/;
const PURE_CALLS = /^(Number|String|Boolean|parseInt|parseFloat|isNaN|Array)$/;

/** Whether every loop that starts on this line is stuck. */
export function isEndlessAt(home: Module, line: number): boolean {
  const routines = new Map<string | undefined, Node[]>();
  const loops: Node[] = [];
  const imports = home.neighbours.flatMap((module) => module.imports);
  const supplied = new Set(imports.flatMap(({ target, members }) => (target ? [] : members)));
  for (const module of new Set([home, ...home.neighbours])) {
    if (!module.tree) continue;
    walk(module.tree, (node, parent) => {
      if (module === home && /^(For\w*|\w*While)Statement$/.test(node.type) && lineOf(node) === line) loops.push(node);
      const name = isFunction(node) ? (declaredBy(node) ?? declaredBy(parent)) : undefined;
      if (name) routines.set(name, [...(routines.get(name) ?? []), node]);
    });
  }

  function readsOf(root: Node | null | undefined): string[] {
    const reads: string[] = [];
    if (!root) return reads;
    walk(root, (node) => {
      if (node.type === "Identifier") reads.push(node.name);
      if (/^(length|size)$/.test(lastNameOf(node)) || lastNameOf(node) === CONTENTS) reads.push(CONTENTS);
      if (!("callee" in node) || routines.has(lastNameOf(node.callee))) return;
      const name = lastNameOf(node.callee);
      const isKnown = node.callee.type === "Identifier" ? PURE_CALLS.test(name) : !GIVES_OUTSIDE.test(name);
      reads.push(isKnown ? CONTENTS : OUTSIDE);
    });
    return reads;
  }

  function codeOf(root: Node): Code {
    const changes: Change[] = [];
    const isLoop = loops.includes(root);
    const guardsOf = new Map<Node | undefined, string[]>();
    walk(root, (node, parent) => {
      const guards = guardsOf.get(parent) ?? [];
      const change = (target: string, ...reads: string[]): number =>
        changes.push({ target, reads: [...guards, ...reads] });
      const test = "test" in node ? node.test : "discriminant" in node ? node.discriminant : undefined;
      const condition = /^For(Of|In)/.test(node.type)
        ? [OUTSIDE]
        : readsOf(node.type === "LogicalExpression" ? node.left : test);
      guardsOf.set(node, node === root ? [] : [...guards, ...condition]);
      if (node === root && isLoop) change(EXIT, ...condition);
      else if (/^(Break|Continue|Return)Statement$/.test(node.type)) change(isLoop ? EXIT : FLOW);
      else if (/^(Await|Yield)Expression$/.test(node.type)) change(EXIT, OUTSIDE);
      else if (node.type === "ThrowStatement") change(EXIT);
      else if (node.type === "UpdateExpression") change(lastNameOf(node.argument), OUTSIDE);
      else if (node.type === "VariableDeclarator" || node.type === "AssignmentExpression") {
        const [left, right] = "id" in node ? [node.id, node.init] : [node.left, node.right];
        const targets = left.type.endsWith("Pattern") ? readsOf(left) : [lastNameOf(left)];
        const isFresh = "id" in node || (node.operator === "=" && !targets.includes(CONTENTS));
        for (const target of targets) change(target, ...(isFresh ? readsOf(right) : [OUTSIDE]));
      } else if ("callee" in node) {
        const name = lastNameOf(node.callee);
        change(name === "exit" ? EXIT : flowOf(name), ...readsOf(node).filter((read) => read !== name));
        // A function that came as a value may do anything.
        const isNamed = routines.has(name) || supplied.has(name) || PURE_CALLS.test(name);
        if (node.type === "CallExpression" && node.callee.type === "Identifier" && !isNamed) change(EXIT, OUTSIDE);
        if (CHANGES_CONTENTS.test(name)) change(CONTENTS, OUTSIDE);
      }
    });
    return { changes, reads: readsOf(root) };
  }

  return (
    loops.length > 0 && loops.every((loop) => isStuck(codeOf(loop), (name) => routines.get(name)?.map(codeOf) ?? []))
  );
}

function declaredBy(node: Node | undefined): string | undefined {
  const name = node && ("key" in node ? node.key : "left" in node ? node.left : "id" in node ? node.id : undefined);
  return (name && lastNameOf(name)) || undefined;
}

/** The variable or field that an expression ends in. */
function lastNameOf(node: Node): string {
  if ("property" in node && "computed" in node) return node.computed ? CONTENTS : lastNameOf(node.property);
  if (node.type === "PrivateName") return node.id.name;
  return node.type.startsWith("TS") && "expression" in node
    ? lastNameOf(node.expression as Node)
    : (nameOf(node) ?? "");
}
