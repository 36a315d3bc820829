import type { Node, Program } from "@babel/types";
import type { Block, Bound, Facts, GlobalChange, Routine } from "../style-facts.ts";
import type { Module } from "./module.ts";
import { isFunction, lineOf, nameOf, walk } from "./syntax.ts";
import { transpile } from "./transpile.ts";

const COMMENT = /\/\/.*|\/\*[\s\S]*?\*\//g;
const FOR_TOOLS = /^\/[/*]+\s*(<reference|@ts-|eslint|biome-|prettier-)/;
const COMPARISON = /^([<>]=?|[!=]==?)$/;
const COLLECTION = /^(Array|Map|Set)$/;
const MUTATOR = /^(push|pop|shift|unshift|splice|fill|sort|reverse|set|add|delete|clear)$/;

/** Nothing if the file has a syntax error. */
export async function typeScriptFacts(module: Module): Promise<Facts | undefined> {
  const { tree, text } = module;
  if ("kind" in (await transpile(module))) return undefined;
  // A JSON file has no tree.
  if (!tree) return { hasHeader: true, gotoLines: [], globalChanges: [], routines: [], bounds: [], blocks: [] };
  return {
    hasHeader: hasHeader(text, tree),
    gotoLines: [],
    globalChanges: findGlobalChanges(tree),
    routines: measureRoutines(tree),
    bounds: collect(tree, boundsOf),
    blocks: collect(tree, blocksOf),
  };
}

function collect<Fact>(root: Node, read: (node: Node, parent: Node | undefined) => Fact[]): Fact[] {
  const found: Fact[][] = [];
  walk(root, (node, parent) => found.push(read(node, parent)));
  return found.flat();
}

function hasHeader(text: string, { body }: Program): boolean {
  const firstDeclaration = body.find((statement) => !("source" in statement && statement.source));
  const comments = text.slice(0, firstDeclaration?.start ?? undefined).match(COMMENT) ?? [];
  return !firstDeclaration || comments.some((comment) => /\p{L}/u.test(comment) && !FOR_TOOLS.test(comment));
}

/** A function without a name is a callback, and part of the routine that holds it. */
function routineName(node: Node, parent: Node | undefined): string | undefined {
  if (!isFunction(node)) return undefined;
  const label = (named: Node | undefined): string | undefined => {
    const key = named && ("key" in named ? named.key : "id" in named ? named.id : undefined);
    return nameOf(key?.type === "PrivateName" ? key.id : key);
  };
  return label(node) ?? (parent && !isFunction(parent) ? label(parent) : undefined);
}

/** Visits every node with the named function that it is in. */
function walkRoutines(
  root: Node,
  visit: (node: Node, routine: { name: string; node: Node } | undefined) => void,
): void {
  const owners = new Map<Node | undefined, { name: string; node: Node } | undefined>();
  walk(root, (node, parent) => {
    const name = routineName(node, parent);
    owners.set(node, name === undefined ? owners.get(parent) : { name, node });
    visit(node, owners.get(node));
  });
}

function measureRoutines(tree: Program): Routine[] {
  const routines = new Map<Node | undefined, Routine>();
  walkRoutines(tree, (node, owner) => {
    const declares = node.type === "VariableDeclaration" && owner !== undefined;
    if (!declares && !/^(?!Block|Empty).*Statement$/.test(node.type)) return;
    const known = routines.get(owner?.node) ?? { name: owner?.name, line: lineOf(owner?.node ?? node), statements: 0 };
    routines.set(owner?.node, { ...known, statements: known.statements + 1 });
  });
  return [...routines.values()];
}

function findGlobalChanges(tree: Program): GlobalChange[] {
  const declarators = tree.body
    .map((statement) => (statement.type === "ExportNamedDeclaration" ? statement.declaration : statement))
    .flatMap((statement) => (statement?.type === "VariableDeclaration" ? statement.declarations : []));
  const globals = new Map(declarators.map(({ id, init }) => [nameOf(id), { id, isCollection: isCollection(init) }]));
  return tree.body.flatMap((statement) => {
    // A local of the same name anywhere in the declaration leaves room for doubt, so it hides the global.
    const bound = collect(statement, bindingsOf).filter((id) => globals.get(nameOf(id))?.id !== id);
    const locals = new Set(bound.map(nameOf));
    const changes: GlobalChange[] = [];
    walkRoutines(statement, (node, routine) => {
      const mutated = mutatedBy(node);
      const written = writtenBy(node).map(rootOf);
      for (const variable of globals.get(mutated)?.isCollection ? [mutated] : written) {
        if (!routine || !variable || !globals.has(variable) || locals.has(variable)) continue;
        changes.push({ line: lineOf(node), routine: routine.name, variable });
      }
    });
    return changes;
  });
}

function isCollection(value: Node | null | undefined): boolean {
  if (value?.type !== "NewExpression" && value?.type !== "CallExpression") return value?.type === "ArrayExpression";
  const { callee } = value;
  return COLLECTION.test(rootOf(callee) ?? "") || (callee.type === "MemberExpression" && isCollection(callee.object));
}

function bindingsOf(node: Node): Node[] {
  if (node.type === "VariableDeclarator") return leavesOf(node.id);
  if (node.type === "CatchClause") return leavesOf(node.param);
  return isFunction(node) && "params" in node ? node.params.flatMap(leavesOf) : [];
}

/** What a pattern assigns to. */
function leavesOf(pattern: Node | null | undefined): Node[] {
  if (!pattern) return [];
  switch (pattern.type) {
    case "ArrayPattern":
      return pattern.elements.flatMap(leavesOf);
    case "ObjectPattern":
      return pattern.properties.flatMap((property) => leavesOf("value" in property ? property.value : property));
    case "AssignmentPattern":
      return leavesOf(pattern.left);
    case "RestElement":
      return leavesOf(pattern.argument);
    case "TSParameterProperty":
      return leavesOf(pattern.parameter);
    default:
      return [pattern];
  }
}

function writtenBy(node: Node): Node[] {
  if (node.type === "UpdateExpression") return [node.argument];
  return node.type === "AssignmentExpression" ? leavesOf(node.left) : [];
}

function mutatedBy(node: Node): string | undefined {
  if (node.type !== "CallExpression" || node.callee.type !== "MemberExpression") return undefined;
  return MUTATOR.test(nameOf(node.callee.property) ?? "") ? nameOf(node.callee.object) : undefined;
}

/** The variable that `a.b[c]` is a part of. */
function rootOf(target: Node): string | undefined {
  if (target.type === "MemberExpression") return rootOf(target.object);
  if (target.type === "TSNonNullExpression") return rootOf(target.expression);
  return target.type === "Identifier" ? target.name : undefined;
}

function boundsOf(node: Node): Bound[] {
  const numbers = (operands: readonly Node[]): Bound[] =>
    operands.flatMap((operand) =>
      operand.type === "NumericLiteral" && operand.extra?.raw === String(operand.value)
        ? [{ line: lineOf(operand), value: operand.value }]
        : [],
    );
  if (node.type === "BinaryExpression" && COMPARISON.test(node.operator)) return numbers([node.left, node.right]);
  if (node.type === "ObjectProperty" && nameOf(node.key) === "length") return numbers([node.value]);
  const isCall = node.type === "NewExpression" || node.type === "CallExpression";
  return isCall && nameOf(node.callee) === "Array" && node.arguments.length === 1 ? numbers(node.arguments) : [];
}

function blocksOf(node: Node, parent: Node | undefined): Block[] {
  const block = (statements: readonly Node[], opener?: Node): Block[] => {
    const starts = statements.filter(({ type }) => !/^(Empty|Labeled)Statement$/.test(type));
    return [{ openedAt: opener && lineOf(opener), starts: starts.flatMap(({ loc }) => loc?.start ?? []) }];
  };
  switch (node.type) {
    case "Program":
      return block(node.body);
    case "SwitchCase":
      return block(node.consequent);
    case "ClassBody":
      return block(node.body, parent);
    case "BlockStatement":
      return block(node.body, parent && /^(Program|Block|SwitchCase|Labeled)/.test(parent.type) ? undefined : parent);
    default:
      return [];
  }
}
