import { type Intent, KeySearch, type Program, type Prompt, type Reply, type Unit } from "pilas-grade";
import {
  type Aside,
  answersOf,
  distinct,
  folded,
  GO_ON,
  isStated,
  opposed,
  rangesIn,
  repliesOf,
  WORDS,
} from "../../../src/internal.ts";
import { COLUMNS, PIECES, type Piece } from "../model/rules.ts";
import { COLUMN, pieceBlanks } from "./keys.ts";
import { type Namings, namesListedIn, namingStatedIn, namingsIn } from "./namings.ts";
import { A_COLUMN, DROP, INVERT, KEEP } from "./vocabulary.ts";
import { isSymmetric, WellWatcher } from "./well-watcher.ts";

/** "3N", "i,5" */
const EXAMPLE_MOVE = /(?<![\p{L}\d])(?:[1-9][,/]?\p{L}|\p{L}[,/]?[1-9])(?![\p{L}\d])/gu;
/** A few pieces that look different when inverted, spread over all that there are. */
const TRIAL_PIECES = PIECES.filter((piece, at) => !isSymmetric(piece) && at % (PIECES.length < 80 ? 7 : 17) === 1);

/** A search for a game's keys, which knows what columns may be called and ranks the answers that drop a piece. */
export class TetrisSearch extends KeySearch<WellWatcher> {
  /** Grows when a prompt lists names of its own. */
  namings: Namings;

  constructor(program: Program, units: readonly Unit[], asides: Aside[]) {
    const watch = (): WellWatcher => {
      let dealt = 0;
      return new WellWatcher(() => TRIAL_PIECES[dealt++ % TRIAL_PIECES.length] as Piece, this.namings);
    };
    super(program, units, asides, { watch, run: { seed: 0 } });
    this.namings = namingsIn(this.guesser.constants);
  }

  /** Ranks the answers that lead to the piece falling as it is shown. */
  towardsDrop(prompt: Prompt, piece: Piece, hasChosenColumn: boolean): Reply[] {
    const { guesser } = this;
    const count = otherCountIn(prompt);
    if (count) return distinct([{ answer: count }, ...guesser.all(prompt, KEEP)]);
    const columns = this.#columnAnswers(prompt);
    const isAboutColumn = !prompt.isYesOrNo && (this.#namingIn(prompt) || A_COLUMN.isIn(prompt.asked));
    // The ends of a range of columns are no keys of their own, whatever is said of them.
    const ends = isAboutColumn ? prompt.ranges.flat() : [];
    const keeping = guesser
      .offered(prompt, KEEP)
      .filter(({ answer }) => !ends.some((end) => end.toLowerCase() === answer.toLowerCase()));
    const flips = hasChosenColumn ? [] : answersOf(guesser.stated(prompt, INVERT));
    const isNoFlip = ({ answer }: Reply): boolean => !flips.includes(answer);
    const usual = hasChosenColumn ? guesser.usual(prompt, GO_ON) : guesser.usual(prompt, KEEP).slice(0, 2);
    return distinct([
      ...pieceAnswers(prompt, piece),
      ...keeping.filter(isStated).slice(0, 1),
      ...(isAboutColumn && !hasChosenColumn ? columns.slice(0, 1) : []),
      ...(hasChosenColumn || !prompt.isYesOrNo ? guesser.offered(prompt, GO_ON).filter(isNoFlip).slice(0, 1) : []),
      ...guesser
        .offered(prompt, DROP)
        .filter((reply) => isStated(reply) || !prompt.isYesOrNo)
        .slice(0, 2),
      ...keeping,
      ...(prompt.asksForKey ? [{ answer: "<Enter>" }] : []),
      ...usual.slice(0, 1),
      ...columns.slice(0, 3),
      ...(hasChosenColumn ? [] : this.wholeMoves(prompt, KEEP)),
      ...columns,
      ...usual,
      ...guesser.others(prompt, KEEP),
    ]);
  }

  /** The column and the way up on one line, as the prompt's examples have them, or with each of its keys. */
  wholeMoves(prompt: Prompt, intent: Intent): Reply[] {
    if (prompt.takesKeys || prompt.isYesOrNo) return [];
    const examples = (prompt.text.match(EXAMPLE_MOVE) ?? []).map((move) => move.replace(/[1-9]/, () => COLUMN));
    const keys = distinct([...this.guesser.offered(prompt, intent), ...this.guesser.offered(prompt, opposed(intent))]);
    const gap = WORDS.comma.isIn(prompt.text) || /\w,\w/.test(prompt.text) ? "," : " ";
    const joined = keys.slice(0, 4).flatMap(({ answer }) => [`${COLUMN}${gap}${answer}`, `${answer}${gap}${COLUMN}`]);
    return repliesOf([...examples, ...joined].filter((answer) => !answer.includes("<")));
  }

  /** The blank for the names that a prompt gives the columns, if it gives any. */
  #namingIn(prompt: Prompt): string | undefined {
    const listed = namesListedIn(prompt.lastLine, this.guesser.constants);
    if (!listed) return namingStatedIn(prompt);
    Object.assign(this.namings, { listed });
    return "listed";
  }

  /** The answers that name a column: alone, after a command such as "drop", or as a key. */
  #columnAnswers(prompt: Prompt): Reply[] {
    const blanks = [...new Set([this.#namingIn(prompt) ?? "column", ...Object.keys(this.namings)])].map(
      (name) => `$${name}`,
    );
    const commands = this.guesser.offered(prompt, DROP).filter(({ answer }) => !answer.startsWith("<"));
    const orders = prompt.takesKeys ? [] : commands.slice(0, 1).map(({ answer }) => `${answer} ${blanks[0]}`);
    const pressed = prompt.takesKeys && !prompt.readsOneKey ? blanks.map((blank) => `<${blank}>`) : [];
    return repliesOf([...blanks.slice(0, 1), ...orders, ...pressed.slice(0, 1), ...blanks.slice(1)]);
  }
}

/** The blanks for the two ends of the piece, or its two ways up, where the question offers those. */
export function pieceAnswers(prompt: Prompt, piece: Piece): Reply[] {
  const words = isSymmetric(piece) || prompt.isYesOrNo ? [] : prompt.lastLine.split(/[\s,()[\]/?:'"]+/);
  const blanks = pieceBlanks(piece);
  const pair = [
    ["bottom", "top"],
    ["piece", "reversed"],
  ].find((names) => names.every((name) => words.includes(blanks[name] ?? "")));
  const hasOtherKeys = prompt.offers.some(
    ({ key, label }) => label.length > 3 && !piece.includes(key) && !/^([yo]$|<)/i.test(key),
  );
  return hasOtherKeys ? [] : (pair ?? []).map((name) => ({ answer: `$${name}`, confidence: "guess" }));
}

/** The lowest of a range of numbers that the question asks for, if these cannot be the columns. */
function otherCountIn(prompt: Prompt): string | undefined {
  const asked = folded(prompt.lastLine);
  const [from, to] = rangesIn(asked).at(-1) ?? [];
  const isAnother =
    /^\d+$/.test(`${to}`) && Number(to) !== COLUMNS.length && Number(to) - Number(from) !== COLUMNS.length - 1;
  return isAnother && !A_COLUMN.isIn(asked) && prompt.offers.length === 0 ? from : undefined;
}
