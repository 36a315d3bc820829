import { distinct, type Stroke } from "pilas-grade";
import { COLUMNS } from "../model/rules.ts";
import type { Experiments } from "./experiments.ts";
import type { Cursor, TurnKeys } from "./keys.ts";
import { LEFT, RIGHT } from "./wishes.ts";

const USUAL = { left: ["<Left>", "a", "o", "4", "-", "<"], right: ["<Right>", "d", "p", "6", "+", ">"] };
const MAX_KEYS_TRIED = 30;

export interface FoundCursor extends Cursor {
  /** The index of the turn's answer before which it is moved. */
  readonly before: number;
}

/**
 * For a game whose pieces fall in `home` whatever is typed: finds the keys that make them fall one column to either side.
 * `firstTurn` leads from the program's start to its second turn.
 */
export async function findCursor(
  lab: Experiments,
  { start, keep }: Pick<TurnKeys, "start" | "keep">,
  firstTurn: readonly Stroke[],
  home: number,
): Promise<FoundCursor | undefined> {
  for (const [before, { question }] of [...keep.entries()].reverse()) {
    if (!question) continue;
    const turnWith = (presses: readonly string[]): Stroke[] =>
      keep.toSpliced(before, 0, ...presses.map((answer) => ({ answer })));
    const landsIn = async (presses: readonly string[]): Promise<number | undefined> => {
      const { watcher } = await lab.try([...start, ...turnWith(presses)]);
      const fellAtTheEnd = watcher.landings[0]?.answers === start.length + keep.length + presses.length;
      return fellAtTheEnd ? watcher.landed(0).column : undefined;
    };
    const keyThatMoves = async (
      side: "left" | "right",
      first: readonly string[],
      to: number,
    ): Promise<string | undefined> => {
      const wish = side === "left" ? LEFT : RIGHT;
      const others = lab.guesser.others(question, wish);
      const usual = others.filter(({ answer }) =>
        USUAL[side].some((key) => [key, `<${key}>`].includes(answer.toLowerCase()) || key === answer),
      );
      for (const { answer } of distinct([...lab.guesser.offered(question, wish), ...usual, ...others]).slice(
        0,
        MAX_KEYS_TRIED,
      ))
        if ((await landsIn([...first, answer])) === to) return answer;
      return undefined;
    };

    // At an edge, the key that leads back can be seen to work only after the other.
    const [away, back, step] =
      home < COLUMNS.length - 1 ? (["right", "left", 1] as const) : (["left", "right", -1] as const);
    const awayKey = await keyThatMoves(away, [], home + step);
    if (!awayKey) continue;
    const backKey = await keyThatMoves(back, [awayKey, awayKey], home + step);
    const wraps = (await landsIn(COLUMNS.map(() => awayKey))) === home;
    if (!backKey && !wraps) continue;
    const between = firstTurn.slice(start.length + keep.length);
    const { watcher } = await lab.try([...start, ...turnWith([awayKey]), ...between, ...turnWith([awayKey])]);
    const stays = watcher.landed(1).column === home + 2 * step;
    const keys = away === "right" ? { right: awayKey, left: backKey } : { left: awayKey, right: backKey };
    return { ...keys, start: home, stays, wraps, before };
  }
  return undefined;
}
