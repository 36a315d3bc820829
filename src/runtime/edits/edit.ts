import { decodeFile } from "../../languages/list.ts";
import { applyChanges } from "../apply-changes.ts";
import type { Unit } from "../runtime.ts";
import type { Body, Dialect, Slot, Span } from "./outline.ts";

const MAX_LINES_BETWEEN = 8;

/** The mistake that an edit would undo. */
export type EditKind =
  | "comparison"
  | "logic"
  | "condition"
  | "arithmetic"
  | "formula"
  | "off-by-one"
  | "constant"
  | "variable"
  | "routine"
  | "argument-order"
  | "conversion"
  | "assignment-in-condition"
  | "assigned-constant"
  | "missing-var"
  | "extra-var"
  | "stray-semicolon"
  | "missing-block"
  | "missing-else"
  | "missing-branch"
  | "missing-case"
  | "missing-break"
  | "missing-return"
  | "missing-statement"
  | "missing-guard"
  | "extra-statement"
  | "shadowing"
  | "alias"
  | "lost-result"
  | "printed-result"
  | "early-return"
  | "changed-while-walked"
  | "text-as-number"
  | "identity"
  | "no-result"
  | "shared-value"
  | "if-or-loop"
  | "statement-order"
  | "misplaced"
  | "several-slips";

/** Text to put in place of a span of the source. */
export interface Change extends Span {
  readonly text: string;
  /** The code around it that a switch can choose between. With none, the edit needs a build of its own. */
  readonly slot: Slot | undefined;
  /** Where moved text came from, so that it keeps its line. */
  readonly origin?: number | undefined;
}

/** What a mutator proposes. Positions are offsets in the source. */
export interface Proposal {
  readonly kind: EditKind;
  readonly changes: readonly Change[];
  /** Where a person would say that the mistake is. */
  readonly at: number;
  /** Another place that a person might name instead, such as where a moved statement belongs. */
  readonly alsoAt?: number | undefined;
  /** The statement that must run for the edit to matter. Left out, it may matter to any run. */
  readonly runsAt?: number | undefined;
  /** How often beginners need such an edit, beside 1 for a `<` that should be `<=`. The search never tries 0. */
  readonly odds: number;
  /** The statement that it adds, if that is all that it does. */
  readonly adds?: string | undefined;
  /** Its text comes from a right program, so no student may see it. */
  readonly isBorrowed?: boolean | undefined;
  /** It is one of the mutants that a lab's checks must notice in the reference. */
  readonly proves?: boolean | undefined;
}

export interface Edit extends Proposal {
  readonly unit: Unit;
  /** The text that its offsets are in. */
  readonly source: string;
  readonly line: number;
  readonly runsOnLine: number | undefined;
}

/** What the search for a bug and the proof of a suite need of a language. */
export interface Mutator {
  readonly dialect: Dialect;
  /** The text that is built, which for Pascal is the file's bytes. */
  sourceOf(unit: Unit): string;
  /** The bodies of a file's routines and of the file itself, and the edits that only this language has. */
  outline(
    unit: Unit,
    supplied: readonly Unit[],
  ): { readonly bodies: readonly Body[]; readonly proposals: readonly Proposal[] };
  /** The same unit with another source. */
  rewritten(unit: Unit, source: string): Unit;
  /** A source that reports each line as it runs, where the language's runtime does not do so already. */
  probed?(unit: Unit): string;
  /** What a build costs, in runs. */
  readonly buildCost: number;
}

export { applyChanges };

function lineStarts(source: string): number[] {
  return [0, ...Array.from(source.matchAll(/\r\n?|\n/g), ({ index, 0: end }) => index + end.length)];
}

/**
 * A lab may run a copy of a file, with the same lines but a driver added and a main block blanked.
 * Makes a function that moves an edit to the copy, or gives nothing if the code around it differs there.
 */
export function transplanter(source: string, copy: string): (edit: Edit) => Edit | undefined {
  if (source === copy) return (edit) => edit;
  const [lineAt, from, to] = [lineFinder(source), lineStarts(source), lineStarts(copy)];
  const moveChange = (change: Change): Change[] => {
    const { start, end } = change.slot ?? change;
    const row = lineAt(start) - 1;
    const [lineStart = 0, otherStart = 0] = [from[row], to[row]];
    const shifted = <Part extends Span>(part: Part): Part => ({
      ...part,
      start: part.start + otherStart - lineStart,
      end: part.end + otherStart - lineStart,
    });
    if (!copy.startsWith(source.slice(lineStart, end), otherStart)) return [];
    const origin = change.origin === undefined ? undefined : to[lineAt(change.origin) - 1];
    return [{ ...shifted(change), slot: change.slot && shifted(change.slot), origin }];
  };
  return (edit) => {
    const changes = edit.changes.flatMap(moveChange);
    return changes.length === edit.changes.length ? { ...edit, source: copy, changes } : undefined;
  };
}

/** Makes a function from an offset to its line, counted from 1. */
export function lineFinder(source: string): (offset: number) => number {
  const starts = lineStarts(source);
  return (offset) => {
    let [low, high] = [0, starts.length];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if ((starts[middle] as number) <= offset) low = middle;
      else high = middle;
    }
    return high;
  };
}

/** The lines that an edit touches, as they are and as they become. A few lines between two changes are shown too. */
export function showEdit({ unit, source, changes }: Edit): { before: string[]; after: string[] } {
  // Pascal's source is the file's bytes.
  const readable = (line: string): string =>
    source === unit.text || /[^\0-\xff]/.test(line)
      ? line
      : decodeFile({ path: unit.path, bytes: Buffer.from(line, "latin1") });
  const stretches: { start: number; end: number; changes: Change[] }[] = [];
  for (const change of changes.toSorted((a, b) => a.start - b.start)) {
    const start = change.start === 0 ? 0 : source.lastIndexOf("\n", change.start - 1) + 1;
    const end = `${source}\n`.indexOf("\n", change.end);
    const last = stretches.at(-1);
    if (last && source.slice(last.end, start).split("\n").length <= MAX_LINES_BETWEEN)
      Object.assign(last, { end, changes: [...last.changes, change] });
    else stretches.push({ start, end, changes: [change] });
  }
  const linesOf = (isEdited: boolean): string[] =>
    stretches
      .flatMap(({ start, end, changes: own }) =>
        applyChanges(source.slice(0, end), isEdited ? own : [])
          .slice(start)
          .split("\n"),
      )
      .map((line) => line.trimEnd())
      .filter((line) => !/^[\s;]*$/.test(line))
      .map(readable);
  return { before: linesOf(false), after: linesOf(true) };
}
