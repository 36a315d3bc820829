// Proof, from the games that were played, that a game depends on what a stack is like inside.
import { type Call, type Finding, type Location, text, type Unit } from "pilas-grade";
import type { Verdict } from "./games/game-judge.ts";
import type { Assembly } from "./linking/assembly.ts";

export const USE_THE_OPERATIONS = text(
  "El juego solo puede usar una pila a través de sus operaciones. Lo que ellas no dan, como la altura, se lleva aparte.",
  "The game may use a stack only through its operations. What they do not give, such as the height, is kept separately.",
);

const PRINTING_OR_PARENTHESIS = /\b(console\.\w+|Escribir|stdout\.write)\s*\(|[()]/g;
const LINES_OF_DOUBT = 3;

/** Something that the guard around a stack saw the game do. */
interface Sighting {
  readonly call: Call;
  readonly isOnOwnUnit: boolean;
  readonly crashedThere: boolean;
}

export function findInsideUse(assembly: Assembly, verdicts: readonly Verdict[]): Finding | undefined {
  const sightings = verdicts.flatMap(({ tried }) =>
    [...tried].flatMap(([unit, { runs }]) =>
      runs.flatMap(({ host: { stackEvents, deviation } }) =>
        stackEvents.map((call) => ({
          call,
          isOnOwnUnit: unit !== undefined,
          crashedThere: deviation?.kind === "fault" && deviation.fault.location?.line === call.location?.line,
        })),
      ),
    ),
  );
  return findField(assembly, sightings) ?? findHandMade(verdicts, sightings);
}

function findField({ stackUnits, units }: Assembly, sightings: readonly Sighting[]): Finding | undefined {
  const sourceAt = (at: Location | undefined): Unit | undefined => units.find(({ path }) => path === at?.file);
  const isProof = ({ call: { name, args, location }, crashedThere }: Sighting): boolean => {
    if (name !== "Campo") return false;
    const [field = ""] = args;
    const uses = sightings.filter(({ call, isOnOwnUnit }) => isOnOwnUnit && call.args[0] === field);
    // Asking for what no unit has is a slip, such as taking one stack for the array of them.
    const exists =
      uses.some(({ call }) => call.args[1]) || stackUnits.some(({ words }) => words.has(field.toLowerCase()));
    // A method is one more operation, as long as no unit turns out to lack it.
    const isOperation =
      uses.length > 0
        ? uses.every(({ call }) => call.name === "Metodo")
        : stackUnits.every(({ text }) => text.includes(`${field}(`));
    return exists && !isOperation && (crashedThere || !isOnlyPrinted(field, sourceAt(location)?.text ?? ""));
  };
  const look = sightings.find(isProof)?.call;
  if (!look) return undefined;
  const field = look.args[0]?.slice(0, 40) ?? "";
  return {
    message: text(
      `El juego toca directamente «${field}» dentro de una pila.`,
      `The game reaches directly for "${field}" inside a stack.`,
    ),
    hint: USE_THE_OPERATIONS,
    location: look.location && lineThatNames(field, look.location, sourceAt(look.location)),
  };
}

/** A game that plays perfectly with objects that are no stacks of ours has written out one unit's fields itself. */
function findHandMade(verdicts: readonly Verdict[], sightings: readonly Sighting[]): Finding | undefined {
  const made = sightings.find(({ call }) => call.name === "SinPila" && call.args[0] === "object");
  if (!made || !verdicts.every(({ playthrough }) => playthrough.passed)) return undefined;
  return {
    message: text(
      "Esta operación recibe una pila que el juego ha construido a mano, sin CREAR_PILA.",
      "This operation is given a stack that the game has built by hand, without CREAR_PILA.",
    ),
    hint: USE_THE_OPERATIONS,
    location: made.call.location,
  };
}

/** Whether `.field` stands in the source only among the arguments of calls that print. */
function isOnlyPrinted(field: string, source: string): boolean {
  let [unprinted, from, depth] = ["", 0, 0];
  for (const { 0: token, 1: printer, index } of source.matchAll(PRINTING_OR_PARENTHESIS)) {
    if (depth === 0 && !printer) continue;
    if (depth === 0) unprinted += source.slice(from, index);
    depth += token === ")" ? -1 : 1;
    from = index + token.length;
  }
  const isUsedIn = (code: string): boolean =>
    [...code.matchAll(/\.([\p{L}\d_$]+)/gu)].some(([, member]) => member === field);
  return isUsedIn(source) && !isUsedIn(unprinted + source.slice(from));
}

/** A destructuring has no position of its own, and is reported at the statement before it. */
function lineThatNames(field: string, { file, line }: Location, unit: Unit | undefined): Location {
  const lines = unit?.text.split("\n").slice(line - 1, line + LINES_OF_DOUBT) ?? [];
  return {
    file,
    line:
      line +
      Math.max(
        0,
        lines.findIndex((code) => code.includes(field)),
      ),
  };
}
