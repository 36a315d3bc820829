// From what the search found to the places that a student is told of.
import { joinTexts, type Locale, type Text } from "../../common/text.ts";
import type { Certainty, Suspect } from "../../contract/report.ts";
import { type Edit, lineFinder, showEdit } from "../../runtime/edits/edit.ts";
import type { Location } from "../../runtime/runtime.ts";
import { MISTAKES, type SuspectKind } from "./mistakes.ts";
import { holds, MAX_LINES } from "./stretch.ts";

export const MAX_SUSPECTS = 3;
const CERTAINTIES: readonly Certainty[] = ["sure", "likely", "guess"];

export interface TypeErrorAt {
  readonly location: Location;
  readonly message: Text;
}

/** A suspect, before it is put into words. */
export interface SuspectPlace extends Omit<Suspect, "message" | "kind"> {
  readonly kind: SuspectKind;
  /** What follows the sentence of its kind. */
  readonly detail?: Text | undefined;
}

export function placeOf(edit: Edit, certainty: Certainty, checks: readonly string[]): SuspectPlace {
  // A loan may stand in for a whole statement, and the bug may be on any of its lines.
  const last = lineFinder(edit.source)(edit.changes.at(-1)?.end ?? 0);
  const endLine =
    edit.isBorrowed && !edit.adds && last > edit.line ? Math.min(last, edit.line + MAX_LINES - 1) : undefined;
  return { file: edit.unit.path, line: edit.line, endLine, certainty, kind: edit.kind, checks, edit: showEdit(edit) };
}

/** The other places for a cause: the edits that do as well, and the other end of what its own edit moves. */
export function alternativesTo(edit: Edit, rivals: readonly Edit[], checks: readonly string[]): SuspectPlace[] {
  const line = lineFinder(edit.source)(edit.alsoAt ?? edit.at);
  const otherEnd = { ...placeOf(edit, "guess", checks), line, endLine: undefined, edit: undefined };
  return [...rivals.map((rival) => placeOf(rival, "guess", checks)), otherEnd].map((one) => ({
    ...one,
    isAlternative: true,
  }));
}

function isStretch({ line, endLine = line }: SuspectPlace): boolean {
  return endLine > line;
}

/** Each cause has its place, the surest first, before any has a second. */
export function suspectsFrom(
  places: readonly SuspectPlace[],
  typeErrors: readonly TypeErrorAt[],
  locale: Locale,
): Suspect[] {
  const rank = ({ certainty, isAlternative }: SuspectPlace): number =>
    isAlternative ? CERTAINTIES.length : CERTAINTIES.indexOf(certainty);
  const chosen: SuspectPlace[] = [];
  for (const place of places.toSorted((a, b) => rank(a) - rank(b))) {
    // A line beside an earlier one tells the student nothing new, and nor does a stretch that starts where one does.
    const isKnown = (other: SuspectPlace): boolean =>
      other.file === place.file && Math.abs(other.line - place.line) <= 1 && isStretch(other) === isStretch(place);
    if (!chosen.some(isKnown)) chosen.push(place);
  }
  return chosen.slice(0, MAX_SUSPECTS).map(({ detail, ...place }) => {
    const typeError = typeErrors.find(({ location }) => !place.endLine && holds(place, location));
    return {
      ...place,
      endLine: isStretch(place) ? place.endLine : undefined,
      message: joinTexts([MISTAKES[place.kind], detail, typeError?.message])[locale],
    };
  });
}
