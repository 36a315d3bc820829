import type { Unit } from "../../languages/runtime.ts";
import { GO_ON, type Intent, leaning, opposed, PLAY } from "./intent.ts";
import { ENTER, itemKey, NAMED_KEYS } from "./keys.ts";
import { ANY_OTHER_KEY, type Offer, offersIn, rangesIn } from "./offers.ts";
import { folded, lastLineOf, type Question, wordedLines } from "./prompt.ts";

export interface Guess {
  readonly answer: string;
  /** The prompt itself says that this answer does what is wished, so a program that does otherwise is at fault. */
  readonly isSure?: boolean | undefined;
}

const YES = /^(s|si|y|yes|ok|vale|verdadero|true)$/;
const NO = /^(n|no|falso|false)$/;
const USUAL_YES = ["S", "s", "si", "SI", "Y", "y", "yes", "1"];
const USUAL_NO = ["N", "n", "no", "NO", "0", "2"];
const USUAL = [ENTER, "1", "2", "0", "S", "N", "s", "n", "3", "4", "5", "9"];
const USUAL_KEYS = ["<Space>", "<Esc>", "<Up>", "<Down>", "<Left>", "<Right>"];
const ASKS_FOR_A_KEY = /puls[ae]|presion|press|\bhit\b|tecla|\bkey\b|intro\b|\benter\b|return/;
const ASKS_FOR_A_NAME =
  /nombre(?! del (fich|arch))|llamas|iniciales|apodo|alias|(your|player.*) name|nick|^\W*(name|jugador|player)\W*$/;
const LITERAL = /'([^'\n]*)'|"([^"\n]*)"|`[^`]*`|#(\d{1,3})\b|\/\^?\(?\[?([\p{L}\d|]{1,30})\]?\)?\$?\/i?\.test/gu;
const MAX_CONSTANTS = 60;
const NAMES_BY_CODE = new Map(Object.entries(NAMED_KEYS).map(([name, code]) => [code.at(-1), `<${name}>`]));

/** Ranks the answers that a question may take: by its prompt, then the constants in the source, then the usual keys. */
export class Guesser {
  readonly #units: readonly Unit[];
  #constants: readonly string[] | undefined;

  constructor(units: readonly Unit[]) {
    this.#units = units;
  }

  /** The short strings and the key codes in the student's source. */
  get constants(): readonly string[] {
    if (!this.#constants) {
      const all = this.#units.flatMap(constantsIn);
      // A short string may be a set of keys, as in Pos(key, 'SsNn').
      const parts = all.flatMap((constant) => (/^[^<]\S{1,4}$/.test(constant) ? [...constant] : []));
      this.#constants = [...new Set([...all, ...parts])].slice(0, MAX_CONSTANTS);
    }
    return this.#constants;
  }

  /** The answers that the prompt gives for this wish. Instructions that were printed earlier come after its own. */
  offered(question: Question, intent: Intent): Guess[] {
    const offers = [...this.#itemsIn(question), ...offersIn(question.prompt)];
    const side = sideOf(question, intent);
    const polar = side && yesOrNo(offers, side.says);
    const labelled = (all: readonly Offer[]): Offer[] => all.filter(({ label }) => leaning(label, intent) === "yes");
    const isRemembered = offers.length === 0 || question.takesKeys;
    const commandsIn = (words: string): string[] =>
      this.constants.filter(
        (word) => word.length > 2 && leaning(folded(word), intent) === "yes" && wordsIn(words).includes(folded(word)),
      );
    return [
      ...(polar ?? []).flatMap((key) => this.spellings(key, question, side?.isSure)),
      ...labelled(offers).flatMap(({ key, label }) => this.spellings(key, question, !intent.avoids.test(label))),
      ...commandsIn(question.prompt).flatMap((word) => this.spellings(word, question, true)),
      ...labelled(isRemembered ? offersIn(question.earlier) : []).flatMap(({ key }) => this.spellings(key, question)),
      ...commandsIn(offers.length === 0 ? question.earlier : "").flatMap((word) => this.spellings(word, question)),
      ...(ASKS_FOR_A_NAME.test(askedIn(question)) && offers.length === 0 ? [{ answer: "Ana" }] : []),
    ];
  }

  /** S or N and their like, for a question that names no keys. */
  usual(question: Question, intent: Intent): Guess[] {
    const side = sideOf(question, intent);
    const keys = side?.says === "yes" ? USUAL_YES : side?.says === "no" ? USUAL_NO : [];
    const isSure = side?.isSure && offersIn(question.prompt).length === 0;
    return keys.flatMap((key, at) => forms(key, question).map((answer) => ({ answer, isSure: isSure && at < 2 })));
  }

  /** Every other answer that is worth a try, but for those that the prompt gives for the opposite of the wish. */
  others(question: Question, intent: Intent): Guess[] {
    const opposite = this.offered(question, opposed(intent)).filter(({ isSure }) => isSure);
    const printed = [
      ...this.#itemsIn(question),
      ...offersIn(question.prompt),
      ...offersIn(question.earlier).slice(0, 12),
    ].map(({ key }) => key);
    const keys = [...printed, ...USUAL.slice(0, 3), ...this.constants, ...USUAL, ...USUAL_KEYS];
    return [...new Set(keys.flatMap((key) => forms(key, question)))]
      .filter((answer) => !opposite.some((guess) => guess.answer === answer))
      .map((answer) => ({ answer }));
  }

  /** Each entry of a menu, from the top down. */
  printed(question: Question): Guess[] {
    const offers = [...this.#itemsIn(question), ...question.prompt.split("\n").slice(-40).flatMap(offersIn)];
    return offers.flatMap(({ key, label }) => (label.length > 2 ? this.spellings(key, question).slice(0, 1) : []));
  }

  /** The lowest of the numbers that the question allows, if it says. */
  lowest(question: Question): Guess[] {
    const [answer] = rangesIn(askedIn(question))[0] ?? [];
    return answer && !isYesOrNo(question) ? [{ answer }] : [];
  }

  /** Answers that lead from a title, a menu or the end of a game to a new one. Where it asks how many, two. */
  towardsGame(question: Question): Guess[] {
    const asksHowMany = /partidas|games|rondas|rounds/.test(askedIn(question)) && !isYesOrNo(question);
    const number = asksHowMany ? [{ answer: "2" }] : this.lowest(question);
    return distinct([...this.offered(question, PLAY), ...number, ...this.all(question, PLAY)]);
  }

  /** Answers that go on from a question that asks for nothing, such as a pause, whenever it comes. */
  asides(question: Question): (Guess & { readonly isAside: true })[] {
    const enter = isYesOrNo(question) ? [] : [{ answer: ENTER }];
    const answers = distinct([...this.offered(question, GO_ON), ...enter, ...this.usual(question, GO_ON)]);
    const [declining] = isYesOrNo(question) ? this.offered(question, opposed(GO_ON)) : [];
    return distinct([...answers.slice(0, 3), ...(declining ? [declining] : [])]).map((guess) => ({
      ...guess,
      isSure: true,
      isAside: true,
    }));
  }

  /** All the answers for a wish, the likeliest first. */
  all(question: Question, intent: Intent): Guess[] {
    const pause = isPause(question) ? [{ answer: ENTER }] : [];
    return distinct([
      ...this.offered(question, intent),
      ...pause,
      ...this.usual(question, intent),
      ...this.others(question, intent),
    ]);
  }

  #itemsIn({ items = [], prompt }: Question): Offer[] {
    const readsArrows =
      ["<Down>", "<Right>"].some((key) => this.constants.includes(key)) || /flecha|arrow/i.test(prompt);
    const hasArrows = readsArrows && !/^\W*\w[^\w ]|^\W*\d /.test(items[0] ?? "");
    return hasArrows ? items.map((item, at) => ({ key: itemKey(at + 1), label: folded(item) })) : [];
  }

  /** The case that the source has comes first, since a program that reads one case only may print the other. */
  spellings(key: string, question: Question, isSure?: boolean): Guess[] {
    const cases = isNamed(key) ? [key] : [key, key.toLowerCase(), key.toUpperCase(), folded(key)];
    const known = cases.filter((spelling) => this.constants.includes(spelling));
    const initial = key.length > 1 && !isNamed(key) ? [key.charAt(0)] : [];
    const spellings = [...new Set([...known, ...cases, ...initial])];
    return spellings.flatMap((spelling) => forms(spelling, question).map((answer) => ({ answer, isSure })));
  }
}

export function distinct<Item extends Guess>(guesses: readonly Item[]): Item[] {
  const seen = new Set<string>();
  return guesses.filter(({ answer }) => !seen.has(answer) && seen.add(answer));
}

/** The sentence that asks, folded: the last with a question mark, or else the last line. */
export function askedIn({ prompt }: Question): string {
  const lines = wordedLines(prompt).slice(-4).map(folded);
  const asking = lines.findLast((line) => line.includes("?"));
  const isOfLastLine = asking === lines.at(-1) || !/[a-z]{4}/.test(lines.at(-1)?.replace(/opcion|elige/, "") ?? "");
  return (asking && isOfLastLine ? /[^.!¿?]*\?/.exec(asking)?.[0] : lines.at(-1)) ?? "";
}

/** Whether it says "press a key", or the like. */
export function isPause({ prompt }: Question): boolean {
  const line = folded(wordedLines(prompt).at(-1) ?? "");
  return ASKS_FOR_A_KEY.test(line) && !/^\W*enter \w|introduc/.test(line);
}

/** "Press a key", and not "press Enter for the usual ones". */
export function isOnlyPause(question: Question): boolean {
  const offersMore = /defecto|default|paso a paso|x\W+y|[=[]\s*\d|3\D+2\D+3/.test(folded(lastLineOf(question)));
  return isPause(question) && !isYesOrNo(question) && !offersMore && !ANY_OTHER_KEY.test(lastLineOf(question));
}

/** The keys for yes and for no, if it is such a question. */
export function polarKeysOf({ prompt }: Question): string[] {
  return (["yes", "no"] as const).flatMap((side) => yesOrNo(offersIn(prompt), side) ?? []);
}

export function isYesOrNo(question: Question | undefined): boolean {
  return yesOrNo(offersIn(question?.prompt ?? ""), "yes") !== undefined;
}

function sideOf(question: Question, intent: Intent): { says: "yes" | "no"; isSure: boolean } | undefined {
  const asked = askedIn(question);
  const says = leaning(asked, intent);
  // "Don't you want to play?" can be meant either way.
  const isPlain = !(intent.wants.test(asked) && intent.avoids.test(asked)) && !/^\W*(no|don't) /.test(asked);
  if (says) return { says, isSure: isPlain };
  const nearby = leaning(folded(wordedLines(question.prompt).slice(-2).join(" ")), intent) ?? intent.otherwise;
  return nearby && { says: nearby, isSure: false };
}

function yesOrNo(offers: readonly Offer[], says: "yes" | "no"): string[] | undefined {
  const keysFor = (word: RegExp): string[] =>
    offers
      .filter(({ label }) => word.test(/^y \w/.test(label) ? "and" : (label.split(/[^a-z]/)[0] ?? "")))
      .map(({ key }) => key);
  const [yes, no] = [keysFor(YES), keysFor(NO)];
  if (yes.length > 0 && no.length > 0) return says === "yes" ? yes : no;
  if (offers.some(({ label }) => label === "v") && offers.some(({ label }) => label === "f"))
    return keysFor(says === "yes" ? /^v$/ : /^f$/);
  const pair = offers.filter(({ key, label }) => key === label && /^[012]$/.test(key)).map(({ key }) => key);
  return pair.length === 2 && pair.includes("1") ? pair.filter((key) => (key === "1") === (says === "yes")) : undefined;
}

function wordsIn(text: string): readonly string[] {
  return folded(text).match(/[a-z]+/g) ?? [];
}

function isNamed(key: string): boolean {
  return /^<.+>$/.test(key);
}

/** The ways in which this read can be given a key. */
function forms(key: string, { kind, takesKeys }: Question): string[] {
  if (isNamed(key)) return takesKeys || key === ENTER || key === "<Space>" ? [key] : [];
  if (kind === "key") return key.length === 1 ? [key] : [];
  return takesKeys && key.length === 1 ? [`<${key}>`, key] : [key];
}

function constantsIn({ text: source }: Unit): string[] {
  const code = source
    .replace(/^\s*import\b.*$|(?<!['":])\/\/.*$/gm, "")
    .replace(/(ord\s*\(\s*\w+\s*\)\s*=\s*|chr\s*\(\s*|^\s*|,\s*|=\s*)(72|75|77|80|27)\b/gim, "#$2");
  return [...code.matchAll(LITERAL)].flatMap(([, single, double, number, pattern]) => {
    if (number) return NAMES_BY_CODE.get(String.fromCharCode(Number(number))) ?? [];
    if (pattern) return pattern.includes("|") || pattern.length > 4 ? pattern.split("|") : [...pattern];
    const literal = (single ?? double ?? "").replace(/(?<=\p{L}{3}) $/u, "");
    return /^([\p{L}\d?]{1,12}|[^\s\p{L}\d]{1,2})$/u.test(literal) ? [literal] : [];
  });
}
