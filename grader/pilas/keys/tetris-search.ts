import type { Program } from "pilas-grade";
import {
  type Aside,
  answersOf,
  askedIn,
  distinct,
  folded,
  GO_ON,
  type Guesser,
  type Intent,
  isPause,
  isYesOrNo,
  KeySearch,
  lastLineOf,
  offersIn,
  opposed,
  type Question,
  type Reply,
  rangesIn,
  repliesOf,
} from "../../../src/internal.ts";
import { COLUMNS, PIECES, type Piece } from "../model/rules.ts";
import { COLUMN, DIGITS, pieceBlanks } from "./keys.ts";
import { ASKS_FOR_COLUMN, DROP, INVERT, KEEP } from "./vocabulary.ts";
import { isSymmetric, type Namings, WellWatcher } from "./well-watcher.ts";

const LETTERS = COLUMNS.map((column) => String.fromCharCode("a".charCodeAt(0) + column - 1));
/** Columns that are spelled out. */
const SPELLINGS: Namings = {
  roman: "I II III IV V VI VII VIII IX X XI XII".split(" "),
  spanish: "uno dos tres cuatro cinco seis siete ocho nueve diez once doce".split(" "),
  english: "one two three four five six seven eight nine ten eleven twelve".split(" "),
};
const EXAMPLE_MOVE = /(?<![\p{L}\d])(?:[1-9][,/]?\p{L}|\p{L}[,/]?[1-9])(?![\p{L}\d])/gu;
const TRIAL_PIECES = PIECES.filter((piece, at) => !isSymmetric(piece) && at % (PIECES.length < 80 ? 7 : 17) === 1);

/** What every search for a game's keys works with. */
export class TetrisSearch extends KeySearch<WellWatcher> {
  namings: Namings;

  constructor(program: Program, guesser: Guesser, asides: Aside[]) {
    const watch = (): WellWatcher => {
      let dealt = 0;
      return new WellWatcher(() => TRIAL_PIECES[dealt++ % TRIAL_PIECES.length] as Piece, this.namings);
    };
    super(program, guesser, asides, { watch, run: { seed: 0 } });
    // Some name the columns by a row of the keyboard, which is then a string in the source.
    const row = guesser.constants.find(
      (word) => new Set(word).size === COLUMNS.length && /^(qwer|asdf|zxcv)/i.test(word),
    );
    const spelled = Object.entries(SPELLINGS).flatMap(([name, words]) => {
      const own = COLUMNS.flatMap(
        (column) => guesser.constants.find((word) => word.toLowerCase() === words[column - 1]?.toLowerCase()) ?? [],
      );
      return own.length === COLUMNS.length ? [[name, own]] : [];
    });
    this.namings = {
      ...Object.fromEntries(spelled),
      column: DIGITS,
      letter: LETTERS,
      capital: LETTERS.map((letter) => letter.toUpperCase()),
      ...(row && { row: [...row] }),
    };
  }

  /** Answers that lead to the piece falling as it is shown. */
  towardsDrop(question: Question, piece: Piece, hasChosenColumn: boolean): Reply[] {
    const { guesser } = this;
    const count = otherCountIn(question);
    if (count) return distinct([{ answer: count }, ...guesser.all(question, KEEP)]);
    const columns = this.#columnAnswers(question);
    const isAboutColumn = !isYesOrNo(question) && (this.#namingIn(question) || ASKS_FOR_COLUMN.test(askedIn(question)));
    // The ends of a range of columns are no keys of their own, whatever is said of them.
    const ends = isAboutColumn ? rangesIn(lastLineOf(question)).flat() : [];
    const keeping = guesser
      .offered(question, KEEP)
      .filter(({ answer }) => !ends.some((end) => end.toLowerCase() === answer.toLowerCase()));
    const flips = hasChosenColumn ? [] : answersOf(guesser.offered(question, INVERT).filter(({ isSure }) => isSure));
    const isNoFlip = ({ answer }: Reply): boolean => !flips.includes(answer);
    const usual = hasChosenColumn ? guesser.usual(question, GO_ON) : guesser.usual(question, KEEP).slice(0, 2);
    return distinct([
      ...pieceAnswers(question, piece),
      ...keeping.filter(({ isSure }) => isSure).slice(0, 1),
      ...(isAboutColumn && !hasChosenColumn ? columns.slice(0, 1) : []),
      ...(hasChosenColumn || !isYesOrNo(question) ? guesser.offered(question, GO_ON).filter(isNoFlip).slice(0, 1) : []),
      ...guesser
        .offered(question, DROP)
        .filter(({ isSure }) => isSure || !isYesOrNo(question))
        .slice(0, 2),
      ...keeping,
      ...(isPause(question) ? [{ answer: "<Enter>" }] : []),
      ...usual.slice(0, 1),
      ...columns.slice(0, 3),
      ...(hasChosenColumn ? [] : this.wholeMoves(question, KEEP)),
      ...columns,
      ...usual,
      ...guesser.others(question, KEEP),
    ]);
  }

  /** The column and the way up on one line, as the prompt's examples have them, or with each of its keys. */
  wholeMoves(question: Question, intent: Intent): Reply[] {
    if (question.takesKeys || isYesOrNo(question)) return [];
    const examples = (question.prompt.match(EXAMPLE_MOVE) ?? []).map((move) => move.replace(/[1-9]/, () => COLUMN));
    const keys = distinct([
      ...this.guesser.offered(question, intent),
      ...this.guesser.offered(question, opposed(intent)),
    ]);
    const gap = /\w,\w|coma|comma/.test(question.prompt) ? "," : " ";
    const joined = keys.slice(0, 4).flatMap(({ answer }) => [`${COLUMN}${gap}${answer}`, `${answer}${gap}${COLUMN}`]);
    return repliesOf([...examples, ...joined].filter((answer) => !answer.includes("<")));
  }

  #namingIn(question: Question): string | undefined {
    const { prompt, earlier } = question;
    const listed = namesListedIn(lastLineOf(question), this.guesser.constants);
    if (listed) Object.assign(this.namings, { listed });
    if (listed) return "listed";
    const text = prompt.trim() ? prompt : earlier.slice(-400);
    const [from] = rangesIn(text).findLast(([first, last]) => /^[01aA]$/.test(first) && !/^\d\d/.test(last)) ?? [];
    if (from === "a" || from === "A") return from === "a" ? "letter" : "capital";
    if (/letra|letter/i.test(prompt) || /\ba\W+b\W+c\W+d\b/i.test(prompt))
      return /A\W+B/.test(prompt) ? "capital" : "letter";
    return from && "column";
  }

  #columnAnswers(question: Question): Reply[] {
    const blanks = [...new Set([this.#namingIn(question) ?? "column", ...Object.keys(this.namings)])].map(
      (name) => `$${name}`,
    );
    const commands = this.guesser.offered(question, DROP).filter(({ answer }) => !answer.startsWith("<"));
    const orders = question.takesKeys ? [] : commands.slice(0, 1).map(({ answer }) => `${answer} ${blanks[0]}`);
    const pressed = question.takesKeys && question.kind === "line" ? blanks.map((blank) => `<${blank}>`) : [];
    return [...blanks.slice(0, 1), ...orders, ...pressed.slice(0, 1), ...blanks.slice(1)].map((answer) => ({ answer }));
  }
}

/** The blanks for the two ends of the piece, or its two ways up, where the question offers those. */
export function pieceAnswers(question: Question, piece: Piece): Reply[] {
  const words = isSymmetric(piece) || isYesOrNo(question) ? [] : lastLineOf(question).split(/[\s,()[\]/?:'"]+/);
  const blanks = pieceBlanks(piece);
  const pair = [
    ["bottom", "top"],
    ["piece", "reversed"],
  ].find((names) => names.every((name) => words.includes(blanks[name] ?? "")));
  const hasOtherKeys = offersIn(question.prompt).some(
    ({ key, label }) => label.length > 3 && !piece.includes(key) && !/^([yo]$|<)/i.test(key),
  );
  return hasOtherKeys ? [] : (pair ?? []).map((name) => ({ answer: `$${name}`, isSure: false }));
}

/** As many of the source's words in a row as there are columns, or as many lone letters. */
function namesListedIn(line: string, constants: readonly string[]): string[] | undefined {
  const isName = (word: string): boolean => /^\D/.test(word) && (word.length === 1 || constants.includes(word));
  const words = line.match(/[\p{L}\d]+/gu) ?? [];
  const stretches = words
    .map((word) => (isName(word) ? word : "\n"))
    .join(" ")
    .split("\n");
  return stretches
    .map((stretch) => stretch.trim().split(" "))
    .find((names) => names.length === COLUMNS.length && new Set(names).size === names.length);
}

/** The lowest of a range of numbers that the question asks for, if these cannot be the columns. */
function otherCountIn(question: Question): string | undefined {
  const asked = folded(lastLineOf(question));
  const [from, to] = rangesIn(asked).at(-1) ?? [];
  const isAnother =
    /^\d+$/.test(`${to}`) && Number(to) !== COLUMNS.length && Number(to) - Number(from) !== COLUMNS.length - 1;
  return isAnother && !ASKS_FOR_COLUMN.test(asked) && offersIn(question.prompt).length === 0 ? from : undefined;
}
