import { ENTER } from "./keys.ts";
import { type NumberWords, Scale } from "./numbers.ts";
import { offersIn } from "./offers.ts";
import { COMPLAINT, lastLineOf, type Question, wordedLines } from "./question.ts";
import { hasBlank, isCommand, type Stroke } from "./strokes.ts";
import type { Wish } from "./wishes.ts";

const MAX_REORDERED = 4;

/** A visit to one option of a menu, to give it some numbers and make some choices in whatever order it asks. */
export interface Errand {
  /** Left out while it is not known which question is the menu. */
  readonly menu?: Question | undefined;
  readonly entry: Wish;
  /** What is tried if no entry has those words. */
  readonly usualKey: string;
  /** All that it may ask for, in the usual order. */
  readonly numbers: NumberWords;
  /** Those of them to leave as they are, where it offers that. */
  readonly optional?: readonly string[];
  /** The one of them that is a probability, whose blank is that of a `Scale`. */
  readonly probability?: string;
  /** The words for an entry that leads to several numbers, under the first of them. */
  readonly headings?: NumberWords;
  /** The first may be made in the menu itself. The second is whether to give the first few numbers. */
  readonly choices?: readonly Wish[];
  /** Answers that worked in a like errand, and should here. */
  readonly precedents?: readonly Stroke[];
  /** The answer, if a line asks for the first few numbers written in some way of its own. */
  notation?(line: string): string | undefined;
}

export function isGiven({ probability }: Errand, strokes: readonly Stroke[], name: string): boolean {
  return name === probability ? Scale.usedIn(strokes) !== undefined : hasBlank(strokes, name);
}

export function missingFrom(errand: Errand, strokes: readonly Stroke[]): string[] {
  const needed = Object.keys(errand.numbers).filter((name) => !errand.optional?.includes(name));
  return needed.filter((name) => !isGiven(errand, strokes, name));
}

/** Answers that give some numbers, written by `write` from their blanks, on each scale that a probability may be on. */
export function answersGiving(
  { probability }: Errand,
  names: readonly string[],
  question: Question,
  write: (blanks: string[]) => string[],
): Stroke[] {
  const stated = names.some((name) => name === probability) ? Scale.statedIn(question) : "";
  const ratios = /\b\d\/\d/.test(question.prompt) ? ["percent/100"] : [];
  return (stated === undefined ? [...ratios, "percent", "fraction", "tenths"] : [stated]).flatMap((scale) =>
    write(names.map((name) => `$${name === probability ? scale : name}`)).map((answer) => ({
      answer,
      isSure: scale === stated,
    })),
  );
}

/** The question is asked again and says nothing new. After a bare number, or where it lists nothing, it is enough that its own line is the same. */
export function isRefused(last: Stroke | undefined, question: Question | undefined): boolean {
  if (!last?.question || !question || last.question.at !== question.at || last.isAside) return false;
  const line = lastLineOf(question);
  if (line === "") return question.kind === "key";
  const [before, now] = [wordedLines(last.question.prompt), wordedLines(question.prompt)];
  const isSameLine = /\p{L}{3}/u.test(line) && line === lastLineOf(last.question);
  const isShort = now.length <= 2 && offersIn(line).length < 3 && last.answer !== ENTER && !isCommand(last);
  if (isSameLine && (last.answer.startsWith("$") || isShort)) return true;
  const isOld = (said: string): boolean => before.includes(said) || (now.length > 1 && COMPLAINT.test(said));
  return !isCommand(last) && now.length > 0 && now.every(isOld);
}

/** The same answers, with the numbers that were only guessed in each other order. */
export function reorderings(strokes: readonly Stroke[]): Stroke[][] {
  const guessed = strokes.filter(({ answer, isSure }) => !isSure && /^\$[a-z]+$/.test(answer));
  const orders = (left: readonly Stroke[]): Stroke[][] =>
    left.length === 0
      ? [[]]
      : left.flatMap((first, at) => orders(left.toSpliced(at, 1)).map((rest) => [first, ...rest]));
  return (guessed.length > MAX_REORDERED ? [] : orders(guessed).slice(1)).map((order) =>
    strokes.map((stroke) => order[guessed.indexOf(stroke)] ?? stroke),
  );
}
