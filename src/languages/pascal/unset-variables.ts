import type { Edits } from "./edits.ts";
import { type PascalRoutine, routinesOf, type TokenSpan } from "./syntax.ts";
import type { PascalUnit } from "./unit.ts";

const ZEROS: readonly (readonly [types: RegExp, zero: string])[] = [
  [/^((long|short|small)int|integer|int64|byte|word|cardinal|real|single|double|extended)$/, "0"],
  [/^boolean$/, "False"],
  [/^char$/, "#0"],
  [/^string$/, "''"],
  [/^\^$/, "nil"],
];

/**
 * Garbage is always the same, so what is never set can look right. Where new memory is asked to hold zeros, each
 * local variable and each plain result starts as zeros too, and a run that depends on them goes another way.
 */
export function varyUnsetVariables(unit: PascalUnit, edits: Edits): void {
  for (const routine of routinesOf(unit.syntax)) {
    const [block] = routine.body;
    const clearing = [...clearingOfVariables(routine, unit), ...clearingOfResult(routine, unit)];
    if (block?.kind === "compound" && clearing.length > 0)
      edits.insertBefore(block.first + 1, `if PgStartsAsZeros then begin ${clearing.join(" ")} end;`);
  }
}

function clearingOfVariables({ declarations }: PascalRoutine, { tokens }: PascalUnit): string[] {
  // These start with a value of their own, or lie over another variable.
  const isSet = ({ first, last }: TokenSpan): boolean =>
    tokens.slice(first, last + 1).some(({ lower }) => lower === "=" || lower === "absolute");
  return declarations
    .filter((one) => one.as === "var" && !isSet(one))
    .flatMap(({ names }) => names.map(({ text }) => `System.FillChar(${text}, System.SizeOf(${text}), 0);`));
}

/** A function's name can only be assigned to, so its zero must be written in its type. */
function clearingOfResult({ name, header, declarations }: PascalRoutine, { tokens, syntax }: PascalUnit): string[] {
  const isNamesake = ({ lower }: PascalRoutine["name"]): boolean => lower === name.lower;
  // Turbo Pascal lets a body leave out the result of its announcement.
  const whole =
    header.last > header.first + 1 ? header : syntax.declarations.find(({ names }) => names.some(isNamesake));
  const inner = [...tokens.slice(header.first + 2, header.last), ...declarations.flatMap(({ names }) => names)];
  if (!whole || tokens[whole.last - 1]?.text !== ":" || inner.some(isNamesake)) return [];
  const written = tokens[whole.last]?.lower;
  const alias = syntax.declarations.find(({ as, names }) => as === "type" && names[0]?.lower === written);
  const type = (alias ? tokens[alias.first + 2]?.lower : written) ?? "";
  return ZEROS.filter(([types]) => types.test(type)).map(([, zero]) => `${name.text} := ${zero};`);
}
