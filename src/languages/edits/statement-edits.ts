import type { Change, EditKind, Proposal } from "./edit.ts";
import { flagTests } from "./expression-edits.ts";
import { allBodies, type Body, type Dialect, type Span, type Statement } from "./outline.ts";

/** The most statements that are moved together. */
const LONGEST_MOVE = 4;
const MAX_BORROWED = 30;
const MAX_VARIABLES = 8;

/** Edits that remove, add or move whole statements. */
export function statementEdits(roots: readonly Body[], source: string, dialect: Dialect): Proposal[] {
  const proposals: Proposal[] = [];
  const code = ({ start, end }: Span): string => source.slice(start, end);
  const prints = (statement: Statement): boolean => dialect.prints.test(code(statement));
  const indentOf = ({ start }: Span): number =>
    /^[ \t]*/.exec(source.slice(source.lastIndexOf("\n", start) + 1, start))?.[0].length ?? 0;
  const real = ({ statements }: Body): Statement[] => statements.filter(({ kind }) => kind !== "empty");
  const everywhere = allBodies(roots);
  const variables = new Set(everywhere.flatMap(({ scope }) => scope.variables.map(({ name }) => name.toLowerCase())));
  const donors = everywhere.flatMap(real).filter((statement) => statement.kind === "simple" && !prints(statement));

  const propose = (kind: EditKind, at: number, runs: Span | undefined, odds: number, ...changes: Change[]): void => {
    proposals.push({ kind, at, runsAt: runs?.start, odds, changes });
  };
  const replace = ({ start, end, slot }: Statement, text: string): Change => ({ start, end, slot, text });
  const remove = (statement: Statement): Change => replace(statement, dialect.nothing);

  /** Puts `text` before a body's statement, or with none at the body's end. */
  function insert(body: Body, before: Statement | undefined, text: string, origin?: number): Change {
    const [only] = body.statements;
    const added = dialect.terminated(text);
    if (body.end === undefined && only) {
      const own = only.kind === "empty" ? "" : dialect.terminated(code(only));
      return replace(only, dialect.block(before ? `${added} ${own}` : `${own} ${added}`));
    }
    const last = real(body).at(-1);
    const start = before?.start ?? last?.end ?? body.end ?? 0;
    const joint = before || !last || code(last).endsWith(";") ? "" : ";";
    const slot = { start, end: start, form: "gap" } as const;
    return { start, end: start, slot, origin, text: before ? `${added} ` : `${joint} ${added}` };
  }

  function move(kind: EditKind, moved: readonly Statement[], to: Body, before: Statement | undefined, odds: number) {
    const [first] = moved as [Statement];
    const text = moved.map((statement) => dialect.terminated(code(statement))).join("\n");
    const added = insert(to, before, text, first.start);
    const changes = [...moved.map(remove), added];
    const isBesideBody = kind === "missing-block" || kind === "stray-semicolon";
    const at = isBesideBody ? (to.statements[0]?.start ?? first.start) : first.start;
    proposals.push({ kind, at, changes, odds: moved.every(prints) ? odds / 20 : odds });
  }

  function editAround(body: Body, list: readonly Statement[], at: number): void {
    const statement = list[at] as Statement;
    const [previous, next] = [list[at - 1], list[at + 1]];
    const isList = body.end !== undefined;
    const isSmall = statement.bodies.length === 0;
    if (statement.kind !== "declaration") {
      const odds = prints(statement) ? 0.02 : isSmall ? 0.4 : 0.1;
      proposals.push({
        kind: "extra-statement",
        at: statement.start,
        runsAt: statement.start,
        odds,
        proves: true,
        changes: [remove(statement)],
      });
      for (const test of prints(statement) ? [] : flagTests(body.scope, dialect)) {
        const guarded = dialect.guard(test, code(statement));
        propose(
          "missing-guard",
          statement.start,
          statement,
          at === 0 && statement.kind === "simple" ? 0.12 : 0.03,
          replace(statement, isList ? guarded : dialect.block(guarded)),
        );
      }
    }
    for (let far = 1; far <= LONGEST_MOVE && at + far < list.length && !prints(statement); far++) {
      const other = list[at + far] as Statement;
      if (prints(other)) continue;
      const isSwappable = statement.kind !== "declaration" || other.kind === "declaration";
      if (isSwappable && (isSmall || far === 1))
        move("statement-order", [statement], body, list[at + far + 1], 0.4 / far ** 2);
      if (far > 1 && other.bodies.length === 0) move("statement-order", [other], body, statement, 0.5 / far ** 2);
    }
    if (statement.kind !== "if" && statement.kind !== "loop") return;

    const isLoop = statement.kind === "loop";
    // The indentation tells how many of the next statements were meant to be inside.
    const indented = [...list.slice(at + 1), statement].findIndex((one) => indentOf(one) <= indentOf(statement));
    for (const inner of statement.bodies) {
      const inside = real(inner);
      const isLast = inner === statement.bodies.at(-1);
      const isStray = inner.end === undefined && inside.length === 0;
      for (let count = 1; count <= LONGEST_MOVE && isLast && at + count < list.length; count++) {
        const kind = isStray ? "stray-semicolon" : inner.end === undefined ? "missing-block" : "misplaced";
        move(
          kind,
          list.slice(at + 1, at + 1 + count),
          inner,
          undefined,
          count === indented ? 8 : (isStray ? 6 : 0.4) / count,
        );
      }
      for (const [far, earlier] of list
        .slice(Math.max(0, at - LONGEST_MOVE), at)
        .toReversed()
        .entries()) {
        if (earlier.bodies.length === 0)
          move("misplaced", [earlier], inner, inside[0], (isLoop ? 0.5 : 0.1) / (1 + far / 2));
      }
      // A statement may belong two levels in, as a pause does in a loop's last branch.
      const deeper = inside.at(-1)?.bodies.at(-1);
      if (next && deeper && isLast) move("misplaced", [next], deeper, undefined, 0.2);
      const innermost = inside[0]?.kind === "loop" && inside[0].bodies[0];
      if (previous && innermost) move("misplaced", [previous], innermost, real(innermost)[0], 0.2);
      for (const [place, held] of inner.end === undefined || !isList ? [] : inside.entries()) {
        if (held.bodies.length === 0 && place < LONGEST_MOVE)
          move("misplaced", [held], body, statement, (isLoop ? 0.5 : 0.1) / (1 + place));
        if (inside.length - place <= LONGEST_MOVE)
          move("misplaced", inside.slice(place), body, next, 0.4 / (inside.length - place));
      }
    }
    if (!isLoop) editElse(statement, list.slice(at + 1, at + 1 + LONGEST_MOVE));
  }

  function editElse(statement: Statement, following: readonly Statement[]): void {
    const lastOf = (chain: Statement): Statement | undefined => {
      const [, otherwise] = chain.bodies;
      const nested = otherwise?.end === undefined && otherwise?.statements[0];
      return !otherwise ? chain : nested && nested.kind === "if" ? lastOf(nested) : undefined;
    };
    const last = lastOf(statement);
    for (let count = 1; last && count <= following.length; count++) {
      const moved = following.slice(0, count);
      const alternative = dialect.block(moved.map((one) => dialect.terminated(code(one))).join("\n"));
      propose(
        "missing-else",
        moved[0]?.start ?? 0,
        statement,
        0.6 / count,
        replace(last, dialect.otherwise(code(last), alternative)),
        ...moved.map(remove),
      );
    }
    // An `else` goes with the nearest `if`, whatever the indentation says.
    const [then] = statement.bodies;
    const inner = then?.end === undefined && statement.bodies.length === 1 && then?.statements[0];
    const innerThen = inner && inner.kind === "if" && inner.bodies.length === 2 && inner.bodies[0];
    const keyword =
      innerThen && /\belse\b/i.exec(source.slice(innerThen.end ?? innerThen.statements[0]?.end, inner.end));
    if (!keyword) return;
    const end = (innerThen.end ?? innerThen.statements[0]?.end ?? 0) + keyword.index;
    const text = `${dialect.block(source.slice(inner.start, end))} `;
    propose("missing-block", inner.start, statement, 1.5, { start: inner.start, end, text, slot: statement.slot });
  }

  /** Statements that could be missing from a body, with their odds. */
  function missingIn({ scope }: Body): Map<string, number> {
    const visible = new Set(scope.variables.map(({ name }) => name.toLowerCase()));
    const isInScope = (text: string): boolean =>
      (text.toLowerCase().match(/(?<![.\w])[a-z_]\w*/g) ?? []).every(
        (word) => visible.has(word) || !variables.has(word),
      );
    const setsResult = (text: string): boolean =>
      /^\w+ *:=/.test(text) && !visible.has(text.split(/\W/)[0]?.toLowerCase() ?? "");
    const found = new Map<string, number>();
    for (const { name, type } of scope.variables.filter(({ isConstant }) => !isConstant).slice(0, MAX_VARIABLES)) {
      const values = type === "number" ? ["0", `${name} + 1`, `${name} - 1`] : type === "boolean" ? dialect.truths : [];
      for (const value of values) found.set(dialect.assign(name, value), 0.03);
      const alike = scope.variables.filter((other) => type && other.type === type && other.name !== name);
      for (const other of alike.slice(0, 2)) found.set(dialect.assign(name, other.name), 0.015);
    }
    for (const { text, isUnused } of scope.calls) found.set(text, isUnused ? 0.6 : 0.06);
    for (const text of donors
      .map(code)
      .filter((donor) => isInScope(donor) && !setsResult(donor))
      .slice(0, MAX_BORROWED)) {
      found.set(text, 0.03);
      const mirrored = text.replace(/\+(?=[ =]*1;?$)|\+\+(?=;?$)|^inc\b/i, (up) =>
        up.length === 3 ? "Dec" : "-".repeat(up.length),
      );
      if (!source.includes(mirrored)) found.set(mirrored, 0.12);
    }
    return found;
  }

  function addStatements(body: Body, owner: Statement | undefined, loops: number): void {
    const list = real(body);
    const last = list.at(-1);
    const runs = last ?? owner;
    const after = (statement: Statement | undefined): number =>
      statement
        ? Math.min(source.indexOf("\n", statement.end) + 1 || Infinity, source.length)
        : (list[0]?.start ?? owner?.start ?? 0);
    if (owner && last?.kind !== "jump" && owner.kind !== "loop") {
      const leaves = (kind: EditKind, exit: string, odds: number): void =>
        propose(kind, after(last), runs, odds, insert(body, undefined, exit));
      const isCase = owner.kind === "choice" && dialect.loopExits[0] === "break";
      for (const [rank, exit] of dialect.loopExits.entries())
        if (loops > 0 || (isCase && rank === 0)) leaves("missing-break", exit, rank > 0 ? 0.1 : isCase ? 4 : 0.5);
      for (const exit of body.scope.exits) leaves("missing-return", exit, 0.45);
    }
    const missing = missingIn(body);
    for (let at = 0; at <= list.length; at++) {
      const previous = list[at - 1];
      if (
        previous &&
        (previous.kind === "jump" ||
          (previous.kind === "declaration" && list[at]?.kind === "declaration") ||
          (prints(previous) && at < list.length))
      )
        continue;
      // Of several places that do as well, the one next to the last is near most of them.
      const odds = body.end === undefined ? 0.3 : at === list.length - 1 ? 1.2 : 1;
      for (const [text, own] of missing)
        propose("missing-statement", after(previous), list[at] ?? runs, own * odds, insert(body, list[at], text));
    }
  }

  function visit(body: Body, owner: Statement | undefined, loops: number): void {
    const list = real(body);
    addStatements(body, owner, loops);
    for (const [at, statement] of list.entries()) {
      editAround(body, list, at);
      for (const inner of statement.bodies) visit(inner, statement, loops + Number(statement.kind === "loop"));
    }
  }

  for (const root of roots) visit(root, undefined, 0);
  return proposals;
}
