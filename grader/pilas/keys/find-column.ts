// Games in which typing a column's name is not all there is to choosing it.

import type { Prompt, Reply } from "pilas-grade";
import { ENTER, findCursor, GO_ON, isSamePrompt, type RowCursor, repliesOf } from "../../../src/internal.ts";
import { COLUMNS } from "../model/rules.ts";
import { ANY_COLUMN, CURSOR, choosesColumn, type TurnKeys } from "./keys.ts";
import type { TetrisSearch } from "./tetris-search.ts";
import { isReversalOf } from "./well-watcher.ts";

const MAX_OTHER_ANSWERS = 12;

/** A cursor, with the answer of the turn that its presses come before. */
export interface FoundCursor extends RowCursor {
  readonly drop: Reply;
}

/** Whether a column takes two answers: its name misses an end of the well, and another answer moves the piece too. */
export async function sharesColumn(
  search: TetrisSearch,
  { start, keep }: Pick<TurnKeys, "start" | "keep">,
): Promise<boolean> {
  const others = keep.filter((reply) => !choosesColumn(reply) && reply.prompt && !reply.prompt.asksForKey);
  const drop = async (turn: readonly Reply[], column: number): Promise<{ column: number; held: readonly string[] }> => {
    const name = (blank: string): string => search.namings[blank.slice(1)]?.[column - 1] ?? blank;
    const named = turn.map((reply) => ({ ...reply, answer: reply.answer.replace(ANY_COLUMN, name) }));
    return (await search.try([...start, ...named])).watcher.landed(0);
  };
  const usual = await drop(keep, 1);
  if (usual.column === 1 && (await drop(keep, COLUMNS.length)).column === COLUMNS.length) return false;
  for (const other of others) {
    for (const answer of search.guesser.all(other.prompt as Prompt, GO_ON).slice(0, MAX_OTHER_ANSWERS)) {
      const { column, held } = await drop(keep.with(keep.indexOf(other), answer), 1);
      if (column > 0 && column !== usual.column && !isReversalOf(held, usual.held)) return true;
    }
  }
  return false;
}

/** Finds the cursor of a game whose pieces fall in `home` whatever is typed. */
export async function cursorOf(
  search: TetrisSearch,
  { start, keep }: Pick<TurnKeys, "start" | "keep">,
  between: readonly Reply[],
  home: number,
): Promise<FoundCursor | undefined> {
  for (const [before, drop] of [...keep.entries()].reverse()) {
    const { prompt } = drop;
    const placeAfter = async (presses: readonly string[], turns: number): Promise<number | undefined> => {
      const turn = keep.toSpliced(before, 0, ...repliesOf(presses));
      const { watcher } = await search.try([...start, ...turn, ...(turns > 1 ? [...between, ...turn] : [])]);
      return watcher.landings[0]?.answers === start.length + turn.length ? watcher.landed(turns - 1).column : undefined;
    };
    const cursor =
      prompt && (await findCursor(search.guesser, { prompt, places: COLUMNS.length, start: home, placeAfter }));
    if (cursor) return { ...cursor, drop };
  }
  return undefined;
}

/** A turn's answers with the cursor's presses in their place. What stood for a column is then only the key that drops. */
export function withCursor(replies: readonly Reply[], cursor: FoundCursor | undefined): readonly Reply[] {
  if (!cursor) return replies;
  const { drop } = cursor;
  const at = replies.findLastIndex(({ answer, prompt }) => answer === drop.answer && isSamePrompt(prompt, drop.prompt));
  const fixed = replies.map((reply) => {
    const buildsLine = reply.prompt?.takesKeys && !reply.prompt.readsOneKey;
    return { ...reply, answer: reply.answer.replace(ANY_COLUMN, buildsLine ? ENTER : "1") };
  });
  return fixed.toSpliced(Math.max(0, at), 0, { answer: CURSOR, prompt: drop.prompt });
}
