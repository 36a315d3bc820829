import type { TokenCursor } from "./cursor.ts";
import type { PascalStatement } from "./syntax.ts";

const ENDS = [";", "end", "else", "until", "finalization", ""];
// Turbo Pascal does not reserve these, so one ends a statement only where it cannot be a variable.
const SOFT_ENDS = ["except", "finally", "otherwise"];
const AFTER_A_VARIABLE = [":=", "[", ".", "^", "+=", "-="];

export function parseStatements(cursor: TokenCursor): PascalStatement[] {
  const statements = [parseStatement(cursor)];
  while (cursor.accept(";")) statements.push(parseStatement(cursor));
  return statements;
}

export function parseStatement(cursor: TokenCursor): PascalStatement {
  while (cursor.word(1) === ":" && !isAtEnd(cursor) && /^\w/.test(cursor.word())) cursor.at += 2;
  const first = cursor.at;
  const [kind, children] = cursor.nested(() => parseBody(cursor));
  return { kind, children, first, last: cursor.at - 1 };
}

function isAtEnd(cursor: TokenCursor): boolean {
  return (
    ENDS.includes(cursor.word()) || (SOFT_ENDS.includes(cursor.word()) && !AFTER_A_VARIABLE.includes(cursor.word(1)))
  );
}

function parseBody(cursor: TokenCursor): [PascalStatement["kind"], PascalStatement[]] {
  if (isAtEnd(cursor)) return ["empty", []];
  const word = cursor.word();
  const after = (keyword: string): PascalStatement => {
    cursor.skipTo([keyword, ";"]);
    cursor.expect(keyword);
    return parseStatement(cursor);
  };
  const closed = (children: PascalStatement[]): PascalStatement[] => {
    cursor.expect("end");
    return children;
  };
  const isKeyword = !AFTER_A_VARIABLE.includes(cursor.word(1));
  cursor.at++;
  switch (word) {
    case "begin":
      return ["compound", closed(parseStatements(cursor))];
    case "if":
      return ["if", [after("then"), ...(cursor.accept("else") ? [parseStatement(cursor)] : [])]];
    case "while":
    case "for":
    case "with":
      return [word, [after("do")]];
    case "repeat": {
      const children = parseStatements(cursor);
      cursor.expect("until");
      skipExpression(cursor);
      return ["repeat", children];
    }
    case "case":
      return ["case", closed(parseBranches(cursor))];
    case "asm":
      cursor.skipTo(["end"]);
      return ["asm", closed([])];
  }
  if (word === "try" && isKeyword) return ["try", closed(parseTry(cursor))];
  cursor.at--;
  skipExpression(cursor);
  return [word === "goto" ? "goto" : "simple", []];
}

function skipExpression(cursor: TokenCursor): void {
  cursor.skipTo([...ENDS, ...SOFT_ENDS]);
  while (!isAtEnd(cursor)) {
    cursor.at++;
    cursor.skipTo([...ENDS, ...SOFT_ENDS]);
  }
}

function parseBranches(cursor: TokenCursor): PascalStatement[] {
  const branches: PascalStatement[] = [];
  cursor.skipTo(["of"]);
  cursor.expect("of");
  while (!isAtEnd(cursor)) {
    cursor.skipTo([":", ";", "end"]);
    cursor.expect(":");
    branches.push(parseStatement(cursor));
    while (cursor.accept(";"));
  }
  return cursor.accept("else", "otherwise") ? [...branches, ...parseStatements(cursor)] : branches;
}

function parseTry(cursor: TokenCursor): PascalStatement[] {
  const statements = parseStatements(cursor);
  cursor.accept("except", "finally");
  while (cursor.accept("on")) {
    cursor.skipTo(["do"]);
    cursor.expect("do");
    statements.push(parseStatement(cursor));
    cursor.accept(";");
  }
  cursor.accept("else");
  return cursor.word() === "end" ? statements : [...statements, ...parseStatements(cursor)];
}
