import type { RunOptions } from "pilas-grade";
import { findEndings, isSameQuestion, type Question, questionsOf, type Reply } from "../../../src/internal.ts";
import type { Piece } from "../model/rules.ts";
import { CURSOR, type EndingKeys, known, type TurnKeys } from "./keys.ts";
import type { TetrisSearch } from "./tetris-search.ts";
import { isSymmetric, WellWatcher } from "./well-watcher.ts";

/** A run that has just made a column overflow. */
export interface Overflow {
  readonly replies: readonly Reply[];
  readonly run: RunOptions;
  readonly makeDealer: () => () => Piece;
}

/** It should have stopped, so any further question is a fault. */
export const PLAYS_ON: EndingKeys = { again: undefined, quit: [] };

/** Finds how to leave a game that is over, and how to start another. */
export async function findEnding(lab: TetrisSearch, turn: TurnKeys, overflow: Overflow): Promise<EndingKeys> {
  const { replies: from, run } = overflow;
  const watch = (): WellWatcher => new WellWatcher(overflow.makeDealer(), { column: turn.columns });
  const plainTurn = turn.keep.filter(({ answer }) => answer !== CURSOR);
  const dropsAfter = async (replies: readonly Reply[]): Promise<WellWatcher | undefined> => {
    const { watcher } = await lab.try([...from, ...replies, ...plainTurn], { watch, run });
    return watcher.landings.at(-1)?.answers === from.length + replies.length + plainTurn.length ? watcher : undefined;
  };
  const asksForMove = (question: Question | undefined): boolean => isSameQuestion(question, turn.keep[0]?.question);
  const isInTurn = (question: Question | undefined): boolean =>
    questionsOf(turn.keep).some((asked) => isSameQuestion(asked, question));

  const over = await lab.try(from, { watch, run });
  const mayPlayOn = [turn.keep[0], turn.after[0]].some((reply) => isSameQuestion(reply?.question, over.question));
  const next = mayPlayOn ? await dropsAfter(asksForMove(over.question) ? [] : turn.after) : undefined;
  if (next) {
    const isErased = next.landings.at(-1)?.before.every((column) => column.length === 0);
    const hasStopped =
      over.watcher.pauses.includes(from.length) ||
      !asksForMove(over.question) ||
      turn.start.some(({ answer }) => /^[2-9]$/.test(answer));
    if (!isErased || !hasStopped) return PLAYS_ON;
    if (asksForMove(over.question)) return { again: [], quit: undefined };
  }

  const { again, quit, works } = await findEndings(lab, {
    from,
    watch,
    run,
    experiment: over,
    start: turn.start,
    // A program may skip its first question for a piece such as XOX.
    isNewGame: ({ watcher, question, replies }) =>
      (asksForMove(question) || (isSymmetric(watcher.piece) && isInTurn(question))) &&
      replies.length > 0 &&
      watcher.shows.some((answers) => answers > from.length),
  });
  if (!works.quit && !works.again && isInTurn(over.question)) return PLAYS_ON;
  const moved = turn.cursor?.stays && works.again && (await dropsAfter(known(again)));
  const keepsCursor = !!moved && moved.landed(moved.landings.length - 1).column !== turn.cursor?.start;
  return { again, quit, keepsCursor };
}
