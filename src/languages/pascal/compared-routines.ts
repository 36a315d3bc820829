import type { Routine, Statement } from "../compared-statement.ts";
import { isCode, type Token, tokenize } from "./tokens.ts";

const ENDS_STATEMENT = new Set("; begin end then do else of repeat try finally except".split(" "));
const OPENS_BLOCK = new Set(["begin", "case", "try", "asm"]);
const FIXED = new Set(
  `if while for to downto until case with goto and or not xor div mod in nil true false exit halt break continue
  read readln readkey keypressed random randomize inc dec new dispose length copy pos upcase ord chr val eof eoln
  assign reset close ioresult`.split(/\s+/),
);
const OUTPUT = /^(write|writeln|gotoxy|clrscr|clreol|textcolor|textbackground|delay|sound|nosound|window)$/;

/** Reads tokens and not a tree, so that a program that does not compile can still be compared. */
export function pascalRoutines(source: string): Routine[] {
  const routines: { name: string; statements: Statement[] }[] = [];
  const tokens = tokenize(source).filter(isCode);
  let [name, depth] = ["", 0];
  let pending: Token[] = [];
  for (const [at, token] of tokens.entries()) {
    const { lower } = token;
    if (depth === 0) {
      if (lower === "procedure" || lower === "function") name = tokens[at + 1]?.lower ?? "";
      if (lower !== "begin") continue;
      routines.push({ name, statements: [] });
      name = "";
    }
    if (ENDS_STATEMENT.has(lower) || lower === "until") {
      if (pending.length > 0) routines.at(-1)?.statements.push(statementOf(pending));
      pending = [];
    }
    if (!ENDS_STATEMENT.has(lower)) pending.push(token);
    depth += OPENS_BLOCK.has(lower) ? 1 : lower === "end" ? -1 : 0;
  }
  return routines;
}

function statementOf(tokens: readonly Token[]): Statement {
  const [first, second] = tokens as [Token, Token?];
  const words = tokens
    .filter(({ lower }) => lower !== "(" && lower !== ")")
    .map(({ kind, lower }) =>
      kind === "string" ? "text" : kind === "word" && !FIXED.has(lower) ? `$${lower}` : lower,
    );
  return {
    words,
    line: first.line,
    endLine: (tokens.at(-1) as Token).line,
    target: second?.lower === ":=" ? words[0] : /^(inc|dec)$/.test(first.lower) ? words[1] : undefined,
    isOutput: OUTPUT.test(first.lower),
  };
}
