// What a lab needs to find out how a program is played, and to play it.

export { findLoad, type Preset, type UnfedLoad } from "../grids/find-load.ts";
export { type FoundRandom, findRandom } from "../grids/find-random.ts";
export { GridFormat } from "../grids/formats.ts";
export { GridExplorer, type GridLab, type GridWatcher } from "../grids/grid-explorer.ts";
export { GridReader } from "../grids/grid-reader.ts";
export { type Cursor, findCursor, pressesThrough } from "./cursor.ts";
export { type Conversed, type Dialogue, Dialogues, strangers } from "./dialogues.ts";
export { type Endings, findEndings, findWayOut } from "./endings.ts";
export { type Errand, missingFrom } from "./errand.ts";
export { Explorer } from "./explorer.ts";
export { askedIn, distinct, Guesser, isPause, isYesOrNo } from "./guesser.ts";
export type { Listener, Transcript } from "./interpreter.ts";
export { type KeyNames, Keyring } from "./keyring.ts";
export { type Aside, fill, type KeyTable } from "./keys.ts";
export { isMenu } from "./menus.ts";
export { Scale } from "./numbers.ts";
export { offersIn, rangesIn } from "./offers.ts";
export { asideFor, COMPLAINT, folded, isSameQuestion, lastLineOf, type Question } from "./question.ts";
export type { Searched, Trial, Watcher } from "./search.ts";
export {
  answersLike,
  answersOf,
  hasBlank,
  isBinding,
  questionsOf,
  type Stroke,
  strokesLeftOut,
  strokesOf,
} from "./strokes.ts";
export {
  GUESSED,
  type Impasse,
  isImpasse,
  judgeKeys,
  UNKNOWN_QUESTION,
  unfollowed,
  unfollowedFinding,
} from "./unfollowed.ts";
export { ASKS_FOR_ANOTHER_GAME, anyOf, GO_ON, opposed, QUIT, type Wish } from "./wishes.ts";
