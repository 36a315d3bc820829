import { TokenCursor } from "./cursor.ts";
import { parseStatement, parseStatements } from "./parse-statements.ts";
import type { Block, Declaration, Syntax, UsesClause } from "./syntax.ts";
import type { Token } from "./tokens.ts";

const SECTIONS: Readonly<Record<string, Declaration["as"]>> = {
  const: "const",
  resourcestring: "const",
  type: "type",
  var: "var",
};
const MAX_USED_UNITS = 250;
const ROUTINES = ["procedure", "function", "constructor", "destructor", "operator"];
const STRUCTURE = ["begin", "end", "asm", "label", "uses", "implementation", "initialization", "finalization", "class"];
const BODILESS = ["forward", "external"];
const MODIFIERS = [
  ...BODILESS,
  ..."far near inline overload assembler interrupt cdecl stdcall register pascal static".split(" "),
];

/** Never throws. Of a file that it cannot follow it gives as much as came before. */
export function parse(tokens: readonly Token[]): Syntax {
  const cursor = new TokenCursor(tokens);
  const kind = cursor.word() === "unit" ? "unit" : "program";
  const name = cursor.accept("unit", "program") ? cursor.token : undefined;
  if (name) {
    cursor.skipTo([";", "interface", "uses"]);
    cursor.accept(";");
  }
  const block: Block = { declarations: [], routines: [], body: [] };
  const uses: UsesClause[] = [];
  if (kind === "unit") cursor.accept("interface");
  const usesAt = cursor.at;
  uses.push(...parseUses(cursor));
  if (kind === "unit") {
    parseDeclarations(cursor, block, true);
    cursor.expect("implementation");
    uses.push(...parseUses(cursor));
  }
  parseDeclarations(cursor, block, false);
  if (cursor.word() === "begin") block.body.push(parseStatement(cursor));
  else {
    while (cursor.accept("initialization", "finalization"))
      for (const statement of parseStatements(cursor)) block.body.push(statement);
    cursor.expect("end");
  }
  return { ...block, kind, name, usesAt, uses, isComplete: !cursor.hasGivenUp && cursor.word() === "." };
}

function parseUses(cursor: TokenCursor): UsesClause[] {
  const first = cursor.at;
  if (!cursor.accept("uses")) return [];
  const names: Token[] = [];
  do {
    if (cursor.token?.kind === "word") names.push(cursor.token);
    cursor.at += cursor.word(1) === "in" ? 3 : 1;
  } while (cursor.accept(","));
  // Without its semicolon, or with more units than there can be, it is left as written for the compiler to complain of.
  return cursor.accept(";") && names.length <= MAX_USED_UNITS ? [{ first, last: cursor.at - 1, names }] : [];
}

function parseDeclarations(cursor: TokenCursor, block: Block, isPublic: boolean): void {
  for (;;) {
    if (cursor.word() === "class" && ROUTINES.includes(cursor.word(1))) cursor.at++;
    if (Object.hasOwn(SECTIONS, cursor.word())) parseSection(cursor, block, isPublic);
    else if (ROUTINES.includes(cursor.word())) cursor.nested(() => parseRoutine(cursor, block, isPublic));
    else if (cursor.accept("label")) {
      cursor.skipTo([";"]);
      cursor.accept(";");
    } else return;
  }
}

function parseSection(cursor: TokenCursor, block: Block, isPublic: boolean): void {
  const as = SECTIONS[cursor.word()] as Declaration["as"];
  cursor.at++;
  const isName = (): boolean =>
    cursor.token?.kind === "word" &&
    !Object.hasOwn(SECTIONS, cursor.word()) &&
    ([":", ",", "="].includes(cursor.word(1)) || ![...ROUTINES, ...STRUCTURE].includes(cursor.word()));
  while (isName()) {
    const first = cursor.at;
    const names = [cursor.token as Token];
    for (cursor.at++; cursor.accept(",") && cursor.token; cursor.at++) names.push(cursor.token);
    skipDefinition(cursor);
    if (cursor.at > first + 1) block.declarations.push({ as, names, isPublic, first, last: cursor.at - 1 });
    cursor.accept(";");
  }
}

/** Moves to the semicolon that ends a declaration, past those inside its records and objects. */
function skipDefinition(cursor: TokenCursor): void {
  const opens = ["record", "object", "class"];
  for (let depth = 0; !cursor.isAtEnd; cursor.at++) {
    cursor.skipTo([";", "end", "begin", "implementation", ...opens]);
    const word = cursor.word();
    if (word === "begin" || word === "implementation" || (depth === 0 && !opens.includes(word))) return;
    if (word === "end") depth--;
    else if (word === "record" || (opens.includes(word) && opensBody(cursor))) depth++;
  }
}

function opensBody(cursor: TokenCursor): boolean {
  const afterAncestor = cursor.word(1) === "(" && cursor.word(3) === ")" ? 4 : 1;
  return ["=", "packed"].includes(cursor.word(-1)) && ![";", "of"].includes(cursor.word(afterAncestor));
}

function parseRoutine(cursor: TokenCursor, block: Block, isPublic: boolean): void {
  const first = cursor.at;
  const isFunction = cursor.word() === "function";
  cursor.at += cursor.word(2) === "." ? 3 : 1;
  const name = cursor.token;
  cursor.skipTo([";", "begin"]);
  if (!name) return;
  const header: Declaration = { as: "routine", names: [name], isPublic, first, last: cursor.at - 1 };
  block.declarations.push(header);
  cursor.accept(";");
  let hasBody = !isPublic;
  while (MODIFIERS.includes(cursor.word())) {
    if (BODILESS.includes(cursor.word())) hasBody = false;
    cursor.skipTo([";"]);
    cursor.accept(";");
  }
  if (!hasBody) return;

  const inner: Block = { declarations: [], routines: [], body: [] };
  parseDeclarations(cursor, inner, false);
  if (cursor.word() !== "begin" && cursor.word() !== "asm") cursor.giveUp();
  inner.body.push(parseStatement(cursor));
  block.routines.push({ ...inner, name, header, isFunction, first, last: cursor.at - 1 });
  cursor.expect(";");
}
