// What a lab needs to find out how a program is played, and to play it.
export { type Conversed, type Dialogue, Dialogues, type Listener, strangers, type Transcript } from "./dialogues.ts";
export { Explorer, type Searched, type Trial, type Watcher } from "./explorer.ts";
export { askedIn, distinct, GO_ON, Guesser, isPause, isYesOrNo, opposed, type Wish } from "./guesser.ts";
export { type KeyNames, Keyring } from "./keyring.ts";
export { type Aside, describeKeys, fill, type KeyTable, typedAt } from "./keys.ts";
export { offersIn, rangesIn } from "./offers.ts";
export { asideFor, COMPLAINT, folded, isSameQuestion, type Question, wordedLines } from "./question.ts";
export { answersOf, questionsOf, type Stroke, strokesLeftOut, strokesOf } from "./strokes.ts";
export { type Impasse, unfollowed, unfollowedFinding } from "./unfollowed.ts";
