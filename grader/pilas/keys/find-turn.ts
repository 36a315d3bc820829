import {
  ASKS_FOR_ANOTHER_GAME,
  type Aside,
  answersLike,
  asideFor,
  type Cursor,
  distinct,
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
  rangesIn,
  type Searched,
  type Stroke,
  strokesOf,
  type Trial,
  text,
} from "pilas-grade";
import { COLUMNS, same } from "../model/rules.ts";
import type { Experiments } from "./experiments.ts";
import { findInversion } from "./find-inversion.ts";
import { ANY_COLUMN, COLUMN, CURSOR, choosesColumn, DIGITS, type TurnKeys } from "./keys.ts";
import { isReversalOf, isSymmetric, type Onlooker } from "./onlooker.ts";
import { SAYS_GAME_OVER } from "./wishes.ts";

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
export async function findTurn(lab: Experiments, opening: readonly Stroke[]): Promise<FoundTurn> {
  let pattern: readonly Stroke[] = [];
  for (let seed = 1; ; seed++) {
    lab.setup = { ...lab.setup, run: { seed } };
    const first = await findFirstDrop(lab, opening, pattern);
    if (!first.found?.watcher.landings.length) return withoutDrop(first, opening);
    const path = [...opening, ...first.found.strokes];
    pattern = first.found.strokes;
    const second = await findSecondDrop(lab, path, sincePiece(first.found, opening));
    // Inverting a piece such as XOX shows nothing, and a program may not ask about it.
    const shown = (second ?? first.found).watcher.moments.map(({ piece }) => piece).filter((piece) => piece.length > 0);
    if (seed === MAX_SEEDS || !shown.some(isSymmetric)) return complete(lab, path, first.found, second);
  }
}

function findFirstDrop(
  lab: Experiments,
  opening: readonly Stroke[],
  pattern: readonly Stroke[],
): Promise<Searched<Onlooker>> {
  return lab.search({
    from: opening,
    maxRuns: MAX_RUNS,
    options: (trial, question) =>
      distinct([
        ...answersLike(pattern, trial.strokes, question),
        ...(trial.watcher.piece.length > 0
          ? lab.towardsDrop(question, trial.watcher.piece, namesColumn(trial.strokes))
          : lab.guesser.towardsGame(question)),
      ]),
    judge(trial) {
      const { watcher, ending } = trial;
      if (wasFlippedByGuess(trial)) return "dead";
      if (watcher.landings.length > 0) return namedColumnByChance(trial) ? "dead" : "found";
      if (ending?.kind === "fault" && isLimit(ending.fault) && isAtFault(trial, opening)) return "found";
      return ending ? "dead" : `${watcher.piece.length} ${namesColumn(trial.strokes)}`;
    },
  });
}

async function findSecondDrop(lab: Experiments, path: readonly Stroke[], turn: readonly Stroke[]) {
  const { found } = await lab.search({
    from: path,
    maxRuns: MAX_RUNS_FOR_SECOND_DROP,
    options(trial, question) {
      const isSame = (stroke: Stroke): boolean => isSameQuestion(stroke.question, question);
      const turnAt = trial.strokes.findIndex(({ question: asked }) => isSameQuestion(asked, turn[0]?.question));
      const inTurn = trial.strokes.slice(Math.max(0, turnAt));
      return turn.some(isSame)
        ? distinct([...answersLike(turn, inTurn, question), ...lab.guesser.all(question, GO_ON).slice(0, 6)])
        : lab.guesser.all(question, GO_ON);
    },
    judge(trial) {
      const { watcher, ending, strokes } = trial;
      if (wasFlippedByGuess(trial) || watcher.isWellEmpty) return "dead";
      return watcher.landings.length > 1
        ? "found"
        : ending
          ? "dead"
          : `${watcher.landings[0]?.calls} ${namesColumn(strokes)}`;
    },
  });
  return found;
}

async function complete(
  lab: Experiments,
  path: readonly Stroke[],
  first: Trial<Onlooker>,
  second: Trial<Onlooker> | undefined,
): Promise<FoundTurn> {
  const withPiece = path.slice(first.watcher.moments.findIndex(({ piece }) => piece.length > 0));
  const next = second?.strokes ?? withPiece;
  let length = 0;
  while (
    length < withPiece.length &&
    isSameQuestion(withPiece.at(-1 - length)?.question, next.at(-1 - length)?.question)
  )
    length++;
  length ||= Math.min(withPiece.length, next.length);

  const between = next.slice(0, -length);
  const isFalling = (_: Stroke, at: number): boolean => second?.watcher.moments[path.length + at]?.isFalling === true;
  const asides = between
    .filter(isFalling)
    .flatMap(({ question, answer }) => (question ? asideFor(question, answer, questionsOf(path)) : []));
  const isAside = ({ question }: Stroke): boolean =>
    between.some((other, at) => isFalling(other, at) && isSameQuestion(other.question, question));
  const start = path.slice(0, -length);
  const plain = { start, keep: path.slice(-length), after: between.filter((stroke) => !isAside(stroke)) };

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
  const withCursor = (strokes: readonly Stroke[]): readonly Stroke[] => {
    const moved = cursor && plain.keep[cursor.before];
    const at = strokes.findLastIndex(
      ({ answer, question }) => answer === moved?.answer && isSameQuestion(question, moved.question),
    );
    // Whatever was typed there is only the key that drops.
    const fixed = strokes.map((stroke) => ({
      ...stroke,
      answer: stroke.answer.replace(
        ANY_COLUMN,
        stroke.question?.kind === "line" && stroke.question.takesKeys ? "<Enter>" : "1",
      ),
    }));
    return moved ? fixed.toSpliced(Math.max(0, at), 0, { answer: CURSOR, question: moved.question }) : strokes;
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
async function sharesColumn(lab: Experiments, { start, keep }: Pick<TurnKeys, "start" | "keep">): Promise<boolean> {
  const others = keep.filter((stroke) => !choosesColumn(stroke) && stroke.question && !isPause(stroke.question));
  const drop = async (
    turn: readonly Stroke[],
    column: number,
  ): Promise<{ column: number; held: readonly string[] }> => {
    const name = (blank: string): string => lab.namings[blank.slice(1)]?.[column - 1] ?? blank;
    const named = turn.map((stroke) => ({ ...stroke, answer: stroke.answer.replace(ANY_COLUMN, name) }));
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
  lab: Experiments,
  { start, keep }: Pick<TurnKeys, "start" | "keep">,
  between: readonly Stroke[],
  home: number,
): Promise<(Cursor & { readonly before: number }) | undefined> {
  for (const [before, { question }] of [...keep.entries()].reverse()) {
    const placeAfter = async (presses: readonly string[], turns: number): Promise<number | undefined> => {
      const turn = keep.toSpliced(before, 0, ...strokesOf(presses));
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
function keysOf(lab: Pick<Experiments, "namings">, keys: Omit<TurnKeys, "columns" | "offered">): TurnKeys {
  const blank =
    Object.keys(lab.namings).find((name) => keys.keep.some(({ answer }) => answer.includes(`$${name}`))) ?? "column";
  const renamed = (strokes: readonly Stroke[]): Stroke[] =>
    strokes.map((stroke) => ({ ...stroke, answer: stroke.answer.replace(`$${blank}`, () => COLUMN) }));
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
          (stroke) => !isBinding(stroke) && !/^(<\w+>|<?n>?)$/.test(stroke.answer) && !isYesOrNo(stroke.question),
        )),
    offered: printed.flatMap(offersIn).flatMap(({ key, label }) => (label ? key.toLowerCase() : [])),
  };
}

/** No piece fell. If the plain answers were understood, that is the program's fault, and playing them will show it. */
function withoutDrop({ found, first }: Searched<Onlooker>, opening: readonly Stroke[]): FoundTurn {
  const trial = found ?? first;
  const { watcher, ending, question, screen, strokes } = trial;
  const turn = sincePiece(trial, opening);
  const column = turn.findIndex(choosesColumn);
  const pieces = [...watcher.moments.slice(-turn.length).map(({ piece }) => piece), watcher.piece];
  const next = folded((turn[column + 1]?.question ?? question)?.prompt ?? "");
  const isOver =
    ASKS_FOR_ANOTHER_GAME.test(next) &&
    SAYS_GAME_OVER.test(next) &&
    next !== folded(turn[column]?.question?.prompt ?? "");
  const movedOn = column >= 0 && (isOver || !same(pieces[column] ?? [], pieces[column + 1] ?? []));
  const keep = movedOn ? turn.slice(0, column + 1) : turn;
  if (movedOn ? keep.every(isBinding) : ending && isAtFault(trial, opening)) {
    const whole = keep.some(choosesColumn) ? keep : [...keep, { answer: COLUMN }];
    const start = [...opening, ...strokes].slice(0, opening.length + strokes.length - turn.length);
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
    keys: { what, question: question ?? strokes.at(-1)?.question, screen },
    asides: [],
    isWhole: false,
  };
}

/** Whether the run ended on answers that the program had no excuse to go wrong on. */
function isAtFault(trial: Trial<Onlooker>, opening: readonly Stroke[]): boolean {
  const { strokes, watcher, ending } = trial;
  if (watcher.piece.length > 0) return sincePiece(trial, opening).every(isBinding);
  return strokes.length === 0 || (ending?.kind === "fault" && strokes.every(({ isSure }) => isSure));
}

function sincePiece({ watcher, strokes }: Trial<Onlooker>, opening: readonly Stroke[]): Stroke[] {
  return strokes.filter((_, at) => watcher.moments[opening.length + at]?.piece.length);
}

function namesColumn(strokes: readonly Stroke[]): boolean {
  return strokes.some(choosesColumn);
}

/** A digit that was tried for some other reason, and turned out to be the column, or a column that some other question took. */
function namedColumnByChance({ strokes, watcher }: Trial<Onlooker>): boolean {
  const last = strokes.at(-1);
  if (strokes.filter(choosesColumn).length > 1) return true;
  return !namesColumn(strokes) && !last?.isSure && last?.answer === `${watcher.landed(0).column}`;
}

function wasFlippedByGuess(trial: Trial<Onlooker>): boolean {
  return !flipsIn(trial).every(isBinding);
}

function flipsIn({ watcher, strokes }: Trial<Onlooker>): Stroke[] {
  const pieces = [
    ...watcher.moments.slice(watcher.moments.length - strokes.length).map(({ piece }) => piece),
    watcher.piece,
  ];
  const hasLanded = (at: number): boolean =>
    watcher.landings.some(({ answers }) => answers === watcher.moments.length - strokes.length + at + 1);
  return strokes.filter((_, at) => !hasLanded(at) && isReversalOf(pieces[at + 1] ?? [], pieces[at] ?? []));
}
