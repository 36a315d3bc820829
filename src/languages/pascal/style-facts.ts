import type { Block, Bound, Facts, GlobalChange, Routine } from "../style-facts.ts";
import {
  type Routine as PascalRoutine,
  routinesOf,
  type Block as Scope,
  type Span,
  type Statement,
  statementsOf,
} from "./syntax.ts";
import type { Token } from "./tokens.ts";
import type { PascalUnit } from "./unit.ts";

const AFTER_THE_HEADER = /^(const|type|var|label|procedure|function|implementation|begin)$/;
const JOINS_WORDS = /^(and|or|xor|not|div|mod|shl|shr|in|is|as|at|raise|inherited|specialize)$/;
const ASSIGNS = /^[-+*/:]=$/;
const BOUNDS = /^([<>]=?|<>|=|\.\.|to|downto)$/;
const ARITHMETIC = /^([-+*/]|div|mod|shl|shr|and)$/;

/** Nothing if the file has a syntax error. */
export function pascalFacts(unit: PascalUnit): Facts | undefined {
  const { syntax, tokens, comments } = unit;
  const routines = routinesOf(syntax);
  const scopes = [syntax, ...routines];
  const statements = scopes.flatMap(({ body }) => statementsOf(body));
  if (!syntax.isComplete || statements.some((statement) => lacksSemicolon(unit, statement))) return undefined;

  const headerEnd = tokens.find(({ lower }) => AFTER_THE_HEADER.test(lower))?.start ?? Infinity;
  const globals = syntax.declarations
    .filter((declared) => declared.as === "var" && !tokensOf(unit, declared).some(isFileType))
    .flatMap(({ names }) => names.map(({ lower }) => lower));
  return {
    hasHeader: comments.some(({ start, text }) => start < headerEnd && /[a-z]/i.test(text)),
    gotoLines: statements.filter(({ kind }) => kind === "goto").map((statement) => lineOf(unit, statement)),
    globalChanges: findGlobalChanges(unit, syntax, new Set(globals)),
    routines: [
      ...syntax.body.map((main) => measure(undefined, lineOf(unit, main), [main])),
      ...routines.map(({ name, body }) => measure(name.text, name.line, body)),
    ],
    bounds: scopes.flatMap((scope) => findBounds(unit, scope)),
    blocks: [
      // A main program that starts at the margin is a style of its own.
      ...syntax.body.flatMap((main) => blocksOf(unit, main, undefined)),
      ...routines.flatMap(({ body, name }) => body.flatMap((statement) => blocksOf(unit, statement, name.line))),
    ],
  };
}

function tokensOf({ tokens }: PascalUnit, { first, last }: Span): Token[] {
  return tokens.slice(first, last + 1);
}

function lineOf({ tokens }: PascalUnit, { first }: Span): number {
  return tokens[first]?.line ?? 1;
}

function isFileType({ lower }: Token): boolean {
  return lower === "text" || lower === "textfile" || lower === "file";
}

/** The tree takes two statements with no semicolon between them for one, in which a name follows a value. */
function lacksSemicolon(unit: PascalUnit, statement: Statement): boolean {
  const isName = ({ kind, lower }: Token): boolean => kind === "word" && !JOINS_WORDS.test(lower);
  const endsValue = (token: Token | undefined): boolean => !!token && (isName(token) || /^[\d')\]]/.test(token.text));
  const tokens = statement.kind === "simple" ? tokensOf(unit, statement) : [];
  return tokens.some((token, at) => isName(token) && endsValue(tokens[at - 1]));
}

function measure(name: string | undefined, line: number, body: readonly Statement[]): Routine {
  const counted = statementsOf(body).filter(({ kind }) => kind !== "compound" && kind !== "empty");
  return { name, line, statements: counted.length };
}

function findGlobalChanges(unit: PascalUnit, scope: Scope, globals: ReadonlySet<string>): GlobalChange[] {
  // In a method, a name may be one of the object's fields.
  const isMethod = ({ first }: PascalRoutine): boolean => unit.tokens[first + 2]?.text === ".";
  return scope.routines
    .filter((routine) => !isMethod(routine))
    .flatMap((routine) => {
      // A header may leave out the parameters that an earlier one gave.
      const headers = scope.declarations.filter(({ names }) => names[0]?.lower === routine.name.lower);
      const locals = [
        ...headers.flatMap((header) => tokensOf(unit, header)),
        ...routine.declarations.flatMap(({ names }) => names),
      ];
      const visible = new Set(globals);
      for (const { lower } of locals) visible.delete(lower);
      const changes = routine.body
        .flatMap((statement) => writtenBy(unit, statement))
        .filter(({ lower }) => visible.has(lower))
        .map(({ line, text }) => ({ line, routine: routine.name.text, variable: text }));
      return [...changes, ...findGlobalChanges(unit, routine, visible)];
    });
}

/** The variables that a statement surely changes. A name inside `with` may be a field, and `p^` is not `p`. */
function writtenBy(unit: PascalUnit, statement: Statement): Token[] {
  const { kind, first, children } = statement;
  if (kind === "with") return [];
  if (kind !== "simple") {
    const counter = kind === "for" ? unit.tokens.slice(first + 1, first + 2) : [];
    return [...counter, ...children.flatMap((child) => writtenBy(unit, child))];
  }
  const tokens = tokensOf(unit, statement);
  const assignment = tokens.findIndex(({ text }) => ASSIGNS.test(text));
  if (tokens.slice(0, assignment < 0 ? undefined : assignment).some(({ text }) => text === "^")) return [];
  if (assignment > 0) return tokens.slice(0, 1);
  const called = tokens[0]?.lower ?? "";
  if (/^(inc|dec)$/.test(called)) return tokens.slice(2, 3);
  return /^read(ln)?$/.test(called) ? argumentStarts(tokens) : [];
}

function argumentStarts(call: readonly Token[]): Token[] {
  let depth = 0;
  return call.flatMap(({ text }, at) => {
    if (text === "(" || text === "[") depth++;
    if (text === ")" || text === "]") depth--;
    return depth === 1 && (text === "(" || text === ",") ? (call[at + 1] ?? []) : [];
  });
}

function findBounds(unit: PascalUnit, { declarations, body }: Scope): Bound[] {
  const beside = (tokens: readonly Token[], signs: RegExp): Bound[] =>
    tokens.flatMap(({ text, line }, at) => {
      const neighbours = [tokens[at - 1]?.lower ?? "", tokens[at + 1]?.lower ?? ""];
      const isBound = neighbours.some((word) => signs.test(word)) && !neighbours.some((word) => ARITHMETIC.test(word));
      return /^\d+$/.test(text) && isBound ? [{ line, value: Number(text) }] : [];
    });
  // `Columna = 1..8` gives the size a name.
  const unnamed = declarations
    .map((declaration) => tokensOf(unit, declaration))
    .filter((tokens) => tokens[1]?.text !== "=" || tokens[3]?.text !== "..");
  return [
    ...unnamed.flatMap((tokens) => beside(tokens, /^\.\.$/)),
    ...body.flatMap((statement) => beside(tokensOf(unit, statement), BOUNDS)),
  ];
}

/** `openedAt` is the line of the routine or statement whose body this is. */
function blocksOf(unit: PascalUnit, statement: Statement, openedAt: number | undefined): Block[] {
  const { kind, children } = statement;
  const line = lineOf(unit, statement);
  const block = (members: readonly Statement[], opener: number | undefined): Block => ({
    openedAt: opener,
    starts: members.flatMap((member) => startOf(unit, member)),
  });
  if (kind === "compound" || kind === "repeat") {
    const inner = children.flatMap((child) => blocksOf(unit, child, undefined));
    return [block(children, kind === "repeat" ? line : openedAt), ...inner];
  }
  // Ladders of `else if` and of `for` may stay level, so only a simple statement after `then` or `do` must go in.
  const hasPlainBody = kind !== "case" && kind !== "try" && children[0]?.kind === "simple";
  const inner = children.flatMap((child) => blocksOf(unit, child, kind === "try" ? undefined : line));
  return hasPlainBody ? [block(children.slice(0, 1), line), ...inner] : inner;
}

/** Where a statement starts, if nothing comes before it on its line. */
function startOf({ tokens, source }: PascalUnit, { kind, first }: Statement): Block["starts"] {
  const token = tokens[first];
  if (!token || kind === "empty") return [];
  const margin = /[\r\n]([ \t]*)$/.exec(source.slice(tokens[first - 1]?.end, token.start))?.[1];
  return margin === undefined ? [] : [{ line: token.line, column: margin.length }];
}
