import { type Experiment, type Reply, text } from "pilas-grade";
import {
  type Aside,
  asideFor,
  distinct,
  folded,
  GO_ON,
  type Impasse,
  isBinding,
  isImpasse,
  isLimit,
  isSamePrompt,
  isStated,
  offersIn,
  promptsOf,
  rangesIn,
  repliesLike,
  type SearchResult,
  WORDS,
} from "../../../src/internal.ts";
import { COLUMNS, same } from "../model/rules.ts";
import { cursorOf, sharesColumn, withCursor } from "./find-column.ts";
import { findInversion } from "./find-inversion.ts";
import { COLUMN, choosesColumn, DIGITS, type TurnKeys } from "./keys.ts";
import type { TetrisSearch } from "./tetris-search.ts";
import { GAME_OVER } from "./vocabulary.ts";
import { isReversalOf, isSymmetric, type WellWatcher } from "./well-watcher.ts";

const MAX_RUNS = 200;
const MAX_RUNS_FOR_SECOND_DROP = 60;
const MAX_SEEDS = 6;

export interface FoundTurn {
  readonly keys: TurnKeys | Impasse;
  /** The questions that come while a piece falls. */
  readonly asides: readonly Aside[];
  /** No fault cut the search short. */
  readonly isWhole: boolean;
}

/** Finds how a piece is dropped: first one, then a second, which shows what is asked only once and what every turn. */
export async function findTurn(search: TetrisSearch, opening: readonly Reply[]): Promise<FoundTurn> {
  let pattern: readonly Reply[] = [];
  for (let seed = 1; ; seed++) {
    search.setup = { ...search.setup, run: { seed } };
    const first = await findFirstDrop(search, opening, pattern);
    if (!first.found?.watcher.landings.length) return withoutDrop(first, opening);
    const path = [...opening, ...first.found.replies];
    pattern = first.found.replies;
    const second = await findSecondDrop(search, path, sincePiece(first.found, opening));
    // Inverting a piece such as XOX shows nothing, and a program may not ask about it.
    const shown = (second ?? first.found).watcher.moments.map(({ piece }) => piece).filter((piece) => piece.length > 0);
    if (seed === MAX_SEEDS || !shown.some(isSymmetric)) return complete(search, path, first.found, second);
  }
}

function findFirstDrop(
  search: TetrisSearch,
  opening: readonly Reply[],
  pattern: readonly Reply[],
): Promise<SearchResult<WellWatcher>> {
  return search.find({
    from: opening,
    maxRuns: MAX_RUNS,
    wants: (experiment, prompt) =>
      distinct([
        ...repliesLike(pattern, experiment.replies, prompt),
        ...(experiment.watcher.piece.length > 0
          ? search.towardsDrop(prompt, experiment.watcher.piece, namesColumn(experiment.replies))
          : search.guesser.towardsGame(prompt)),
      ]),
    progress(experiment) {
      const { watcher, ending } = experiment;
      if (wasFlippedByGuess(experiment)) return "dead";
      if (watcher.landings.length > 0) return namedColumnByChance(experiment) ? "dead" : "reached";
      if (ending?.kind === "fault" && isLimit(ending.fault) && isAtFault(experiment, opening)) return "reached";
      return ending ? "dead" : `${watcher.piece.length} ${namesColumn(experiment.replies)}`;
    },
  });
}

async function findSecondDrop(search: TetrisSearch, path: readonly Reply[], turn: readonly Reply[]) {
  const { found } = await search.find({
    from: path,
    maxRuns: MAX_RUNS_FOR_SECOND_DROP,
    wants(experiment, prompt) {
      const isSame = (reply: Reply): boolean => isSamePrompt(reply.prompt, prompt);
      const turnAt = experiment.replies.findIndex(({ prompt: asked }) => isSamePrompt(asked, turn[0]?.prompt));
      const inTurn = experiment.replies.slice(Math.max(0, turnAt));
      return turn.some(isSame)
        ? distinct([...repliesLike(turn, inTurn, prompt), ...search.guesser.all(prompt, GO_ON).slice(0, 6)])
        : search.guesser.all(prompt, GO_ON);
    },
    progress(experiment) {
      const { watcher, ending, replies } = experiment;
      if (wasFlippedByGuess(experiment) || watcher.isWellEmpty) return "dead";
      if (watcher.landings.length > 1) return "reached";
      return ending ? "dead" : `${watcher.landings[0]?.calls} ${namesColumn(replies)}`;
    },
  });
  return found;
}

/** The keys of a turn, from the answers that dropped a first piece (`path`) and a second. */
async function complete(
  search: TetrisSearch,
  path: readonly Reply[],
  first: Experiment<WellWatcher>,
  second: Experiment<WellWatcher> | undefined,
): Promise<FoundTurn> {
  const { plain, between, asides } = splitTurn(path, first, second);
  const { start } = plain;
  const isAlwaysSameColumn = second && second.watcher.landed(0).column === second.watcher.landed(1).column;
  const cursor =
    second && isAlwaysSameColumn ? await cursorOf(search, plain, between, second.watcher.landed(0).column) : undefined;
  // A game that drops every piece in one column is wrong only if it was plainly told another.
  const isPlainlyTold = namesColumn(plain.keep.slice(-1)) && plain.keep.every(isBinding);
  const isUntold = isAlwaysSameColumn ? !isPlainlyTold : !namesColumn(plain.keep);
  if (!cursor && (isUntold || (await sharesColumn(search, plain)))) {
    const what = text("cómo se elige la columna", "how the column is chosen");
    return { keys: { what, prompt: plain.keep.at(-1)?.prompt, screen: first.screen }, asides, isWhole: false };
  }
  const { invert, isSeen } = await findInversion(search, start, plain.keep, first.watcher.landed(0).held);
  const keys = keysOf(search, {
    ...plain,
    keep: withCursor(plain.keep, cursor),
    invert: isImpasse(invert) ? invert : withCursor(invert, cursor),
    cursor,
  });
  // A label is easier to misread than a yes or a no.
  const mayBeMisread = flipsIn(first).some(({ prompt }) => prompt && !prompt.isYesOrNo && prompt.offers.length > 0);
  return {
    keys: mayBeMisread ? { ...keys, confidence: "guess" } : keys,
    asides: asides.filter((aside, at) => asides.findIndex((other) => other.at === aside.at) === at),
    isWhole: isSeen && second !== undefined,
  };
}

/**
 * Tells the start of the game from a turn, which is the prompts that both drops end with.
 * Of the answers `between` the two turns, those given while the piece was falling are asides.
 */
function splitTurn(
  path: readonly Reply[],
  first: Experiment<WellWatcher>,
  second: Experiment<WellWatcher> | undefined,
) {
  const withPiece = path.slice(first.watcher.moments.findIndex(({ piece }) => piece.length > 0));
  const next = second?.replies ?? withPiece;
  let length = 0;
  while (length < withPiece.length && isSamePrompt(withPiece.at(-1 - length)?.prompt, next.at(-1 - length)?.prompt))
    length++;
  length ||= Math.min(withPiece.length, next.length);

  const between = next.slice(0, -length);
  const isFalling = (_: Reply, at: number): boolean => second?.watcher.moments[path.length + at]?.isFalling === true;
  const asides = between
    .filter(isFalling)
    .flatMap(({ prompt, answer }) => (prompt ? asideFor(prompt, answer, promptsOf(path)) : []));
  const isAside = ({ prompt }: Reply): boolean =>
    between.some((other, at) => isFalling(other, at) && isSamePrompt(other.prompt, prompt));
  const start = path.slice(0, -length);
  const plain = { start, keep: path.slice(-length), after: between.filter((reply) => !isAside(reply)) };
  return { plain, between, asides };
}

/** With one blank for the column, whatever its names are. */
function keysOf(search: Pick<TetrisSearch, "namings">, keys: Omit<TurnKeys, "columns" | "offered">): TurnKeys {
  const blank =
    Object.keys(search.namings).find((name) => keys.keep.some(({ answer }) => answer.includes(`$${name}`))) ?? "column";
  const renamed = (replies: readonly Reply[]): Reply[] =>
    replies.map((reply) => ({ ...reply, answer: reply.answer.replace(`$${blank}`, () => COLUMN) }));
  // The handout counts the columns from 1, and a person may want to allow a program that says that it does not.
  const countsFromZero = rangesIn(keys.keep.find(choosesColumn)?.prompt?.text ?? "").some(
    ([from, to]) => from === "0" && Number(to) === COLUMNS.length - 1,
  );
  const printed = promptsOf(keys.keep).flatMap((prompt) => [prompt.text, prompt.earlier]);
  const isGuessed = (reply: Reply): boolean =>
    !isBinding(reply) && !/^(<\w+>|<?n>?)$/.test(reply.answer) && !reply.prompt?.isYesOrNo;
  return {
    ...keys,
    keep: renamed(keys.keep),
    invert: isImpasse(keys.invert) ? keys.invert : renamed(keys.invert),
    columns: search.namings[blank] ?? DIGITS,
    confidence: countsFromZero || (!keys.cursor && keys.keep.some(isGuessed)) ? "guess" : "likely",
    offered: printed.flatMap(offersIn).flatMap(({ key, label }) => (label ? key.toLowerCase() : [])),
  };
}

/** No piece fell. If the plain answers were understood, that is the program's fault, and playing them will show it. */
function withoutDrop({ found, first }: SearchResult<WellWatcher>, opening: readonly Reply[]): FoundTurn {
  const experiment = found ?? first;
  const { watcher, ending, prompt, screen, replies } = experiment;
  const turn = sincePiece(experiment, opening);
  const column = turn.findIndex(choosesColumn);
  const pieces = [...watcher.moments.slice(-turn.length).map(({ piece }) => piece), watcher.piece];
  const next = folded((turn[column + 1]?.prompt ?? prompt)?.text ?? "");
  const isOver =
    WORDS.anotherGame.isIn(next) && GAME_OVER.isIn(next) && next !== folded(turn[column]?.prompt?.text ?? "");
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
  return { keys: { what, prompt: prompt ?? replies.at(-1)?.prompt, screen }, asides: [], isWhole: false };
}

/** Whether the run ended on answers that the program had no excuse to go wrong on. */
function isAtFault(experiment: Experiment<WellWatcher>, opening: readonly Reply[]): boolean {
  const { replies, watcher, ending } = experiment;
  if (watcher.piece.length > 0) return sincePiece(experiment, opening).every(isBinding);
  return replies.length === 0 || (ending?.kind === "fault" && replies.every(isStated));
}

function sincePiece({ watcher, replies }: Experiment<WellWatcher>, opening: readonly Reply[]): Reply[] {
  return replies.filter((_, at) => watcher.moments[opening.length + at]?.piece.length);
}

function namesColumn(replies: readonly Reply[]): boolean {
  return replies.some(choosesColumn);
}

/** Whether a digit tried for some other reason turned out to be the column, or another prompt took a column too. */
function namedColumnByChance({ replies, watcher }: Experiment<WellWatcher>): boolean {
  const last = replies.at(-1);
  if (replies.filter(choosesColumn).length > 1) return true;
  return !namesColumn(replies) && last?.confidence !== "stated" && last?.answer === `${watcher.landed(0).column}`;
}

function wasFlippedByGuess(experiment: Experiment<WellWatcher>): boolean {
  return !flipsIn(experiment).every(isBinding);
}

/** The answers after which the piece was shown upside down. */
function flipsIn({ watcher, replies }: Experiment<WellWatcher>): Reply[] {
  const pieces = [
    ...watcher.moments.slice(watcher.moments.length - replies.length).map(({ piece }) => piece),
    watcher.piece,
  ];
  const hasLanded = (at: number): boolean =>
    watcher.landings.some(({ answers }) => answers === watcher.moments.length - replies.length + at + 1);
  return replies.filter((_, at) => !hasLanded(at) && isReversalOf(pieces[at + 1] ?? [], pieces[at] ?? []));
}
