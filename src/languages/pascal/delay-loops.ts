import {
  type Action,
  asAction,
  CHANCE,
  type Count,
  headsForEnd,
  isSteady,
  isWait,
  MIRRORED,
  targetsOf,
} from "../counted-waits.ts";
import type { Edits } from "./edits.ts";
import {
  allStatements,
  type Block,
  conditionOf,
  isLoop,
  type Routine,
  routinesOf,
  type Span,
  type Statement,
} from "./syntax.ts";
import type { PascalUnit } from "./unit.ts";

export const PURE_CALLS =
  /^(abs|arctan|chr|cos|exp|frac|hi|high|int|integer|length|ln|lo|longint|low|odd|ord|pred|random|round|sin|sqr|sqrt|succ|trunc|upcase|div|mod|and|or|xor|not|shl|shr|in)$/;
export const IMPURE_WORDS = /^(readkey|keypressed|ioresult|eof|eoln|seekeof|seekeoln|now|time|gettickcount(64)?|@)$/;
const DOES_NOTHING = /^(write(\( '' \)|\( \))?|nosound|(delay|sleep)\( 0 \))$/;
const NUMBER_TYPE = /^((small|short|long)int|integer|int64|(long|d|q)?word|byte|cardinal|real|single|double|extended)$/;
const COMPARISON = /^(\S+) (<=?|>=?|<>|=) (.+)$/;
const MAX_TOKENS = 300;

interface PascalCount extends Count {
  readonly limit: Span;
}

/** Shortens the loops of a file that are waits. */
export class DelayLoops {
  readonly #unit: PascalUnit;
  readonly #routines: readonly Routine[];
  /** Every routine that a bare name in this file may call. */
  readonly #callable: ReadonlySet<string>;
  readonly #idleRoutines = new Map<Routine, boolean>();

  constructor(unit: PascalUnit) {
    this.#unit = unit;
    this.#routines = routinesOf(unit.syntax);
    const files = [unit, ...unit.imports.flatMap(({ target }) => target ?? [])];
    const declarations = [...files.map(({ syntax }) => syntax), ...this.#routines].flatMap((b) => b.declarations);
    const routines = declarations.filter(({ as }) => as === "routine");
    this.#callable = new Set(routines.flatMap(({ names }) => names.map(({ lower }) => lower)));
  }

  /** Shortens the waits among these neighbouring statements that are made of a label and an `If` that goes back to it. */
  shortenJumps(statements: readonly Statement[], edits: Edits): void {
    for (const [at, jump] of statements.entries()) {
      const branch = jump.kind === "if" && jump.children.length === 1 ? flattened(jump.children) : [];
      const [goto, label] = branch.slice(-1).flatMap((last) => this.#words(last));
      if (goto !== "goto") continue;
      const start = statements.findIndex(
        ({ first }) => this.#words({ first: first - 2, last: first - 1 }).join("") === `${label}:`,
      );
      if (start < 0 || start > at) continue;
      const children = [...statements.slice(start, at), ...branch.slice(0, -1)];
      const condition = { first: jump.first + 1, last: (jump.children[0] as Statement).first - 2 };
      this.shorten(
        { kind: "while", first: (statements[start] as Statement).first, last: jump.last, children, condition },
        edits,
      );
    }
  }

  shorten(loop: Statement, edits: Edits): void {
    const count = this.#countOf(loop);
    if (!count || !isWait(count, (name) => this.#isUsed(name, loop))) return;
    const { counter, step } = count;
    const limit = this.#unit.textOf(count.limit);
    if (loop.kind === "for") {
      const start = { first: loop.first + 3, last: count.limit.first - 2 };
      edits.insertBefore(loop.first, `if (${this.#unit.textOf(start)}) ${step > 0 ? "<=" : ">="} (${limit}) then`);
      edits.replace(start, limit);
    } else {
      const skipped = `(${step}) * PgPassesToSkip(${counter}, ${limit}, ${step})`;
      const ifItRuns = loop.kind === "while" ? `if ${this.#unit.textOf(conditionOf(loop))} then` : "";
      edits.insertBefore(loop.first, `${ifItRuns} ${counter} := ${counter} + ${skipped};`);
    }
  }

  #countOf(loop: Statement): PascalCount | undefined {
    if (loop.last - loop.first > MAX_TOKENS) return undefined;
    const count = loop.kind === "for" ? this.#forCount(loop) : this.#conditionCount(loop);
    return count && isSteady(count) ? count : undefined;
  }

  #forCount({ first, children }: Statement): PascalCount | undefined {
    const last = (children[0]?.first ?? 0) - 2;
    const [, counter = "", assigns, ...bounds] = this.#words({ first, last });
    const to = bounds.findIndex((word) => word === "to" || word === "downto");
    const limitReads = this.#reads({ first: first + 3, last });
    const body = this.#actions(children);
    if (assigns !== ":=" || to < 0 || !limitReads || !body) return undefined;
    return { counter, step: bounds[to] === "to" ? 1 : -1, limit: { first: first + 4 + to, last }, limitReads, body };
  }

  #conditionCount(loop: Statement): PascalCount | undefined {
    const exit = this.#exitOf(loop);
    let { first, last } = exit.condition;
    const isNegated = this.#unit.tokens[first]?.lower === "not";
    if (isNegated) first++;
    const whole = this.#words({ first, last });
    if (whole.lastIndexOf("(") === 0 && whole.at(-1) === ")") [first, last] = [first + 1, last - 1];
    const words = this.#words({ first, last });
    if (words.filter((word) => /^(<=?|>=?|<>|=|and|or|xor|not|in)$/.test(word)).length !== 1) return undefined;
    const { statements } = exit;
    for (const isMirrored of [false, true]) {
      const [, counter = "", written = ""] = COMPARISON.exec((isMirrored ? words.toReversed() : words).join(" ")) ?? [];
      const stepping = statements.find((statement) => this.#stepOf(statement, counter));
      if (!stepping || !this.#isNumber(counter, loop)) continue;
      const step = this.#stepOf(stepping, counter);
      const comparison = isMirrored ? (MIRRORED[written] ?? written) : written;
      const ends = headsForEnd(comparison, exit.goesOnWhile !== isNegated, step);
      const limit = isMirrored ? { first, last: last - 2 } : { first: first + 2, last };
      const limitReads = this.#reads(limit);
      const body = this.#actions(statements.filter((statement) => statement !== stepping));
      if (ends && limitReads && body) return { counter, step, limit, limitReads, body };
    }
    return undefined;
  }

  /** The condition that ends a loop: its own, that of the flag which it tests, or that of its only `Break`. */
  #exitOf(loop: Statement): { condition: Span; goesOnWhile: boolean; statements: Statement[] } {
    const statements = flattened(loop.children);
    const own = { condition: conditionOf(loop), goesOnWhile: loop.kind === "while", statements };
    const [, not, flag] = /^(?:\( )?(not )?(\w+)(?: \))?$/.exec(this.#words(own.condition).join(" ")) ?? [];
    if (!flag) return own;
    const goesOnWhileFlag = own.goesOnWhile === !not;
    const ending = flag === String(goesOnWhileFlag) ? "break" : `${flag} := ${!goesOnWhileFlag}`;
    for (const statement of statements) {
      const { kind, first, last, children } = statement;
      const others = statements.filter((other) => other !== statement);
      if (others.some((other) => this.#words(other).includes(flag))) continue;
      if (this.#targetOf(statement) === flag)
        return { condition: { first: first + 2, last }, goesOnWhile: goesOnWhileFlag, statements: others };
      const [then, otherwise] = children;
      if (kind === "if" && then && !otherwise && this.#words(then).join(" ") === ending)
        return { condition: { first: first + 1, last: then.first - 2 }, goesOnWhile: false, statements: others };
    }
    return own;
  }

  /** The digits of a constant that is one plain number, or else the word as it is. */
  #spelled(word: string): string {
    const declared = [this.#unit.syntax, ...this.#routines].flatMap(({ declarations }) => declarations);
    const [only, second] = declared.filter(({ names }) => names.some(({ lower }) => lower === word));
    const [, equals, value = "", more] = only?.as === "const" && !second ? this.#words(only) : [];
    return equals === "=" && /^\d/.test(value) && !more ? value : word;
  }

  /** How far a statement moves a counter, or 0. */
  #stepOf(statement: Statement, counter: string): number {
    const code = this.#words(statement).map((word) => (word === counter ? "#" : this.#spelled(word)));
    const [, neighbour] = /^# := (succ|pred) \( # \)$/.exec(code.join(" ")) ?? [];
    if (neighbour) return neighbour === "succ" ? 1 : -1;
    const step = /^(?:# := # ([+-])|# ([+-])=|(inc|dec) \( #(?: ,)?)(?: ([\d.]+))?(?: \))?$/.exec(code.join(" "));
    if (!step) return /^# := [\d.]+ \+ #$/.test(code.join(" ")) ? Number(code[2]) : 0;
    return (/^(-|dec)$/.test(step[1] ?? step[2] ?? step[3] ?? "") ? -1 : 1) * Number(step[4] ?? 1) || 0;
  }

  /** Nothing if any of the statements does more than set plain variables. */
  #actions(statements: readonly Statement[]): Action[] | undefined {
    const actions = flattened(statements).map((statement) => this.#actionsOfOne(statement));
    return actions.every((found) => found !== undefined) ? actions.flat() : undefined;
  }

  #actionsOfOne(statement: Statement): Action[] | undefined {
    const { kind, first, last, children } = statement;
    if (isLoop(statement)) {
      const count = this.#countOf(statement);
      const start = count && kind === "for" ? [{ target: count.counter, reads: count.limitReads }] : [];
      return count && [...start, asAction(count)];
    }
    if (kind === "if") {
      const reads = this.#reads({ first: first + 1, last: (children[0]?.first ?? 0) - 2 });
      const body = this.#actions(children);
      return reads && body && [{ reads, body }];
    }
    if (kind !== "simple") return undefined;
    const [head = "", second = "", ...rest] = this.#words(statement);
    if (DOES_NOTHING.test([head + second, ...rest].join(" ")) && !this.#callable.has(head)) return [];
    const reads = this.#reads({ first: first + 2, last });
    const target = this.#targetOf(statement);
    if (!target) return reads && /^\(?$/.test(second) && this.#isIdleRoutine(head) ? [] : undefined;
    return reads && [{ target, reads: second === ":=" ? reads : [target, ...reads] }];
  }

  #targetOf(statement: Statement): string | undefined {
    const { kind, first } = statement;
    const [head = "", second = "", third, fourth = ""] = this.#words({ first, last: first + 3 });
    if (kind !== "simple") return undefined;
    if (/^[-+*/:]=$/.test(second)) return head;
    // An element of an array with bounds, which no other variable can share.
    if (second === "[" && !this.#words(statement).some((word) => word === "^" || word === "."))
      return this.#declarationOf(head, statement)?.type.slice(0, 2).join("") === "array[" ? head : undefined;
    return /^(inc|dec)$/.test(head) && /^[,)]$/.test(fourth) && !this.#callable.has(head) ? third : undefined;
  }

  /** The names in an expression. Nothing if working it out may have an effect. */
  #reads(span: Span): string[] | undefined {
    const words = this.#words(span);
    const mayAct = (word: string, at: number): boolean =>
      this.#callable.has(word) ||
      IMPURE_WORDS.test(word) ||
      (/^[a-z_]/.test(word) && words[at + 1] === "(" && !PURE_CALLS.test(word) && !/^(down)?to$/.test(word));
    return words.some(mayAct) ? undefined : words.map((word) => (word === "random" ? CHANCE : word));
  }

  #isIdleRoutine(name: string): boolean {
    const [routine, namesake] = this.#routines.filter((candidate) => candidate.name.lower === name);
    if (!routine || namesake) return false;
    if (!this.#idleRoutines.has(routine)) {
      // Set first, so that a routine which calls itself is not idle.
      this.#idleRoutines.set(routine, false);
      const actions = routine.last - routine.first > MAX_TOKENS ? undefined : this.#actions(routine.body);
      this.#idleRoutines.set(routine, Boolean(actions && targetsOf(actions).every((v) => this.#typeIn(routine, v))));
    }
    return this.#idleRoutines.get(routine) === true;
  }

  #isNumber(variable: string, loop: Statement): boolean {
    let type = this.#declarationOf(variable, loop)?.type ?? [];
    const alias = this.#unit.syntax.declarations.find(({ as, names }) => as === "type" && names[0]?.lower === type[0]);
    if (alias) type = this.#words(alias).slice(2);
    return NUMBER_TYPE.test(type[0] ?? "") || (/^\d/.test(type[0] ?? "") && type[1] === "..");
  }

  /** Whether the value that a loop leaves in a variable may be read, other than to work out that same variable. */
  #isUsed(variable: string, loop: Statement): boolean {
    const { tokens, syntax } = this.#unit;
    const owner = this.#declarationOf(variable, loop)?.owner;
    if (!owner) return true;
    const resets = ({ kind, first, last }: Statement): boolean =>
      kind === "for" && tokens[first + 1]?.lower === variable && (last < loop.first || first > loop.last);
    const setsIt = (statement: Statement): boolean =>
      this.#targetOf(statement) === variable && this.#reads({ ...statement, first: statement.first + 2 }) !== undefined;
    const harmless: Span[] = [
      loop,
      ...allStatements(syntax).filter((statement) => resets(statement) || setsIt(statement)),
      ...routinesOf(owner).filter((routine) => this.#typeIn(routine, variable)),
    ];
    const bodies = [owner, ...routinesOf(owner)].flatMap(({ body }) => body);
    return tokens.some(({ lower }, at) => lower === variable && holds(bodies, at) && !holds(harmless, at));
  }

  #declarationOf(variable: string, { first }: Span): { owner: Block; type: string[] } | undefined {
    for (const owner of [...this.#routines.filter((routine) => holds([routine], first)).reverse(), this.#unit.syntax]) {
      const type = this.#typeIn(owner, variable);
      if (type) return { owner, type };
      if ("header" in owner && this.#words(this.#firstHeaderOf(owner)).includes(variable)) return undefined;
    }
    return undefined;
  }

  /** The type of one of a block's own variables: neither a `Var` parameter, nor one that other files can see. */
  #typeIn(block: Block | Routine, variable: string): string[] | undefined {
    const own = block.declarations.filter(({ as, isPublic }) => as === "var" && !isPublic);
    const header = "header" in block ? this.#words(this.#firstHeaderOf(block)).join(" ") : "";
    const byValue = (/\( (.*) \)/.exec(header)?.[1] ?? "").split(" ; ").filter((group) => !/^(var|out) /.test(group));
    const groups = [...own.map((declaration) => this.#words(declaration)), ...byValue.map((group) => group.split(" "))];
    const group = groups.find((words) => words.slice(0, words.indexOf(":")).includes(variable));
    return group && !group.includes("absolute") ? group.slice(group.indexOf(":") + 1) : undefined;
  }

  /** A body may leave out the parameters that were announced. */
  #firstHeaderOf({ name, header }: Routine): Span {
    const isBare = header.last <= header.first + 1;
    return (isBare && this.#unit.syntax.declarations.find(({ names }) => names[0]?.lower === name.lower)) || header;
  }

  #words({ first, last }: Span): string[] {
    return this.#unit.tokens.slice(first, Math.max(first, last + 1)).map(({ lower }) => lower);
  }
}

function flattened(statements: readonly Statement[]): Statement[] {
  return statements.flatMap((one) => (one.kind === "compound" || one.kind === "empty" ? flattened(one.children) : one));
}

function holds(spans: readonly Span[], at: number): boolean {
  return spans.some(({ first, last }) => first <= at && at <= last);
}
