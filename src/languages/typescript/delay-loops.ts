import type { Node, Program } from "@babel/types";
import { nameOf, type Wrapping, walk } from "./syntax.ts";

const WITHOUT_EFFECTS = /^(NumericLiteral|Identifier|MemberExpression|BinaryExpression|UnaryExpression)$/;

/**
 * `for (let i = 0; i < 1e9; i++);` only lets time pass, and would use up the steps of a correct program.
 * A loop that does nothing but count has its counter moved to just short of the end, which leaves the same values.
 */
export function skipDelayLoops(source: string, tree: Program): Wrapping[] {
  const wrappings: Wrapping[] = [];
  walk(tree, (node) => {
    if (node.type !== "ForStatement" && node.type !== "WhileStatement" && node.type !== "DoWhileStatement") return;
    const { test, body } = node;
    const [action, another] = [...actionsOf(body), ...("update" in node && node.update ? [node.update] : [])];
    if (!action || another || test?.type !== "BinaryExpression" || test.left.type !== "Identifier") return;
    const counter = test.left.name;
    const sign = signOfCount(action, counter);
    const limit = source.slice(test.right.start ?? 0, test.right.end ?? 0);
    const heads = sign === "+" ? /^<=?$/ : /^>=?$/;
    if (!sign || !heads.test(test.operator) || limit.includes("\n") || !isSteady(test.right, counter)) return;
    const left = `Math.floor(${sign}((${limit})-${counter}))`;
    const jump = `typeof ${counter}=="number"&&(${counter}${sign}=Math.max(0,${left}-1)||0)`;
    wrappings.push({ node: test, before: `(${jump},`, after: ")" });
  });
  return wrappings;
}

function actionsOf(statement: Node): Node[] {
  if (statement.type === "EmptyStatement") return [];
  if (statement.type === "BlockStatement") return statement.body.flatMap(actionsOf);
  return [statement.type === "ExpressionStatement" ? statement.expression : statement];
}

/** "+" for `i++` and `i += 1`, and "-" for their opposites. */
function signOfCount(action: Node, counter: string): string | undefined {
  if (action.type === "UpdateExpression" && nameOf(action.argument) === counter) return action.operator[0];
  if (action.type !== "AssignmentExpression" || nameOf(action.left) !== counter) return undefined;
  const isByOne = action.right.type === "NumericLiteral" && action.right.value === 1;
  return isByOne && /^[+-]=$/.test(action.operator) ? action.operator[0] : undefined;
}

function isSteady(limit: Node, counter: string): boolean {
  let steady = true;
  walk(limit, (node) => {
    steady &&= WITHOUT_EFFECTS.test(node.type) && nameOf(node) !== counter;
  });
  return steady;
}
