import { once } from "../../common/once.ts";
import type { Change, EditKind, Proposal } from "../../runtime/edits/edit.ts";
import { type Body, type Dialect, lifted, type Span, type Statement } from "../../runtime/edits/outline.ts";
import { inserter, real, replace } from "./changes.ts";
import { flagTests } from "./expression-edits.ts";
import { offCentre, reasonsToLeave } from "./missing-guards.ts";
import { missingStatements, type Surroundings } from "./missing-statements.ts";
import { statementsIn, writeOf } from "./usage.ts";

/** The most statements that are moved together. */
const LONGEST_MOVE = 4;

/** Edits that remove, add or move whole statements of one routine. */
export function statementEdits(
  root: Body,
  around: Surroundings,
  hasRun: (statement: Span) => boolean,
  borrowed: readonly (readonly [text: string, odds: number])[],
): Proposal[] {
  const { source, dialect } = around;
  const proposals: Proposal[] = [];
  const code = (span: Span): string => lifted(source, span);
  const prints = (statement: Statement): boolean => dialect.prints.test(code(statement));
  const indentOf = ({ start }: Span): number =>
    /^[ \t]*/.exec(source.slice(source.lastIndexOf("\n", start) + 1, start))?.[0].length ?? 0;
  const insert = inserter(source, dialect);
  const missingIn = once(missingStatements(root, around));

  const propose = (kind: EditKind, at: number, runs: Span | undefined, odds: number, ...changes: Change[]): void => {
    proposals.push({ kind, at, runsAt: runs?.start, odds, changes });
  };
  const remove = (statement: Statement): Change => replace(statement, dialect.nothing);

  function move(kind: EditKind, moved: readonly Statement[], to: Body, before: Statement | undefined, odds: number) {
    const [first] = moved as [Statement];
    const text = moved.map((statement) => dialect.terminated(code(statement))).join("\n");
    const added = insert(to, before, text, first.start);
    const changes = [...moved.map(remove), added];
    const isBesideBody = kind === "missing-block" || kind === "stray-semicolon";
    const at = isBesideBody ? (to.statements[0]?.start ?? first.start) : first.start;
    proposals.push({
      kind,
      at,
      alsoAt: isBesideBody ? first.start : added.start,
      changes,
      odds: moved.every(prints) ? odds / 20 : odds,
    });
  }

  function editAround(body: Body, list: readonly Statement[], at: number): void {
    const statement = list[at] as Statement;
    const [previous, next] = [list[at - 1], list[at + 1]];
    const isList = body.end !== undefined;
    const isSmall = statement.bodies.length === 0;
    if (statement.kind !== "declaration") {
      const odds = prints(statement) ? 0.02 : /^dispose\b/i.test(code(statement)) ? 0.02 : isSmall ? 0.25 : 0.08;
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
          at === 0 && statement.kind === "simple" ? (isList ? 0.12 : 0.3) : 0.03,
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
    if (statement.kind === "choice" && !/\b(else|otherwise|default)\b/i.test(code(statement)))
      addBranch(statement, body, dialect.byDefault);
    if (statement.kind !== "if" && statement.kind !== "loop") return;

    const isLoop = statement.kind === "loop";
    if (isLoop) skipCentre(statement);
    if (isLoop) skipLastPass(statement);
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
          move("misplaced", [earlier], inner, inside[0], (isLoop ? 0.6 : 0.3) / (1 + far / 2));
      }
      // A statement may belong two levels in, as a pause does in a loop's last branch.
      const deeper = inside.at(-1)?.bodies.at(-1);
      if (next && deeper && isLast) move("misplaced", [next], deeper, undefined, 0.2);
      const innermost = inside[0]?.kind === "loop" && inside[0].bodies[0];
      if (previous && innermost) move("misplaced", [previous], innermost, real(innermost)[0], 0.2);
      for (const [place, held] of inner.end === undefined || !isList ? [] : inside.entries()) {
        if (held.bodies.length === 0 && place < LONGEST_MOVE)
          move("misplaced", [held], body, statement, (isLoop ? 0.6 : 0.1) / (1 + place));
        if (inside.length - place <= LONGEST_MOVE)
          move("misplaced", inside.slice(place), body, next, 0.5 / (inside.length - place));
      }
    }
    if (!isLoop) editElse(statement, body, list.slice(at + 1, at + 1 + LONGEST_MOVE));
  }

  function skipCentre(loop: Statement): void {
    const { inner, test = "" } = offCentre(loop, source, dialect) ?? {};
    const list = inner?.bodies.flatMap(real) ?? [];
    const [first] = list;
    if (!first) return;
    const changes = list.map((one) => replace(one, dialect.block(dialect.guard(test, code(one)))));
    // Another way is to take the cell off the count afterwards.
    proposals.push({
      kind: "missing-guard",
      at: first.start,
      alsoAt: loop.end + 2,
      runsAt: first.start,
      odds: 0.8,
      changes,
    });
  }

  /** The value that ends a loop is read inside it, and so falls into the last branch. */
  function skipLastPass({ heads, bodies }: Statement): void {
    const condition = heads.find(({ role }) => role === "condition")?.expression;
    const choice = bodies.flatMap(real).findLast(({ kind }) => kind === "if" || kind === "choice");
    const lastOf = (one: Statement): Statement[] => {
      const held = real(one.bodies.at(-1) as Body);
      return held.length === 1 && held[0]?.kind === "if" ? lastOf(held[0]) : held;
    };
    const last = choice && choice.bodies.length > 1 ? lastOf(choice) : [];
    const [first] = last;
    if (!condition || !first || last.some(({ slot }) => !slot)) return;
    for (const test of [code(condition), dialect.not(code(condition))]) {
      const changes = last.map((one) => replace(one, dialect.block(dialect.guard(test, code(one)))));
      propose("missing-guard", first.start, first, first.bodies.length === 0 && prints(first) ? 0.4 : 0.1, ...changes);
    }
  }

  /** A last branch that is missing most often undoes what the others do, raises a flag or leaves. */
  function addBranch(statement: Statement, { scope }: Body, join: Dialect["otherwise"]): void {
    const opposites = statement.bodies.flatMap(real).flatMap((one) => {
      const { value } = writeOf(one, source) ?? {};
      const literals = value?.kind === "truth" ? dialect.truths : value?.kind === "number" ? ["0", "1"] : [];
      const others = literals.filter((literal) => literal.toLowerCase() !== code(value as Span).toLowerCase());
      return others.map((other) => source.slice(one.start, value?.start) + other);
    });
    const flags = scope.variables.filter(({ type, isConstant }) => type === "boolean" && !isConstant).slice(0, 2);
    const raised = flags.flatMap(({ name }) => dialect.truths.map((truth) => dialect.assign(name, truth)));
    for (const text of new Set([...opposites, ...raised, ...scope.exits])) {
      const branch = dialect.block(dialect.terminated(text));
      const odds = opposites.includes(text) || statement.kind === "choice" ? 1.1 : 0.1;
      propose("missing-branch", statement.end, statement, odds, replace(statement, join(code(statement), branch)));
    }
  }

  function editElse(statement: Statement, body: Body, following: readonly Statement[]): void {
    const lastOf = (chain: Statement): Statement | undefined => {
      const [, otherwise] = chain.bodies;
      const nested = otherwise?.end === undefined && otherwise?.statements[0];
      return !otherwise ? chain : nested && nested.kind === "if" ? lastOf(nested) : undefined;
    };
    const last = lastOf(statement);
    if (last === statement) addBranch(statement, body, dialect.otherwise);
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

  function addStatements(body: Body, owner: Statement | undefined, loops: number): void {
    const list = real(body);
    const last = list.at(-1);
    const runs = last ?? owner;
    const after = (statement: Statement | undefined): number =>
      statement
        ? Math.min(source.indexOf("\n", statement.end) + 1 || Infinity, source.length)
        : (list[0]?.start ?? owner?.start ?? 0);
    if (!owner && last?.kind !== "jump")
      for (const exit of body.scope.exits.filter((one) => one.includes(" ")))
        propose("missing-return", after(last), runs, last?.bodies.length ? 1 : 4, insert(body, undefined, exit));
    if (owner && last?.kind !== "jump" && owner.kind !== "loop") {
      const leaves = (kind: EditKind, exit: string, odds: number): void =>
        propose(kind, after(last), runs, odds, insert(body, undefined, exit));
      const isCase = owner.kind === "choice" && dialect.loopExits[0] === "break";
      for (const [rank, exit] of dialect.loopExits.entries())
        if (loops > 0 || (isCase && rank === 0)) leaves("missing-break", exit, rank > 0 ? 0.1 : isCase ? 4 : 0.5);
      for (const exit of body.scope.exits) leaves("missing-return", exit, 0.45);
    }
    const missing = missingIn(body.scope);
    // A loop that changes nothing in its condition can never end.
    const tested = owner?.kind === "loop" ? owner.heads.filter(({ role }) => role === "condition") : [];
    const testedNames = tested.flatMap(
      ({ expression }) =>
        code(expression)
          .toLowerCase()
          .match(/[a-z_]\w*/g) ?? [],
    );
    const isStuck =
      owner?.heads.length === 1 &&
      statementsIn(body).every((one) => !testedNames.includes(writeOf(one, source)?.target ?? ""));
    const frees = (text: string): boolean => isStuck && testedNames.includes(text.toLowerCase().split(/\W/)[0] ?? "");
    for (let at = 0; at <= list.length; at++) {
      const previous = list[at - 1];
      if (
        previous &&
        (previous.kind === "jump" ||
          (previous.kind === "declaration" && list[at]?.kind === "declaration") ||
          (prints(previous) && at < list.length))
      )
        continue;
      // Several places often do as well, so the ends of a list and of its loops are tried long before the rest.
      const isAtEdge = at % list.length === 0 || previous?.kind === "loop" || list[at]?.kind === "loop";
      const odds = body.end === undefined ? 0.3 : at === list.length - 1 ? 1.2 : isAtEdge ? 0.9 : 0.4;
      for (const [text, own] of [...missing, ...borrowed])
        proposals.push({
          kind: /^if\b/i.test(text) ? "missing-case" : "missing-statement",
          isBorrowed: !missing.has(dialect.terminated(text)),
          at: after(previous),
          runsAt: (list[at] ?? runs)?.start,
          odds: own * odds * (frees(text) ? 6 : 1),
          adds: text,
          changes: [insert(body, list[at], text)],
        });
    }
  }

  function visit(body: Body, owner: Statement | undefined, loops: number): void {
    const list = real(body);
    if (list.length === 0 || list.some(hasRun)) addStatements(body, owner, loops);
    for (const [at, statement] of list.entries()) {
      editAround(body, list, at);
      for (const inner of statement.bodies) visit(inner, statement, loops + Number(statement.kind === "loop"));
    }
  }

  const opening = real(root)[0];
  for (const exit of opening ? root.scope.exits.slice(-1) : [])
    for (const test of reasonsToLeave(root.scope, dialect))
      propose("missing-guard", opening?.start ?? 0, opening, 0.12, insert(root, opening, dialect.guard(test, exit)));
  visit(root, undefined, 0);
  return proposals;
}
