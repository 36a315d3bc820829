export interface Token {
  readonly kind: "word" | "number" | "string" | "symbol" | "comment" | "directive";
  readonly text: string;
  /** The text in lower case, since Pascal ignores case. */
  readonly lower: string;
  readonly start: number;
  readonly end: number;
  readonly line: number;
}

/** The UTF-8 byte order mark, read a byte to a character. */
export const BOM = "\xef\xbb\xbf";

const KINDS = ["comment", "word", "number", "string", "symbol"] as const;
const TOKEN = new RegExp(
  [
    /(\(\*[\s\S]*?(?:\*\)|$)|\{[^}]*\}?|\/\/[^\r\n]*)/,
    /([a-z_]\w*)/,
    /(\d+(?:\.\d+)?(?:e[+-]?\d+)?|\$[\da-f]+)/,
    /('[^'\r\n]*(?:''[^'\r\n]*)*'?|#\d+|#\$[\da-f]+)/,
    /(:=|\.\.|<>|<=|>=|[-+*/]=|[^\0- ])/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "gi",
);
const DEFINED = ["fpc", ...(process.platform === "win32" ? ["windows", "mswindows"] : ["unix", process.platform])];

/**
 * Every token and comment that the compiler would see. `source` holds one byte a character.
 * Turbo Pascal's comments do not nest and Free Pascal's do: a closing brace left over shows which was meant.
 */
export function tokenize(source: string): Token[] {
  const flat = scan(source, false);
  const end = flat.findIndex((token, at) => token.lower === "end" && flat[at + 1]?.text === ".");
  const nests = flat.slice(0, end < 0 ? undefined : end).some(({ text }) => text === "}");
  return withoutInactive(nests ? scan(source, true) : flat);
}

export function isCode({ kind }: Token): boolean {
  return kind !== "comment" && kind !== "directive";
}

/** A directive's name in lower case, and the rest of it. */
export function readDirective({ text }: Token): { name: string; argument: string } {
  const [, name = "", argument = ""] = /\$([a-z]*)(.*)/is.exec(text.replace(/(\}|\*\))$/, "")) ?? [];
  return { name: name.toLowerCase(), argument: argument.trim() };
}

function scan(source: string, nests: boolean): Token[] {
  const tokens: Token[] = [];
  let line = 1;
  let counted = 0;
  TOKEN.lastIndex = source.startsWith(BOM) ? BOM.length : 0;
  for (let match = TOKEN.exec(source); match; match = TOKEN.exec(source)) {
    const start = match.index;
    if (nests && source[start] === "{") TOKEN.lastIndex = endOfNestedComment(source, start);
    const text = source.slice(start, TOKEN.lastIndex);
    line += source.slice(counted, start).match(/\r\n?|\n/g)?.length ?? 0;
    counted = start;
    const kind = /^(\{|\(\*)\$/.test(text) ? "directive" : (KINDS[match.slice(1).findIndex(Boolean)] ?? "symbol");
    tokens.push({ kind, text, lower: text.toLowerCase(), start, end: start + text.length, line });
  }
  return tokens;
}

function endOfNestedComment(source: string, start: number): number {
  let depth = 0;
  for (let at = start; at < source.length; at++) {
    if (source[at] === "{") depth++;
    if (source[at] === "}" && --depth === 0) return at + 1;
  }
  return source.length;
}

/** Drops the branches of `{$IFDEF}` that are not compiled. A condition of any other kind is taken as true. */
function withoutInactive(tokens: readonly Token[]): Token[] {
  const defined = new Set(DEFINED);
  const conditions: boolean[] = [];
  let falseOnes = 0;
  const enter = (holds: boolean): void => {
    conditions.push(holds);
    if (!holds) falseOnes++;
  };
  const leave = (): boolean => {
    const held = conditions.pop() ?? true;
    if (!held) falseOnes--;
    return held;
  };
  return tokens.filter((token) => {
    if (token.kind !== "directive") return falseOnes === 0;
    const { name, argument } = readDirective(token);
    const symbol = argument.toLowerCase();
    if (name === "ifdef" || name === "ifndef") enter(defined.has(symbol) === (name === "ifdef"));
    else if (name === "if" || name === "ifopt") enter(true);
    else if (name === "else" || name === "elseif") enter(!leave());
    else if (name === "endif" || name === "ifend") leave();
    else if (name === "define" && falseOnes === 0) defined.add(symbol);
    else if (name === "undef" && falseOnes === 0) defined.delete(symbol);
    return falseOnes === 0;
  });
}
