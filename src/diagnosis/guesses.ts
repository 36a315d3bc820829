import type { Edit, EditKind } from "../languages/edits/edit.ts";
import type { Location } from "../languages/runtime.ts";
import type { MistakeKind } from "./mistakes.ts";
import { lineKey } from "./observer.ts";
import { type Cases, lineOnlyFailuresRun } from "./ranking.ts";
import type { Trials } from "./trials.ts";

const MAX_WRITES_TRIED = 24;
/** The edits that say of a line that it decides the failure. Most others can mend a case by accident from anywhere. */
const DECIDING: readonly EditKind[] = ["comparison", "condition", "logic", "missing-guard", "extra-statement"];

/** A line that the runs speak against, where no edit was found. */
export interface Guess extends Location {
  readonly kind: MistakeKind;
}

export interface Clues {
  readonly cases: Cases;
  readonly edits: readonly Edit[];
  readonly nearMisses: readonly Edit[];
  readonly typeErrors: readonly Location[];
}

/** What the runs alone can say, the strongest first. No line is better than a wrong one. */
export async function guesses({ cases, edits, nearMisses, typeErrors }: Clues, trials: Trials): Promise<Guess[]> {
  const { visits, fault } = cases.first;
  const as = (kind: MistakeKind, places: readonly (Location | undefined)[]): Guess[] =>
    places.flatMap((place) => (place ? { file: place.file, line: place.line, kind } : []));
  // Where nothing passes, the code is not written yet, and no line stands out.
  const writes = cases.passing.length > 0 ? await lastWrites(edits, cases, trials) : [];
  const deciding = nearMisses.filter(({ kind }) => DECIDING.includes(kind)).map(placeOf);
  return [
    ...as("type-error", [typeErrors.find((place) => visits.has(lineKey(place)))]),
    ...as("stops-here", [fault?.location]),
    ...as("only-in-failures", [lineOnlyFailuresRun(cases)]),
    ...as("decides", deciding.slice(0, 1)),
    ...as("last-written", writes),
  ];
}

/**
 * The assignments that the wrong result came from, the last to run first. One counts if the failing case shows something
 * else without it, which needs no model of either language's pointers, parameters or arrays.
 */
async function lastWrites(edits: readonly Edit[], cases: Cases, trials: Trials): Promise<Location[]> {
  const lateness = (edit: Edit): number => cases.first.visits.get(lineKey(placeOf(edit)))?.order ?? -1;
  const writes = edits
    .filter((edit) => edit.undoesWrite && lateness(edit) >= 0)
    .sort((a, b) => lateness(b) - lateness(a))
    .slice(0, MAX_WRITES_TRIED);
  trials.buildTogether(writes);
  const telling: Location[] = [];
  for (const write of writes) if ((await trials.first(write)).changesValues) telling.push(placeOf(write));
  return telling;
}

function placeOf({ unit, line }: Edit): Location {
  return { file: unit.path, line };
}
