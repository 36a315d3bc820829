import type { Read } from "../../languages/runtime.ts";
import type { Aside } from "./keys.ts";

/** A read, as it is known again in another run. */
export interface Question {
  /** `file:line`, where the run gave it. */
  readonly at: string | undefined;
  /** What was printed since the last answer. */
  readonly prompt: string;
  /** What was printed before that, which may hold the instructions. */
  readonly earlier: string;
  readonly kind: Read["kind"];
  readonly takesKeys: boolean;
  /** The items of a menu on the screen that may be worked with the arrows. */
  readonly items?: readonly string[] | undefined;
}

const MAX_EARLIER = 3000;
const MAX_REMEMBERED = 5000;

export function questionOf({ location, prompt, kind, takesKeys }: Read, before?: Question): Question {
  const earlier = before ? `${before.earlier}\n${before.prompt}`.slice(-MAX_EARLIER) : "";
  return { at: location && `${location.file}:${location.line}`, prompt, earlier, kind, takesKeys };
}

/** In lower case and without accents. */
export function folded(words: string): string {
  return (/[^\0-~]/.test(words) ? words.normalize("NFD").replace(/\p{M}/gu, "") : words).toLowerCase();
}

/** The lines of a prompt that have a word in them. */
export function wordedLines(prompt: string): string[] {
  return prompt.split("\n").filter((line) => /\p{L}/u.test(line));
}

export function lastLineOf({ prompt }: Question): string {
  const printed = prompt.trim();
  return printed.slice(printed.lastIndexOf("\n") + 1);
}

/** The words of the prompt's last line. Numbers are left out, since a turn or a score changes them. */
function wordsOf(question: Question): readonly string[] {
  return wordsInLine(question.prompt.split("\n").findLast((line) => /\p{L}/u.test(line)) ?? "");
}

const wordsInLine = remembered((line) => folded(line).match(/[a-z]+/g) ?? []);

/** A program prints the same few lines thousands of times, so each is read once. */
export function remembered<Value>(read: (line: string) => Value): (line: string) => Value {
  const values = new Map<string, Value>();
  return (line) => {
    if (values.size > MAX_REMEMBERED) values.clear();
    if (!values.has(line)) values.set(line, read(line));
    return values.get(line) as Value;
  };
}

/** Whether they may be one question: one line reads both, and their words, if both have any, mostly agree. */
export function isSameQuestion(a: Question | undefined, b: Question | undefined): boolean {
  if (!a || !b || a.at !== b.at) return false;
  if (a.prompt === b.prompt) return true;
  const [these, those] = [wordsOf(a), wordsOf(b)];
  // Single letters, as in "(S/N)", tell questions apart only where there is nothing else.
  const telling = (words: readonly string[]): readonly string[] =>
    [these, those].every((all) => all.some((word) => word.length > 2))
      ? words.filter((word) => word.length > 2)
      : words;
  const [first, second] = [telling(these), telling(those)];
  const shared = first.filter((word) => second.includes(word)).length;
  return shared === Math.min(first.length, second.length) || shared >= 0.7 * Math.max(first.length, second.length);
}

/** Equal only for questions that are printed alike, but for their numbers. */
export function identityOf({ at, prompt }: Question): string {
  const words = wordedLines(prompt).slice(-4).join(" ");
  return `${at} ${words.replace(/\P{L}+/gu, " ")}`;
}

/** The aside for a question. Its words are needed only where its line also reads one of the `others`. */
export function asideFor(question: Question, answer: string, others: readonly Question[]): Aside {
  const isShared = others.some(({ at }) => at === question.at);
  return { at: question.at, prompt: isShared ? wordsOf(question).join(" ") : undefined, answer };
}

export function findAside(asides: readonly Aside[], question: Question): Aside | undefined {
  return asides.find(({ at, prompt }) => {
    if (at !== undefined && at.toLowerCase() !== question.at?.toLowerCase()) return false;
    if (prompt === undefined) return true;
    const [wanted, words] = [folded(prompt).match(/[a-z]+/g) ?? [], wordsOf(question)];
    return wanted.length === 0 ? words.length === 0 : ` ${words.join(" ")} `.includes(` ${wanted.join(" ")} `);
  });
}

export const COMPLAINT =
  /error|incorrect|inv[aá]lid|no (es )?v[aá]l|no existe|no (\w+ )?entiendo|no conozco|fuera de|de nuevo:|rep[ií]t|debe |tiene que|por favor|wrong|unknown|out of|try again|must be|please/i;

/** One line reads both, and the second only complains, or adds a remark to the first. */
export function isAskedAgain(before: Question | undefined, now: Question): boolean {
  if (!before || before.at !== now.at) return false;
  const [earlier, lines] = [wordedLines(before.prompt), wordedLines(now.prompt)];
  const added = lines.filter((line) => !earlier.includes(line)).join(" ");
  return (
    COMPLAINT.test(added) ||
    (lines.at(-1) === earlier.at(-1) && added.length < 60 && !/[?:\d]/.test(added) && lines.length === 2)
  );
}
