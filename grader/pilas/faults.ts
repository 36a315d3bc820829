import { type Fault, type Finding, type Location, type Run, type Text, text, type Unit } from "pilas-grade";
import type { DriverHost } from "./linking/driver.ts";
import { exportsName, reachedFrom } from "./linking/roles.ts";

/** A fault as a finding. All the limits of one program count as one cause, since which is met first varies. */
export function faultFinding({ kind, ...fault }: Fault, subject: string): Finding {
  const { location } = fault;
  const isLimit = kind === "runaway" || kind === "memory";
  const cause =
    isLimit || kind === "unwritten"
      ? `${subject}:${isLimit}`
      : `${location?.file ?? subject}:${location?.line}:${kind}`;
  return { ...fault, cause };
}

/** Adds to `hint` what Pascal's range checks would have caught. */
export function rangeHint(at: Location | undefined, hint?: Text): Text | undefined {
  if (!at) return hint;
  return text(
    `${hint?.es ?? ""} Un índice o un valor se sale de su rango en ${at.file}:${at.line}.`.trim(),
    `${hint?.en ?? ""} An index or a value leaves its range at ${at.file}:${at.line}.`.trim(),
  );
}

/** Why a driver could not carry out all its orders on `unit`, if it could not. */
export function driverProblem({ host, ending }: Run<DriverHost>, unit: Unit): Finding | undefined {
  const missing = host.find("Falta")?.args[0];
  const location = { file: unit.path, line: 1 };
  if (missing) return missingExport(unit, missing);
  if (ending.kind === "fault") {
    return faultFinding({ ...ending.fault, location: ending.fault.location ?? location }, unit.path);
  }
  if (ending.kind === "stopped" && host.isReady) return undefined;
  return {
    message: text(
      "La unidad termina el programa, o se queda pidiendo datos.",
      "The unit ends the program, or keeps asking for input.",
    ),
    hint: text(
      "Una unidad solo ofrece sus operaciones. Quita el código de prueba que se ejecute al cargarla.",
      "A unit only offers its operations. Take out any test code that runs when it is loaded.",
    ),
    location: (ending.kind === "finished" && ending.location) || location,
  };
}

export function missingExport(unit: Unit, name: string): Finding {
  return {
    message: text(`La unidad no ofrece ${name}.`, `The unit does not offer ${name}.`),
    hint: text(
      "Debe llamarse exactamente así y verse desde fuera: con «export» en TypeScript, o en la «interface» en Pascal.",
      'It must have exactly that name and be visible from outside: with "export" in TypeScript, or in the "interface" in Pascal.',
    ),
    location: { file: unit.path, line: unit.words.get(name.toLowerCase()) ?? 1 },
  };
}

/** Where a unit declares one of its exports. */
export function declarationOf(unit: Unit, name: string): Location {
  const declaring = reachedFrom(unit).findLast((part) => exportsName(part, name)) ?? unit;
  return {
    file: declaring.path,
    line: declaring.exports.find((exported) => exported.name.toUpperCase() === name)?.line ?? 1,
  };
}
