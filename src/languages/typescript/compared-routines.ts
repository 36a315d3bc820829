import type { Node } from "@babel/types";
import type { Routine, Statement } from "../compared-statement.ts";
import { isFunction, lineOf, parseSource, walk } from "./syntax.ts";

const NOT_CODE = /^(Import|ExportAll|ExportSpecifier|Empty|TS(?!As|NonNull|Satisfies))/;
const NO_WORD = /^(Block|Expression)Statement$|^(Export|Class|Variable|TS|Program|TemplateElement|Parenthesized)/;
const STATEMENT = /(Statement|Declaration|^SwitchCase|^ClassProperty|^Program)$/;
const OUTPUT = /^(Escribir|console|process\.stdout)\b/;

interface Open extends Statement {
  readonly words: string[];
  endLine: number;
}

export function typescriptRoutines(source: string): Routine[] {
  const tree = parseSource(source);
  const routines: { name: string; statements: Open[] }[] = [{ name: "", statements: [] }];
  const places = new Map<Node | undefined, { routine: Open[]; statement?: Open }>([
    [undefined, { routine: routines[0]?.statements ?? [] }],
  ]);
  const visit = (node: Node, parent: Node | undefined): boolean => {
    const above = places.get(parent) as { routine: Open[]; statement?: Open };
    const line = lineOf(node);
    if (NOT_CODE.test(node.type) || isConstant(node, parent)) return false;
    if (isFunction(node) && (node as { body: Node }).body.type === "BlockStatement") {
      const routine = { name: nameOf(node) || nameOf(parent), statements: [] };
      routines.push(routine);
      places.set(node, { routine: routine.statements });
    } else if (isStatement(node, parent)) {
      const isOutput =
        node.type === "ExpressionStatement" && OUTPUT.test(source.slice(node.start ?? 0, (node.start ?? 0) + 20));
      const statement = {
        words: NO_WORD.test(node.type) ? [] : [node.type],
        line,
        endLine: line,
        target: targetOf(node),
        isOutput,
      };
      above.routine.push(statement);
      places.set(node, { routine: above.routine, statement });
    } else {
      places.set(node, above);
      if (above.statement && !NO_WORD.test(node.type)) {
        above.statement.words.push(wordOf(node, parent));
        above.statement.endLine = Math.max(above.statement.endLine, line);
      }
    }
    return true;
  };
  if (tree) walk(tree, visit);
  return routines.map(({ name, statements }) => ({
    name,
    statements: statements.filter(({ words }) => words.length > 0),
  }));
}

/** The declaration in the head of a loop is part of that head. */
function isStatement({ type }: Node, parent: Node | undefined): boolean {
  return STATEMENT.test(type) && !(type === "VariableDeclaration" && parent?.type.startsWith("For"));
}

function wordOf(node: Node, parent: Node | undefined): string {
  // A field and a variable of one name are renamed apart.
  const isField =
    parent &&
    "computed" in parent &&
    !parent.computed &&
    ("property" in parent ? parent.property : parent.key) === node;
  if (node.type === "Identifier") return `$${isField ? "." : ""}${node.name}`;
  if (node.type === "NumericLiteral" || node.type === "BooleanLiteral") return String(node.value);
  if (node.type === "TemplateLiteral") return "StringLiteral";
  return "operator" in node ? node.operator.replace(/^([!=]=)=$/, "$1") : node.type;
}

function nameOf(node: Node | undefined): string {
  const id = node && ("id" in node ? node.id : "key" in node ? node.key : undefined);
  return id?.type === "Identifier" ? id.name.toLowerCase() : "";
}

/** As in Pascal, the declarations at the top of a file are in any order and say little. */
function isConstant(node: Node, parent: Node | undefined): boolean {
  const isAtTop = parent?.type === "Program" || parent?.type === "ExportNamedDeclaration";
  return (
    isAtTop &&
    node.type === "VariableDeclaration" &&
    node.declarations.every(({ init }) => !init || /Literal$/.test(init.type))
  );
}

function targetOf(node: Node): string | undefined {
  const inner = node.type === "ExpressionStatement" ? node.expression : undefined;
  const target =
    node.type === "VariableDeclaration" && node.declarations.length === 1
      ? node.declarations[0]?.id
      : inner?.type === "AssignmentExpression"
        ? inner.left
        : inner?.type === "UpdateExpression"
          ? inner.argument
          : undefined;
  return target?.type === "Identifier" ? `$${target.name}` : undefined;
}
