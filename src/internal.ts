// What the built-in labs import besides the public API. The package does not offer it, so it may change at any time.
export { packagePath } from "./common/package.ts";
export { Caller } from "./kit/cases/caller.ts";
export { type PlayedRun, unknownPrompts } from "./kit/dialogue/aside-finder.ts";
export { findCursor, pressesThrough, type RowCursor } from "./kit/dialogue/cursor.ts";
export { type Endings, findEndings, findWayOut } from "./kit/dialogue/endings.ts";
export type { SearchResult, Setup } from "./kit/dialogue/goal.ts";
export { GO_ON, opposed } from "./kit/dialogue/intent.ts";
export { type KeyNames, Keyring } from "./kit/dialogue/keyring.ts";
export { type Aside, ENTER, fill, type KeyTable } from "./kit/dialogue/keys.ts";
export { folded } from "./kit/dialogue/meaning.ts";
export { menuAt, missingFrom } from "./kit/dialogue/menu-visit.ts";
export { numbersAsked, Scale } from "./kit/dialogue/numbers.ts";
export { offersIn, rangesIn } from "./kit/dialogue/offers.ts";
export type { PlannedReply, Planner, PlaybackLog } from "./kit/dialogue/playback.ts";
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
} from "./kit/dialogue/reply.ts";
export { asideFor, isMenu, isSamePrompt } from "./kit/dialogue/same-prompt.ts";
export { type Impasse, isImpasse, judgeKeys, UNKNOWN_QUESTION } from "./kit/dialogue/unfollowed.ts";
export { WORDS } from "./kit/dialogue/vocabulary.ts";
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
export { findFieldUse, type GuardEvent } from "./kit/linking/inside-use.ts";
export { labUnit } from "./kit/linking/lab-units.ts";
export { findMain, Implementations } from "./kit/linking/roles.ts";
export { Swapper } from "./kit/linking/swapper.ts";
export { labSettings } from "./kit/settings.ts";
export { ITEMS, type Model, type Order } from "./kit/type/model.ts";
export { times } from "./kit/type/steps.ts";
export { type ModelCheck, TypePart, type TypePartSpec } from "./kit/type/type-part.ts";
export type { Layers } from "./languages/abstract-type.ts";
export { isLimit } from "./languages/faults.ts";
export type { Routine, Value } from "./languages/routines.ts";
export { declarationOf } from "./languages/units.ts";
