import { text } from "pilas-grade";
import {
  ASKS_FOR_ANOTHER_GAME,
  type Aside,
  asideFor,
  type Cursor,
  distinct,
  type Experiment,
  findCursor,
  folded,
  GO_ON,
  type Impasse,
  isBinding,
  isImpasse,
  isLimit,
  isPause,
  isSameQuestion,
  isYesOrNo,
  offersIn,
  type Question,
  questionsOf,
  type Reply,
  rangesIn,
  repliesLike,
  repliesOf,
  type SearchResult,
} from "../../../src/internal.ts";
import { COLUMNS, same } from "../model/rules.ts";
import { findInversion } from "./find-inversion.ts";
import { ANY_COLUMN, COLUMN, CURSOR, choosesColumn, DIGITS, type TurnKeys } from "./keys.ts";
import type { TetrisSearch } from "./tetris-search.ts";
import { SAYS_GAME_OVER } from "./vocabulary.ts";
import { isReversalOf, isSymmetric, type WellWatcher } from "./well-watcher.ts";

const MAX_RUNS = 200;
const MAX_RUNS_FOR_SECOND_DROP = 60;
const MAX_SEEDS = 6;
const MAX_OTHER_ANSWERS = 12;

export interface FoundTurn {
  readonly keys: TurnKeys | Impasse;
  /** The questions that come while a piece falls. */
  readonly asides: readonly Aside[];
  /** No fault cut the search short. */
  readonly isWhole: boolean;
}

/** Finds how a piece is dropped: first one, then a second, which shows what is asked only once and what every turn. */
export async function findTurn(lab: TetrisSearch, opening: readonly Reply[]): Promise<FoundTurn> {
  let pattern: readonly Reply[] = [];
  for (let seed = 1; ; seed++) {
    lab.setup = { ...lab.setup, run: { seed } };
    const first = await findFirstDrop(lab, opening, pattern);
    if (!first.found?.watcher.landings.length) return withoutDrop(first, opening);
    const path = [...opening, ...first.found.replies];
    pattern = first.found.replies;
    const second = await findSecondDrop(lab, path, sincePiece(first.found, opening));
    // Inverting a piece such as XOX shows nothing, and a program may not ask about it.
    const shown = (second ?? first.found).watcher.moments.map(({ piece }) => piece).filter((piece) => piece.length > 0);
    if (seed === MAX_SEEDS || !shown.some(isSymmetric)) return complete(lab, path, first.found, second);
  }
}

function findFirstDrop(
  lab: TetrisSearch,
  opening: readonly Reply[],
  pattern: readonly Reply[],
): Promise<SearchResult<WellWatcher>> {
  return lab.search({
    from: opening,
    maxRuns: MAX_RUNS,
    options: (experiment, question) =>
      distinct([
        ...repliesLike(pattern, experiment.replies, question),
        ...(experiment.watcher.piece.length > 0
          ? lab.towardsDrop(question, experiment.watcher.piece, namesColumn(experiment.replies))
          : lab.guesser.towardsGame(question)),
      ]),
    judge(experiment) {
      const { watcher, ending } = experiment;
      if (wasFlippedByGuess(experiment)) return "dead";
      if (watcher.landings.length > 0) return namedColumnByChance(experiment) ? "dead" : "found";
      if (ending?.kind === "fault" && isLimit(ending.fault) && isAtFault(experiment, opening)) return "found";
      return ending ? "dead" : `${watcher.piece.length} ${namesColumn(experiment.replies)}`;
    },
  });
}

async function findSecondDrop(lab: TetrisSearch, path: readonly Reply[], turn: readonly Reply[]) {
  const { found } = await lab.search({
    from: path,
    maxRuns: MAX_RUNS_FOR_SECOND_DROP,
    options(experiment, question) {
      const isSame = (reply: Reply): boolean => isSameQuestion(reply.question, question);
      const turnAt = experiment.replies.findIndex(({ question: asked }) => isSameQuestion(asked, turn[0]?.question));
      const inTurn = experiment.replies.slice(Math.max(0, turnAt));
      return turn.some(isSame)
        ? distinct([...repliesLike(turn, inTurn, question), ...lab.guesser.all(question, GO_ON).slice(0, 6)])
        : lab.guesser.all(question, GO_ON);
    },
    judge(experiment) {
      const { watcher, ending, replies } = experiment;
      if (wasFlippedByGuess(experiment) || watcher.isWellEmpty) return "dead";
      return watcher.landings.length > 1
        ? "found"
        : ending
          ? "dead"
          : `${watcher.landings[0]?.calls} ${namesColumn(replies)}`;
    },
  });
  return found;
}

async function complete(
  lab: TetrisSearch,
  path: readonly Reply[],
  first: Experiment<WellWatcher>,
  second: Experiment<WellWatcher> | undefined,
): Promise<FoundTurn> {
  const withPiece = path.slice(first.watcher.moments.findIndex(({ piece }) => piece.length > 0));
  const next = second?.replies ?? withPiece;
  let length = 0;
  while (
    length < withPiece.length &&
    isSameQuestion(withPiece.at(-1 - length)?.question, next.at(-1 - length)?.question)
  )
    length++;
  length ||= Math.min(withPiece.length, next.length);

  const between = next.slice(0, -length);
  const isFalling = (_: Reply, at: number): boolean => second?.watcher.moments[path.length + at]?.isFalling === true;
  const asides = between
    .filter(isFalling)
    .flatMap(({ question, answer }) => (question ? asideFor(question, answer, questionsOf(path)) : []));
  const isAside = ({ question }: Reply): boolean =>
    between.some((other, at) => isFalling(other, at) && isSameQuestion(other.question, question));
  const start = path.slice(0, -length);
  const plain = { start, keep: path.slice(-length), after: between.filter((reply) => !isAside(reply)) };

  const isAlwaysSameColumn = second && second.watcher.landed(0).column === second.watcher.landed(1).column;
  const cursor =
    second && isAlwaysSameColumn ? await cursorOf(lab, plain, between, second.watcher.landed(0).column) : undefined;
  // A game that drops every piece in one column is wrong only if it was plainly told another.
  const isPlainlyTold = namesColumn(plain.keep.slice(-1)) && plain.keep.every(isBinding);
  const isUntold = isAlwaysSameColumn ? !isPlainlyTold : !namesColumn(plain.keep);
  if (!cursor && (isUntold || (await sharesColumn(lab, plain)))) {
    const what = text("cómo se elige la columna", "how the column is chosen");
    return {
      keys: { what, question: plain.keep.at(-1)?.question, screen: first.screen },
      asides,
      isWhole: false,
    };
  }
  const { invert, isSeen } = await findInversion(lab, start, plain.keep, first.watcher.landed(0).held);
  const withCursor = (replies: readonly Reply[]): readonly Reply[] => {
    const moved = cursor && plain.keep[cursor.before];
    const at = replies.findLastIndex(
      ({ answer, question }) => answer === moved?.answer && isSameQuestion(question, moved.question),
    );
    // Whatever was typed there is only the key that drops.
    const fixed = replies.map((reply) => ({
      ...reply,
      answer: reply.answer.replace(
        ANY_COLUMN,
        reply.question?.kind === "line" && reply.question.takesKeys ? "<Enter>" : "1",
      ),
    }));
    return moved ? fixed.toSpliced(Math.max(0, at), 0, { answer: CURSOR, question: moved.question }) : replies;
  };
  const keys = keysOf(lab, {
    ...plain,
    keep: withCursor(plain.keep),
    invert: isImpasse(invert) ? invert : withCursor(invert),
    cursor,
  });
  // A label is easier to misread than a yes or a no.
  const mayBeMisread = flipsIn(first).some(
    ({ question }) => !isYesOrNo(question) && offersIn(question?.prompt ?? "").length > 0,
  );
  return {
    keys: mayBeMisread ? { ...keys, isGuessed: true } : keys,
    asides: asides.filter((aside, at) => asides.findIndex((other) => other.at === aside.at) === at),
    isWhole: isSeen && second !== undefined,
  };
}

/** Whether the column's name alone does not reach every column, and another answer of the turn has a say in where a piece falls. */
async function sharesColumn(lab: TetrisSearch, { start, keep }: Pick<TurnKeys, "start" | "keep">): Promise<boolean> {
  const others = keep.filter((reply) => !choosesColumn(reply) && reply.question && !isPause(reply.question));
  const drop = async (turn: readonly Reply[], column: number): Promise<{ column: number; held: readonly string[] }> => {
    const name = (blank: string): string => lab.namings[blank.slice(1)]?.[column - 1] ?? blank;
    const named = turn.map((reply) => ({ ...reply, answer: reply.answer.replace(ANY_COLUMN, name) }));
    return (await lab.try([...start, ...named])).watcher.landed(0);
  };
  let missed = 0;
  for (const column of COLUMNS) if ((await drop(keep, column)).column !== column) missed++;
  if (missed === 0) return false;
  const usual = await drop(keep, 1);
  for (const other of others) {
    for (const answer of lab.guesser.all(other.question as Question, GO_ON).slice(0, MAX_OTHER_ANSWERS)) {
      const { column, held } = await drop(keep.with(keep.indexOf(other), answer), 1);
      if (column > 0 && column !== usual.column && !isReversalOf(held, usual.held)) return true;
    }
  }
  return false;
}

/** For a game whose pieces fall in `home` whatever is typed. `before` is the answer of the turn that its presses precede. */
async function cursorOf(
  lab: TetrisSearch,
  { start, keep }: Pick<TurnKeys, "start" | "keep">,
  between: readonly Reply[],
  home: number,
): Promise<(Cursor & { readonly before: number }) | undefined> {
  for (const [before, { question }] of [...keep.entries()].reverse()) {
    const placeAfter = async (presses: readonly string[], turns: number): Promise<number | undefined> => {
      const turn = keep.toSpliced(before, 0, ...repliesOf(presses));
      const { watcher } = await lab.try([...start, ...turn, ...(turns > 1 ? [...between, ...turn] : [])]);
      return watcher.landings[0]?.answers === start.length + turn.length ? watcher.landed(turns - 1).column : undefined;
    };
    const cursor =
      question && (await findCursor(lab.guesser, { question, places: COLUMNS.length, start: home, placeAfter }));
    if (cursor) return { ...cursor, before };
  }
  return undefined;
}

/** With one blank for the column, whatever its names are. */
function keysOf(lab: Pick<TetrisSearch, "namings">, keys: Omit<TurnKeys, "columns" | "offered">): TurnKeys {
  const blank =
    Object.keys(lab.namings).find((name) => keys.keep.some(({ answer }) => answer.includes(`$${name}`))) ?? "column";
  const renamed = (replies: readonly Reply[]): Reply[] =>
    replies.map((reply) => ({ ...reply, answer: reply.answer.replace(`$${blank}`, () => COLUMN) }));
  // The handout counts the columns from 1, and a person may want to allow a program that says that it does not.
  const countsFromZero = rangesIn(keys.keep.find(choosesColumn)?.question?.prompt ?? "").some(
    ([from, to]) => from === "0" && Number(to) === COLUMNS.length - 1,
  );
  const printed = questionsOf(keys.keep).flatMap(({ prompt, earlier }) => [prompt, earlier]);
  return {
    ...keys,
    keep: renamed(keys.keep),
    invert: isImpasse(keys.invert) ? keys.invert : renamed(keys.invert),
    columns: lab.namings[blank] ?? DIGITS,
    isGuessed:
      countsFromZero ||
      (!keys.cursor &&
        keys.keep.some(
          (reply) => !isBinding(reply) && !/^(<\w+>|<?n>?)$/.test(reply.answer) && !isYesOrNo(reply.question),
        )),
    offered: printed.flatMap(offersIn).flatMap(({ key, label }) => (label ? key.toLowerCase() : [])),
  };
}

/** No piece fell. If the plain answers were understood, that is the program's fault, and playing them will show it. */
function withoutDrop({ found, first }: SearchResult<WellWatcher>, opening: readonly Reply[]): FoundTurn {
  const experiment = found ?? first;
  const { watcher, ending, question, screen, replies } = experiment;
  const turn = sincePiece(experiment, opening);
  const column = turn.findIndex(choosesColumn);
  const pieces = [...watcher.moments.slice(-turn.length).map(({ piece }) => piece), watcher.piece];
  const next = folded((turn[column + 1]?.question ?? question)?.prompt ?? "");
  const isOver =
    ASKS_FOR_ANOTHER_GAME.test(next) &&
    SAYS_GAME_OVER.test(next) &&
    next !== folded(turn[column]?.question?.prompt ?? "");
  const movedOn = column >= 0 && (isOver || !same(pieces[column] ?? [], pieces[column + 1] ?? []));
  const keep = movedOn ? turn.slice(0, column + 1) : turn;
  if (movedOn ? keep.every(isBinding) : ending && isAtFault(experiment, opening)) {
    const whole = keep.some(choosesColumn) ? keep : [...keep, { answer: COLUMN }];
    const start = [...opening, ...replies].slice(0, opening.length + replies.length - turn.length);
    const keys = keysOf({ namings: { column: DIGITS } }, { start, keep: whole, invert: whole, after: [] });
    if (keys.keep.some(choosesColumn)) return { keys, asides: [], isWhole: false };
  }
  const what =
    watcher.piece.length > 0
      ? text("cómo se suelta una pieza", "how a piece is dropped")
      : text(
          "cómo hacer que el juego muestre una pieza con PintaPieza",
          "how to make the game show a piece with PintaPieza",
        );
  return {
    keys: { what, question: question ?? replies.at(-1)?.question, screen },
    asides: [],
    isWhole: false,
  };
}

/** Whether the run ended on answers that the program had no excuse to go wrong on. */
function isAtFault(experiment: Experiment<WellWatcher>, opening: readonly Reply[]): boolean {
  const { replies, watcher, ending } = experiment;
  if (watcher.piece.length > 0) return sincePiece(experiment, opening).every(isBinding);
  return replies.length === 0 || (ending?.kind === "fault" && replies.every(({ isSure }) => isSure));
}

function sincePiece({ watcher, replies }: Experiment<WellWatcher>, opening: readonly Reply[]): Reply[] {
  return replies.filter((_, at) => watcher.moments[opening.length + at]?.piece.length);
}

function namesColumn(replies: readonly Reply[]): boolean {
  return replies.some(choosesColumn);
}

/** A digit that was tried for some other reason, and turned out to be the column, or a column that some other question took. */
function namedColumnByChance({ replies, watcher }: Experiment<WellWatcher>): boolean {
  const last = replies.at(-1);
  if (replies.filter(choosesColumn).length > 1) return true;
  return !namesColumn(replies) && !last?.isSure && last?.answer === `${watcher.landed(0).column}`;
}

function wasFlippedByGuess(experiment: Experiment<WellWatcher>): boolean {
  return !flipsIn(experiment).every(isBinding);
}

function flipsIn({ watcher, replies }: Experiment<WellWatcher>): Reply[] {
  const pieces = [
    ...watcher.moments.slice(watcher.moments.length - replies.length).map(({ piece }) => piece),
    watcher.piece,
  ];
  const hasLanded = (at: number): boolean =>
    watcher.landings.some(({ answers }) => answers === watcher.moments.length - replies.length + at + 1);
  return replies.filter((_, at) => !hasLanded(at) && isReversalOf(pieces[at + 1] ?? [], pieces[at] ?? []));
}
