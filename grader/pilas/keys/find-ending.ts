import type { Prompt, Reply, RunOptions } from "pilas-grade";
import { findEndings, isSamePrompt, promptsOf } from "../../../src/internal.ts";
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
export async function findEnding(search: TetrisSearch, turn: TurnKeys, overflow: Overflow): Promise<EndingKeys> {
  const { replies: from, run } = overflow;
  const watch = (): WellWatcher => new WellWatcher(overflow.makeDealer(), { column: turn.columns });
  const plainTurn = turn.keep.filter(({ answer }) => answer !== CURSOR);
  const dropsAfter = async (replies: readonly Reply[]): Promise<WellWatcher | undefined> => {
    const { watcher } = await search.try([...from, ...replies, ...plainTurn], { watch, run });
    return watcher.landings.at(-1)?.answers === from.length + replies.length + plainTurn.length ? watcher : undefined;
  };
  const asksForMove = (prompt: Prompt | undefined): boolean => isSamePrompt(prompt, turn.keep[0]?.prompt);
  const isInTurn = (prompt: Prompt | undefined): boolean =>
    promptsOf(turn.keep).some((asked) => isSamePrompt(asked, prompt));

  const over = await search.try(from, { watch, run });
  const mayPlayOn = [turn.keep[0], turn.after[0]].some((reply) => isSamePrompt(reply?.prompt, over.prompt));
  const next = mayPlayOn ? await dropsAfter(asksForMove(over.prompt) ? [] : turn.after) : undefined;
  if (next) {
    const isErased = next.landings.at(-1)?.before.every((column) => column.length === 0);
    const hasStopped =
      over.watcher.pauses.includes(from.length) ||
      !asksForMove(over.prompt) ||
      turn.start.some(({ answer }) => /^[2-9]$/.test(answer));
    if (!isErased || !hasStopped) return PLAYS_ON;
    if (asksForMove(over.prompt)) return { again: [], quit: undefined };
  }

  const { again, quit, works } = await findEndings(search, {
    from,
    watch,
    run,
    experiment: over,
    start: turn.start,
    // A program may skip its first question for a piece such as XOX.
    isNewGame: ({ watcher, prompt, replies }) =>
      (asksForMove(prompt) || (isSymmetric(watcher.piece) && isInTurn(prompt))) &&
      replies.length > 0 &&
      watcher.shows.some((answers) => answers > from.length),
  });
  if (!works.quit && !works.again && isInTurn(over.prompt)) return PLAYS_ON;
  const moved = turn.cursor?.stays && works.again && (await dropsAfter(known(again)));
  const keepsCursor = !!moved && moved.landed(moved.landings.length - 1).column !== turn.cursor?.start;
  return { again, quit, keepsCursor };
}
