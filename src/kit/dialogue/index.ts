// What a lab needs to find out how a program is played, and to play it.
export { GridFormat } from "../grids/formats.ts";
export { GridReader } from "../grids/grid-reader.ts";
export { type Cursor, findCursor, pressesThrough } from "./cursor.ts";
export { type Conversed, type Dialogue, Dialogues, strangers } from "./dialogues.ts";
export { type Endings, findEndings } from "./endings.ts";
export { type Errand, missingFrom } from "./errand.ts";
export { Explorer, type Searched, type Setup, type Trial, type Watcher } from "./explorer.ts";
export { askedIn, distinct, Guesser, isOnlyPause, isPause, isYesOrNo } from "./guesser.ts";
export type { Listener, Transcript } from "./interpreter.ts";
export { type KeyNames, Keyring } from "./keyring.ts";
export { type Aside, describeKeys, fill, type KeyTable } from "./keys.ts";
export { isMenu } from "./menus.ts";
export { numbersAsked, Scale } from "./numbers.ts";
export { offersIn, rangesIn } from "./offers.ts";
export { asideFor, COMPLAINT, folded, isSameQuestion, lastLineOf, type Question, wordedLines } from "./question.ts";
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
export { type Impasse, isImpasse, unfollowed, unfollowedFinding } from "./unfollowed.ts";
export { ASKS_FOR_ANOTHER_GAME, anyOf, GO_ON, opposed, QUIT, type Wish } from "./wishes.ts";
