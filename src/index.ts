// The public API, and all that a lab may import. Everything here is a promise: docs/labs.md describes it.
export { UserError } from "./common/errors.ts";
export { once } from "./common/once.ts";
export { packagePath, readPackageFile } from "./common/package.ts";
export { Random } from "./common/random.ts";
export { type Locale, type Text, text } from "./common/text.ts";
export type {
  Check,
  Finding,
  FixtureContext,
  Lab,
  LabContext,
  Outcome,
  Playable,
  PlayContext,
  Proof,
  Retry,
} from "./grading/lab.ts";
export { fail, note, pass, skip } from "./grading/lab.ts";
export { type Picked, pickUnit } from "./grading/pick-unit.ts";
export type { Evidence, Frame, Report, Screen } from "./grading/report.ts";
export { diffCalls, formatCall, parseCall } from "./kit/calls.ts";
export { Caller, type Failure } from "./kit/cases/caller.ts";
export type { Expectation, Sequence } from "./kit/cases/results.ts";
export * from "./kit/dialogue/index.ts";
export { faultFinding, rangeHint } from "./kit/findings.ts";
export { type FixtureFile, proveTraces, readFixtureFiles, saveTrace, type Tracer } from "./kit/fixtures.ts";
export { labFromFile, packagedPaths } from "./kit/lab-file/open-lab.ts";
export { findFieldUse, type Sighting } from "./kit/linking/inside-use.ts";
export { labUnit } from "./kit/linking/lab-units.ts";
export { findMain, Implementations } from "./kit/linking/roles.ts";
export { Swapper } from "./kit/linking/swapper.ts";
export { labSettings } from "./kit/settings.ts";
export { ITEMS, type Model, type Order } from "./kit/type/model.ts";
export { times } from "./kit/type/steps.ts";
export { type ModelCheck, TypePart, type TypePartSpec } from "./kit/type/type-part.ts";
export type { Layers } from "./languages/abstract-type.ts";
export { isLimit } from "./languages/faults.ts";
export { plainName } from "./languages/names.ts";
export type { Routine, Step, Value, ValueType } from "./languages/routines.ts";
export type {
  Call,
  Ending,
  Fault,
  Host,
  Import,
  Language,
  Linker,
  Location,
  Program,
  Read,
  Run,
  RunOptions,
  Stop,
  Unit,
  Wait,
  Workspace,
} from "./languages/runtime.ts";
export { END_OF_INPUT, keypress, STOP } from "./languages/runtime.ts";
export type { Row, Screen as Terminal, View } from "./languages/screen.ts";
export { declarationOf, exportOf, reachedFrom } from "./languages/units.ts";
export { readJson } from "./submission/read-json.ts";
