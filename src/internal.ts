// What the built-in labs import besides the public API. The package does not offer it, so it may change at any time.
export { onceWeakly } from "./common/once.ts";
export { packagePath } from "./common/package.ts";
export { type KeyNames, Keyring } from "./contract/keyring.ts";
export { type Aside, fill, type KeyTable } from "./contract/keys.ts";
export type { KeyLearner } from "./contract/lab.ts";
export { type PlayedRun, unknownPrompts } from "./dialogue/aside-finder.ts";
export { findCursor, pressesThrough, type RowCursor } from "./dialogue/cursor.ts";
export { type Endings, findEndings, findWayOut } from "./dialogue/endings.ts";
export type { SearchResult, Setup } from "./dialogue/goal.ts";
export { Guesser } from "./dialogue/guesser.ts";
export { GO_ON, opposed } from "./dialogue/intent.ts";
export { ENTER } from "./dialogue/keys.ts";
export { folded } from "./dialogue/meaning.ts";
export { menuAt, missingFrom } from "./dialogue/menu-visit.ts";
export { numbersAsked, Scale } from "./dialogue/numbers.ts";
export { offersIn, rangesIn } from "./dialogue/offers.ts";
export type { PlannedReply, Planner, PlaybackLog } from "./dialogue/playback.ts";
export {
  answersOf,
  distinct,
  fillsBlank,
  hasBlank,
  isBinding,
  isStated,
  promptsOf,
  repliesLike,
  repliesOf,
} from "./dialogue/reply.ts";
export { asideFor, isMenu, isSamePrompt } from "./dialogue/same-prompt.ts";
export { type Impasse, isImpasse, judgeKeys, UNKNOWN_QUESTION } from "./dialogue/unfollowed.ts";
export { WORDS } from "./dialogue/vocabulary.ts";
export { Caller } from "./kit/cases/caller.ts";
export { rangeHint } from "./kit/findings.ts";
export { type GameCase, Player } from "./kit/game/player.ts";
export {
  type Breakdown,
  type Deviation,
  type Explainer,
  findingOf,
  type KnownMistake,
  outcomeOf,
  type ProgramsDeviation,
  type Ruling,
} from "./kit/game/ruling.ts";
export { packagedPaths } from "./kit/lab-file/open-lab.ts";
export { labUnit, starterPath } from "./kit/linking/lab-units.ts";
export { findMain, Implementations } from "./kit/linking/roles.ts";
export { findFieldUse, type GuardEvent, Swapper } from "./kit/linking/swapper.ts";
export { labSettings } from "./kit/settings.ts";
export { ITEMS, type Model, type Order } from "./kit/type/model.ts";
export { times } from "./kit/type/steps.ts";
export { type ModelCheck, TypePart, type TypePartSpec } from "./kit/type/type-part.ts";
export { definitionOf } from "./languages/list.ts";
export type { Layers } from "./runtime/abstract-type.ts";
export { isLimit } from "./runtime/faults.ts";
export { stemOf } from "./runtime/names.ts";
export type { Routine, Value } from "./runtime/routines.ts";
export type { Read } from "./runtime/runtime.ts";
export { declarationOf } from "./runtime/units.ts";
