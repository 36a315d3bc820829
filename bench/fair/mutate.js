// Mechanical mutants of one source file, each as { start, end, replacement }.
import { Instrumenter } from "@stryker-mutator/instrumenter";
import { routinesOf, statementsOf } from "../../dist/src/languages/pascal/syntax.js";
import { PascalUnit } from "../../dist/src/languages/pascal/unit.js";
import { parseSource, walk } from "../../dist/src/languages/typescript/syntax.js";

const QUIET = new Proxy({}, { get: () => () => false });
const DELETABLE = /^(Expression|Return|Break|Continue|If)Statement$/;

const PASCAL_SWAPS = {
  "+": ["-"],
  "-": ["+"],
  "*": ["+"],
  "=": ["<>"],
  "<>": ["="],
  "<": ["<=", ">="],
  "<=": ["<", ">"],
  ">": [">=", "<="],
  ">=": [">", "<"],
  and: ["Or"],
  or: ["And"],
  not: [""],
  true: ["False"],
  false: ["True"],
  to: ["DownTo"],
  downto: ["To"],
  inc: ["Dec"],
  dec: ["Inc"],
};
const CONDITION_ENDS = { if: "then", while: "do" };

const neighbours = (number) => [number + 1, number - 1].map((value) => (value < 0 ? `(${value})` : String(value)));

/** Stryker's mutants, and the two kinds that it lacks: numbers and single statements. */
export async function mutateTypeScript(path, source) {
  const options = { plugins: null, excludedMutations: [], ignorers: [] };
  const { mutants } = await new Instrumenter(QUIET).instrument(
    [{ name: path, content: source, mutate: true }],
    options,
  );
  const lines = source.split("\n");
  const offset = ({ line, column }) => lines.slice(0, line).reduce((total, text) => total + text.length + 1, column);
  const found = mutants.map(({ location, replacement, mutatorName }) => ({
    start: offset(location.start),
    end: offset(location.end),
    // Stryker swaps nodes of a tree. As text, an operator of lower precedence needs its parentheses.
    replacement: mutatorName === "LogicalOperator" ? `(${replacement})` : replacement,
  }));
  walk(parseSource(source), ({ type, start, end, value }) => {
    if (type === "NumericLiteral") found.push(...neighbours(value).map((replacement) => ({ start, end, replacement })));
    if (DELETABLE.test(type)) found.push({ start, end, replacement: ";" });
  });
  return found;
}

/** No mutator exists for Pascal, so this one uses the grader's own parser. */
export function mutatePascal(path, source) {
  const { tokens, syntax } = new PascalUnit(path, source, source);
  const blocks = [syntax, ...routinesOf(syntax)];
  const within = ({ first, last }) => tokens.slice(first, last + 1);
  const change = (first, last, replacement) => ({ start: first.start, end: last.end, replacement });
  const code = blocks.flatMap(({ body }) => body.flatMap(within));
  const constants = blocks.flatMap(({ declarations }) =>
    declarations.filter(({ as }) => as === "const" || as === "type").flatMap(within),
  );

  const operators = code.flatMap((token) =>
    (Object.hasOwn(PASCAL_SWAPS, token.lower) ? PASCAL_SWAPS[token.lower] : []).map((other) =>
      change(token, token, other),
    ),
  );
  const literals = [...constants, ...code].flatMap((token) => {
    if (token.kind === "number") return neighbours(Number(token.text)).map((other) => change(token, token, other));
    return token.kind === "string" ? [change(token, token, "'?'")] : [];
  });
  const statements = statementsOf(blocks.flatMap(({ body }) => body)).flatMap((statement) => {
    const words = within(statement);
    if (statement.kind === "empty" || statement.kind === "compound") return [];
    const deleted = change(words[0], words.at(-1), "Begin End");
    const from = statement.kind === "repeat" ? words.findLastIndex(({ lower }) => lower === "until") + 1 : 1;
    const to =
      statement.kind === "repeat"
        ? words.length
        : words.findIndex(({ lower }) => lower === CONDITION_ENDS[statement.kind]);
    return [deleted, ...(to > from ? ["True", "False"].map((truth) => change(words[from], words[to - 1], truth)) : [])];
  });
  const varParameters = syntax.declarations
    .flatMap((header) => (header.as === "routine" && syntax.kind === "program" ? within(header) : []))
    .filter(({ lower }) => lower === "var");
  return [...operators, ...literals, ...statements, ...varParameters.map((token) => change(token, token, ""))];
}
