import { situationsOf } from "../model/situations.ts";
import type { GameVerdict } from "./game-judge.ts";
import type { TetrisReferee } from "./referee.ts";

/**
 * The earliest failed game that accounts for this one, which may be itself. A program that gets a kind of move wrong
 * shows it differently in each game, and the simplest game explains it best.
 */
export function rootFailure(verdict: GameVerdict, all: readonly GameVerdict[]): GameVerdict {
  const later = verdict.playthrough.referee;
  const root = all
    .slice(0, all.indexOf(verdict))
    .find(({ playthrough }, at) => !playthrough.passed && accountsFor(playthrough.referee, later, at === 0));
  return root ? rootFailure(root, all) : verdict;
}

function accountsFor(earlier: TetrisReferee, later: TetrisReferee, isPlainestGame: boolean): boolean {
  if (earlier.deviation?.kind === "unfollowed") return false;
  // A crash has its own line, and the score is kept apart from the well.
  const isApart = (kind: string): boolean => (earlier.deviation?.kind === kind) !== (later.deviation?.kind === kind);
  if (later.deviation?.kind === "fault" || isApart("fault") || isApart("score")) return false;
  const [wrong, met] = [rulesAtStake(earlier), rulesAtStake(later)];
  return wrong.length > 0 ? wrong.every((rule) => met.includes(rule)) : isPlainestGame;
}

/** What the failed move asked for, beyond a plain drop. Whoever makes three matches also makes two. */
function rulesAtStake({ steps, deviation }: TetrisReferee): string[] {
  const position = steps.at(-1)?.position;
  if (!position) return [];
  const inversion = situationsOf(position).filter((name) => name === "inverted");
  if (deviation?.kind === "inverted-piece") return inversion;
  const matches = Array.from({ length: position.drop.points }, (_, index) => `match-${index + 1}`);
  return [...inversion, ...matches, ...(position.drop.overflows ? ["overflow"] : [])];
}
