// A parameter that lacks Var. It only explains a failure that a run has shown, and never decides one.
import { type Location, type Text, text, type Unit } from "pilas-grade";

const CHANGERS = ["CREAR_PILA", "INSERTAR_PILA", "ELIMINAR_PILA"];
const CHANGED = new RegExp(`\\b(?:${CHANGERS.join("|")})\\s*\\(\\s*(\\w+)`, "gi");
const COMMENT_OR_STRING = /\{[^}]*\}?|\(\*[\s\S]*?(?:\*\)|$)|\/\/.*|'[^'\n]*'?/g;

interface Mistake {
  readonly hint: Text;
  readonly location: Location;
}

interface Routine {
  readonly name: string;
  readonly line: number;
  /** From its name up to the next routine, without comments or strings. */
  readonly code: string;
}

/** A procedure of the game that changes a stack, or a whole well, that it was given by value. */
export function missingVarInGame(unit: Unit): Mistake | undefined {
  for (const { name, line, code } of routinesOf(unit)) {
    const groups = /^\w+\s*\(([^)]*)\)\s*;/.exec(code)?.[1]?.split(";") ?? [];
    const byValue = groups.filter((group) => !/^\s*(var|out)\s/i.test(group));
    const names = new Set(byValue.flatMap((group) => group.split(":")[0]?.toLowerCase().match(/\w+/g) ?? []));
    const changed = [...code.matchAll(CHANGED)].find(([, argument = ""]) => names.has(argument.toLowerCase()));
    if (changed) return mistake(name, changed[1] as string, { file: unit.path, line });
  }
  return undefined;
}

function mistake(routine: string, parameter: string, location: Location): Mistake {
  const hint = text(
    `A ${routine} le falta «Var» delante de ${parameter}: sin él cambia una copia, y el cambio se pierde.`,
    `${routine} lacks "Var" before ${parameter}: without it, it changes a copy, and the change is lost.`,
  );
  return { hint, location };
}

function routinesOf({ text: source }: Unit): Routine[] {
  const bare = source.replace(COMMENT_OR_STRING, (skipped) => skipped.replace(/[^\n]/g, ""));
  let next = 1;
  const parts = bare.split(/\b(?:procedure|function)[ \t]+/i).map((code) => {
    const line = next;
    next += code.split("\n").length - 1;
    // The main program may follow an "end;" that starts its line.
    const [own = ""] = code.split(/(?<=^end;)/im);
    return { name: /^\w*/.exec(code)?.[0] ?? "", line, code: own };
  });
  return parts.slice(1);
}
