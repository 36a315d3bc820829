import type { Language, Unit } from "../runtime.ts";
import { type Edit, lineFinder, type Mutator } from "./edit.ts";
import { expressionEdits } from "./expression-edits.ts";
import { allBodies } from "./outline.ts";
import { statementEdits } from "./statement-edits.ts";

/** Loaded only when it is needed, so that a correct program does not pay for it. */
export async function mutatorFor(language: Language): Promise<Mutator> {
  if (language === "pascal") return (await import("../pascal/mutator.ts")).PASCAL_MUTATOR;
  return (await import("../typescript/mutator.ts")).TYPESCRIPT_MUTATOR;
}

/** Every small edit to one file, each once. A file that cannot be parsed has none. */
export function findEdits(unit: Unit, mutator: Mutator): Edit[] {
  const { dialect } = mutator;
  const source = mutator.sourceOf(unit);
  const { bodies, proposals: own } = mutator.outline(unit);
  const inExpressions = allBodies(bodies).flatMap(({ statements, scope }) =>
    statements.flatMap((statement) =>
      statement.heads.flatMap((head) => expressionEdits(head, { statement, scope, source, dialect })),
    ),
  );
  const lineAt = lineFinder(source);
  const edits = new Map<string, Edit>();
  for (const proposal of [...own, ...inExpressions, ...statementEdits(bodies, source, dialect)]) {
    const { changes, at, runsAt, odds, proves } = proposal;
    if (changes.every(({ start, end, text }) => source.slice(start, end) === text)) continue;
    const key = changes.map(({ start, end, text }) => `${start} ${end} ${text}`).join("\0");
    const known = edits.get(key);
    if (known && (known.proves || (!proves && known.odds >= odds))) continue;
    const runsOnLine = runsAt === undefined ? undefined : lineAt(runsAt);
    edits.set(key, { ...proposal, odds: Math.max(odds, known?.odds ?? 0), unit, source, line: lineAt(at), runsOnLine });
  }
  return [...edits.values()];
}
