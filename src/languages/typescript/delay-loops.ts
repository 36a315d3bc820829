import type { DoWhileStatement, ForStatement, IfStatement, Node, Program, WhileStatement } from "@babel/types";
import {
  type Action,
  asAction,
  CHANCE,
  type Count,
  headsForEnd,
  isSteady,
  isWait,
  MIRRORED,
  targetsOf,
} from "../counted-waits.ts";
import { isFunction, nameOf, type Wrapping, walk } from "./syntax.ts";

type Loop = ForStatement | WhileStatement | DoWhileStatement;

interface ScriptCount extends Count {
  /** Left out, it is 0, as in `while (n--)`. */
  readonly limit: Node | undefined;
  readonly test: Node;
}

const WITHOUT_EFFECTS =
  /^((Numeric|String|Boolean|Null|Template)Literal|TemplateElement|Identifier|(Member|Binary|Unary|Logical|Conditional)Expression|TS\w+)$/;

/** Moves the counter of each wait to just short of its limit, with the prelude's `__skip`. */
export function skipDelayLoops(source: string, tree: Program): Wrapping[] {
  const wrappings: Wrapping[] = [];
  walk(tree, (loop) => {
    const count = isLoop(loop) && countOf(loop, tree);
    if (!count || !isWait(count, (name) => isUsed(name, loop, tree))) return;
    const { counter, limit, step } = count;
    const end = limit ? source.slice(limit.start ?? 0, limit.end ?? 0) : "0";
    const before = `(${counter}=__skip(${counter},${end},${step}),`;
    if (!end.includes("\n")) wrappings.push({ node: count.test, before, after: ")" });
  });
  return wrappings;
}

function isLoop(node: Node): node is Loop {
  return node.type === "ForStatement" || node.type === "WhileStatement" || node.type === "DoWhileStatement";
}

function countOf(loop: Loop, tree: Program): ScriptCount | undefined {
  const all = flattened([loop.body, "update" in loop ? loop.update : undefined]);
  const exit =
    !loop.test || (loop.test.type === "BooleanLiteral" && loop.test.value) ? all.find(isOnlyBreak) : undefined;
  const steps = all.filter((node) => node !== exit);
  const test = exit?.test ?? loop.test;
  const isNegated = test?.type === "UnaryExpression" && test.operator === "!";
  for (const { side, comparison, limit } of comparisonsIn(isNegated ? test.argument : test)) {
    const counter = nameOf(side.type === "UpdateExpression" ? side.argument : side) ?? "";
    const stepping = [side, ...steps].find((node) => stepOf(node, counter, tree));
    const step = stepping ? stepOf(stepping, counter, tree) : 0;
    if (!test || !step || !headsForEnd(comparison, !exit !== isNegated, step)) continue;
    const limitReads = limit ? readsOf(limit) : [];
    // A `continue` skips nothing in a `for` whose step is its own.
    const others = steps.filter(
      (node) =>
        node !== stepping &&
        !(
          node.type === "ContinueStatement" &&
          !node.label &&
          "update" in loop &&
          loop.update === stepping &&
          node === all.at(-2)
        ),
    );
    const body = actionsOf(others, tree);
    const count = limitReads && body && { counter, step, limit, limitReads, body, test };
    if (count && isSteady(count)) return count;
  }
  return undefined;
}

function isOnlyBreak(node: Node): node is IfStatement {
  const [first, second] = node.type === "IfStatement" && !node.alternate ? flattened([node.consequent]) : [];
  return first?.type === "BreakStatement" && !first.label && !second;
}

function assignmentsIn(nodes: readonly Node[]): Action[] {
  const actions: Action[] = [];
  for (const root of nodes) {
    walk(root, (node) => {
      const target = targetOf(node);
      if (target) actions.push({ target, reads: [] });
    });
  }
  return actions;
}

function comparisonsIn(test: Node | null | undefined): { side: Node; comparison: string; limit?: Node }[] {
  if (test?.type !== "BinaryExpression") return test ? [{ side: test, comparison: "!=" }] : [];
  const { left, right, operator } = test;
  return [
    { side: left, comparison: operator, limit: right },
    { side: right, comparison: MIRRORED[operator] ?? operator, limit: left },
  ];
}

/** How far `i++`, `i -= 2` or `i = i + 1` moves a counter, or 0. */
function stepOf(node: Node, counter: string, tree: Program): number {
  if (targetOf(node) !== counter) return 0;
  if (node.type === "UpdateExpression") return node.operator === "++" ? 1 : -1;
  if (node.type !== "AssignmentExpression") return 0;
  const { operator, left, right } = node.operator === "=" && node.right.type === "BinaryExpression" ? node.right : node;
  const size = nameOf(left) === counter && /^[+-]=?$/.test(operator) ? numberOf(right, tree) : 0;
  return operator.startsWith("+") ? size : -size;
}

/** The value of a number, or of a name that is given one and never another. Otherwise 0. */
function numberOf(node: Node, tree: Program): number {
  if (node.type !== "Identifier") return node.type === "NumericLiteral" ? node.value : 0;
  const [declared, namesake] = declarationsOf(node.name, tree);
  const isSetOnce =
    !namesake && assignmentsIn([tree]).filter((one) => "target" in one && one.target === node.name).length === 1;
  const value = isSetOnce && declared?.type === "VariableDeclarator" ? declared.init : undefined;
  return value?.type === "NumericLiteral" ? value.value : 0;
}

function targetOf(node: Node): string | undefined {
  if (node.type === "UpdateExpression") return nameOf(node.argument);
  if (node.type === "VariableDeclarator") return nameOf(node.id);
  return node.type === "AssignmentExpression" ? nameOf(node.left) : undefined;
}

function flattened(nodes: readonly (Node | null | undefined)[]): Node[] {
  return nodes.flatMap((node) => {
    if (!node || node.type === "EmptyStatement") return [];
    if (node.type === "BlockStatement") return flattened(node.body);
    if (node.type === "SequenceExpression") return flattened(node.expressions);
    if (node.type === "VariableDeclaration") return node.declarations;
    return node.type === "ExpressionStatement" ? flattened([node.expression]) : [node];
  });
}

/** Nothing if any of the nodes does more than set plain variables. */
function actionsOf(nodes: readonly (Node | null | undefined)[], tree: Program): Action[] | undefined {
  const actions: Action[] = [];
  for (const node of flattened(nodes)) {
    const found = actionsOfOne(node, tree);
    if (!found) return undefined;
    actions.push(...found);
  }
  return actions;
}

function actionsOfOne(node: Node, tree: Program): Action[] | undefined {
  if (isLoop(node)) {
    const start = actionsOf(["init" in node ? node.init : undefined], tree);
    const count = countOf(node, tree);
    return start && count && [...start, asAction(count)];
  }
  if (node.type === "IfStatement") {
    const reads = readsOf(node.test);
    const body = reads && actionsOf([node.consequent, node.alternate], tree);
    return reads && body && [{ reads, body }];
  }
  const target = targetOf(node);
  if (!target) return readsOf(node) || callsIdleFunction(node, tree) ? [] : undefined;
  const value = "right" in node ? node.right : "init" in node ? node.init : undefined;
  const reads = value ? readsOf(value) : [];
  const isFresh = "operator" in node ? node.operator === "=" : value;
  // A variable declared in the loop may hide another of the same name, which is then not set afresh.
  return reads && [{ target, reads: isFresh && node.type !== "VariableDeclarator" ? reads : [target, ...reads] }];
}

/** The names in an expression. Nothing if working it out may have an effect. */
function readsOf(expression: Node): string[] | undefined {
  const names: string[] = [];
  let isPure = true;
  walk(expression, (node) => {
    const isMath = node.type === "CallExpression" && "object" in node.callee && nameOf(node.callee.object) === "Math";
    isPure &&= isMath || (WITHOUT_EFFECTS.test(node.type) && !("operator" in node && node.operator === "delete"));
    if (node.type === "Identifier") names.push(node.name === "random" ? CHANCE : node.name);
    return isPure;
  });
  return isPure ? names : undefined;
}

const idleFunctions = new WeakMap<Node, boolean>();

function callsIdleFunction(call: Node, tree: Program): boolean {
  if (call.type !== "CallExpression" || !call.arguments.every(readsOf)) return false;
  const [declared, namesake] = declarationsOf(nameOf(call.callee) ?? "", tree);
  const callee = declared?.type === "VariableDeclarator" ? declared.init : declared;
  if (!callee || namesake || !isFunction(callee) || !("body" in callee)) return false;
  if (!idleFunctions.has(callee)) {
    // Set first, so that a function which calls itself is not idle.
    idleFunctions.set(callee, false);
    const actions = actionsOf([callee.body as Node], tree);
    idleFunctions.set(callee, Boolean(actions && targetsOf(actions).every((name) => declarationsOf(name, callee)[0])));
  }
  return idleFunctions.get(callee) === true;
}

function declarationsOf(name: string, scope: Node): Node[] {
  const found: Node[] = [];
  walk(scope, (node) => {
    if (/^(VariableDeclarator|FunctionDeclaration)$/.test(node.type) && "id" in node && nameOf(node.id) === name)
      found.push(node);
    if ("params" in node) found.push(...(node.params as Node[]).filter((parameter) => nameOf(parameter) === name));
  });
  return found;
}

/** Whether the value that a loop leaves in a variable may be read, other than to work out that same variable. */
function isUsed(variable: string, loop: Loop, tree: Program): boolean {
  const holdsLoop = ({ start, end }: Node): boolean =>
    (start ?? 0) <= (loop.start ?? 0) && (end ?? 0) >= (loop.end ?? 0);
  let scope: Node | undefined;
  walk(tree, (node) => {
    if (!holdsLoop(node) && node !== tree) return false;
    if (declares(node, variable)) scope = node;
    return true;
  });
  let used = scope === undefined && declarationsOf(variable, loop).length === 0;
  walk(scope ?? tree, (node, parent) => {
    if (node === loop || (!holdsLoop(node) && node !== scope && declares(node, variable))) return false;
    if (parent && "params" in parent && node.type === "Identifier" && (parent.params as Node[]).includes(node))
      return false;
    const isStatement = /^(ExpressionStatement|VariableDeclaration)$/.test(parent?.type ?? "");
    if (isStatement && targetOf(node) === variable && actionsOfOne(node, tree)) return false;
    if (node.type === "ReturnStatement" && nameOf(node.argument) === variable && isResultIgnored(node, tree))
      return false;
    if (node.type === "UnaryExpression" && node.operator === "void" && readsOf(node)) return false;
    used ||= node.type === "Identifier" && node.name === variable;
    return !used;
  });
  return used;
}

/** Whether a `return` is in a function of this file alone, which is only ever called as a statement. */
function isResultIgnored(statement: Node, tree: Program): boolean {
  const owner = tree.body.find(
    (node) => node.type === "FunctionDeclaration" && node.body.body.includes(statement as never),
  );
  const name = owner && "id" in owner ? nameOf(owner.id) : undefined;
  let mentions = 0;
  walk(tree, (node) => {
    if (node.type === "Identifier" && node.name === name) mentions++;
    if (node.type === "ExpressionStatement" && "callee" in node.expression && nameOf(node.expression.callee) === name)
      mentions--;
  });
  // Its declaration is the one that is left.
  return name !== undefined && mentions === 1;
}

/** Whether this very node is a scope with such a variable. One that is exported is no scope's own. */
function declares(node: Node, variable: string): boolean {
  if ("params" in node) return (node.params as Node[]).some((parameter) => nameOf(parameter) === variable);
  const isBlock = node.type === "Program" || node.type === "BlockStatement";
  const statements = isBlock ? node.body : node.type === "ForStatement" && node.init ? [node.init] : [];
  const declarations = statements.filter((statement) => statement.type === "VariableDeclaration");
  return flattened(declarations).some((declarator) => targetOf(declarator) === variable);
}
