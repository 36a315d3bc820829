// The values of a parameter or a read that the lab file says nothing of, and which of them a statement may rule out.
import { once } from "../../common/once.ts";
import type { RoutineBody } from "../../runtime/routines.ts";
import type { Unit } from "../../runtime/runtime.ts";
import { reachedFrom } from "../../runtime/units.ts";
import { lexemesOf } from "../lexemes.ts";
import type { Solution } from "../part.ts";
import { type Clue, readClues } from "./clues.ts";
import { NumberGuess, type NumberScale } from "./number-guess.ts";
import { TextGuess } from "./text-guess.ts";

const USUAL_YEARS = [1950, 2050];

export interface Guess {
  readonly name: string;
  /** The values that the solution tests this one against for equality. One of them may end a loop. */
  readonly options: readonly (number | string)[];
  /** It is compared whole with several of those, so any other is none that the solution names. */
  readonly isOption: boolean;
  /** The limits that the solution sets to other things than the values, such as how many it keeps. */
  readonly limits: readonly number[];
  /** The values that the solution counts up to from this one, or takes it away from. */
  readonly countsUpTo: readonly string[];
  /** For several values on a line: what stands between them, and how many they are, or 0 for any number. */
  readonly row: { readonly separator: string; readonly length: number };
  readonly numbers: NumberGuess;
  readonly texts: TextGuess;
}

interface GuessOptions extends NumberScale {
  /** With these, the file's other routines give no clue. */
  readonly bodies?: readonly RoutineBody[];
  /** The solution's own calls, each with its arguments in the order of the values. */
  readonly examples?: readonly (readonly unknown[])[];
}

/** Guesses for the values that a file reads or takes, by name. */
export function guesserFor(
  { tools, mutator }: Solution,
  unit: Unit,
  values: readonly { readonly name: string }[],
  { bodies, examples = [], ...scale }: GuessOptions,
): (name: string) => Guess {
  const spelt = (source: string): string =>
    lexemesOf(source, tools)
      .map((one) => `${JSON.stringify(one)},`)
      .join("");
  const isUnused = ({ name, source }: RoutineBody): boolean =>
    bodies?.every((body) => body.name !== name && !source.includes(body.source)) ?? false;
  const kept = reachedFrom(unit).map((one) =>
    tools
      .bodies(one)
      .filter(isUnused)
      .reduce((code, { source }) => code.replace(spelt(source), ""), spelt(one.text)),
  );
  const clues = readClues(JSON.parse(`[${kept.join("").slice(0, -1)}]`), mutator.dialect.operators["="][0]);
  const isAbout = (clue: Clue, name: string): boolean => clue.names.includes(name.toLowerCase());
  // A constant that is compared with none of the values may be about any, under another name.
  const loose = clues.constants.filter((clue) => !values.some(({ name }) => isAbout(clue, name)));
  const shownFor = (name: string): number[] =>
    examples.map((args) => args[values.findIndex((one) => one.name === name)]).filter((one) => typeof one === "number");
  return once((name: string) => {
    const own = clues.constants.filter((clue) => isAbout(clue, name));
    const options = (own.length > 0 ? own : loose).filter(({ use }) => use === "equality").map(({ value }) => value);
    return {
      name,
      options: [...new Set(options)],
      isOption: own.filter(({ use, names }) => use === "equality" && names.length === 1).length > 1,
      limits: loose.flatMap(({ use, value }) => (use === "order" && typeof value === "number" ? value : [])),
      countsUpTo: clues.spans.flatMap(([from, to]) => (from === name.toLowerCase() ? to : [])),
      row: { separator: clues.separators[0] ?? " ", length: clues.pieces },
      numbers: new NumberGuess(
        name,
        { own, loose, clues },
        { ...scale, shown: clues.years.includes(name.toLowerCase()) ? USUAL_YEARS : shownFor(name) },
      ),
      texts: new TextGuess(name, [...own, ...loose], clues),
    };
  });
}
