// The public API, and all that a lab may import. Everything here is a promise: docs/labs.md describes it.
export { UserError } from "./common/errors.ts";
export { once } from "./common/once.ts";
export { Random } from "./common/random.ts";
export { type Locale, type Text, text } from "./common/text.ts";
export { type Dialogue, Dialogues } from "./grading/dialogues.ts";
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
} from "./grading/lab.ts";
export { fail, note, pass, skip } from "./grading/lab.ts";
export { type Picked, pickUnit } from "./grading/pick-unit.ts";
export type { Evidence, Frame, Report, Screen } from "./grading/report.ts";
export { plainName } from "./runtime/names.ts";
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
  Workspace,
} from "./runtime/runtime.ts";
export { STOP } from "./runtime/runtime.ts";
export { readJson } from "./submission/read-json.ts";
export { diffCalls, formatCall, parseCall } from "./trace/calls.ts";
