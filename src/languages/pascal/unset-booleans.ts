import type { Edits } from "./edits.ts";
import { type Routine, routinesOf, type Span } from "./syntax.ts";
import type { PascalUnit } from "./unit.ts";

/**
 * Garbage always reads as True, so a Boolean that is never set can look right. Where new memory is asked to hold
 * zeros, each Boolean result and local variable starts as False.
 */
export function varyUnsetBooleans(unit: PascalUnit, edits: Edits): void {
  if (!unit.words.has("boolean")) return;
  for (const routine of routinesOf(unit.syntax)) {
    const [block] = routine.body;
    const clearing = booleansOf(routine, unit).map((name) => `${name} := False;`);
    if (block?.kind === "compound" && clearing.length > 0)
      edits.insertBefore(block.first + 1, `if PgStartsAsZeros then begin ${clearing.join(" ")} end;`);
  }
}

function booleansOf({ name, header, declarations }: Routine, { tokens, syntax }: PascalUnit): string[] {
  const isBoolean = ({ last }: Span): boolean => tokens[last]?.lower === "boolean" && tokens[last - 1]?.text === ":";
  const variables = declarations.filter((one) => one.as === "var" && isBoolean(one)).flatMap(({ names }) => names);
  const isNamesake = ({ lower }: Routine["name"]): boolean => lower === name.lower;
  // Turbo Pascal lets a body leave out the result of its announcement.
  const whole =
    header.last > header.first + 1 ? header : syntax.declarations.find(({ names }) => names.some(isNamesake));
  const inner = [...tokens.slice(header.first + 2, header.last), ...declarations.flatMap(({ names }) => names)];
  const hasResult = whole && isBoolean(whole) && !inner.some(isNamesake);
  return [...variables, ...(hasResult ? [name] : [])].map(({ text }) => text);
}
