// The values of a parameter or a read that the lab file says nothing of, and which of them a statement may rule out.
import { once } from "../../common/once.ts";
import type { Random } from "../../common/random.ts";
import type { Body } from "../../languages/routines.ts";
import type { Unit } from "../../languages/runtime.ts";
import { reachedFrom } from "../../languages/units.ts";
import type { Trait } from "../doubts.ts";
import { lexemesOf } from "../lexemes.ts";
import type { Solution } from "../part.ts";
import { type Clues, readClues } from "./clues.ts";

/** What one case leans to: everyday values, the smallest, those that the solution names, or a trait. */
export type Mood = "plain" | "small" | "named" | Trait;

/** A trait of one value: `trait:name`, and after another colon what sets it apart from others of that trait. */
export type Mark = `${Trait}:${string}`;

// What a Turbo Pascal Integer holds, with room for a small sum.
const LARGEST = 30_000;
const SMALLEST_THRESHOLD = 4;
const WORDS = (
  "jirafa kiwi tomate zebra pluma violeta quijote murcielago wolfram bruno ximena hugo fresa nube yogur " +
  "oso radar reconocer anna level amor roma mora ramo banana letter cactus psst"
).split(" ");
const LETTERS = "abcdefghijklmnopqrstuvwxyz";
const SIGNS = ".,-!?1372";

interface Scale {
  /** The largest ordinary number, where the solution gives no clue. */
  readonly usualMax: number;
  /** Values should often be equal, so only a clue about that very value widens them. */
  readonly isCrowded?: boolean;
}

/** Guesses for the values that a file reads or takes. With `bodies`, its other routines give no clue. */
export function guesserFor(
  { tools, mutator }: Solution,
  unit: Unit,
  values: readonly { readonly name: string }[],
  { bodies, ...scale }: Scale & { readonly bodies?: readonly Body[] },
): (name: string) => Guess {
  const spelt = (source: string): string =>
    lexemesOf(source, tools)
      .map((one) => `${JSON.stringify(one)},`)
      .join("");
  const isUnused = ({ name, source }: Body): boolean =>
    bodies?.every((body) => body.name !== name && !source.includes(body.source)) ?? false;
  const kept = reachedFrom(unit).map((one) =>
    tools
      .bodies(one)
      .filter(isUnused)
      .reduce((code, { source }) => code.replace(spelt(source), ""), spelt(one.text)),
  );
  const clues = readClues(JSON.parse(`[${kept.join("").slice(0, -1)}]`), mutator.dialect.operators["="][0]);
  return once(
    (name: string) =>
      new Guess(
        clues,
        name,
        values.map((one) => one.name),
        scale,
      ),
  );
}

export class Guess {
  readonly name: string;
  /** The largest number that is ordinary. */
  readonly max: number;
  /** The values that the solution tests this one against for equality. One of them may end a loop. */
  readonly options: readonly (number | string)[];
  /** The characters that the solution names. */
  readonly alphabet: string;
  readonly #clues: Clues;
  readonly #numbers: readonly number[];
  readonly #words: readonly (readonly string[])[];
  readonly #hasFractions: boolean;

  /** A constant that is compared with none of the other `names` may be about this one. */
  constructor(clues: Clues, name: string, names: readonly string[], { usualMax, isCrowded }: Scale) {
    const isAbout = (one: string) => (clue: Clues["constants"][number]) => clue.names.includes(one.toLowerCase());
    const own = clues.constants.filter(isAbout(name));
    const loose = clues.constants.filter((clue) => !names.some((one) => isAbout(one)(clue)));
    const numbersOf = (use: string, among = own.length > 0 ? own : loose): number[] =>
      among.flatMap((clue) => (clue.use === use && typeof clue.value === "number" ? clue.value : []));
    const all = [...own, ...loose];
    const texts = all.flatMap(({ value }) => (typeof value === "string" && value !== "" ? value : []));
    this.name = name;
    this.options = [
      ...new Set((own.length > 0 ? own : loose).filter(({ use }) => use === "equality").map(({ value }) => value)),
    ];
    const isSmall = isCrowded && own.length === 0;
    this.max = isSmall
      ? usualMax
      : Math.min(LARGEST, reach(numbersOf, own.length > 0, clues.takesRemainders ? 500 : usualMax));
    this.#clues = clues;
    this.#hasFractions = numbersOf("order").some((number) => !Number.isInteger(number));
    this.#numbers = [
      ...[...numbersOf("order", all), ...numbersOf("order"), ...numbersOf("equality", all)].flatMap((c) => [
        c - 1,
        c,
        c,
        c + 1,
      ]),
      ...numbersOf("divisor", all).flatMap((c) => [c - 1, c, c + 1, 2 * c, 3 * c, 5 * c, 19 * c, c * c]),
    ].filter((number) => Math.abs(number) <= LARGEST);
    this.#words = [texts.filter(({ length }) => length > 1), ...clues.tables].filter(({ length }) => length > 0);
    this.alphabet = [...new Set(clues.characters + texts.filter(({ length }) => length === 1).join(""))].join("");
  }

  get mayHaveDecimals(): boolean {
    return this.#clues.hasFractions;
  }

  number(random: Random, mood: Mood, isReal = false): number {
    const upTo = (max: number): number => 1 + random.below(Math.max(1, Math.min(max, this.max)));
    const plain = upTo(random.pick([5, 10, 25, 99, this.max, this.max]));
    const cents = isReal ? random.pick([0.5, 0.25, 0.1, (1 + random.below(99)) / 100]) : 0;
    const less = (number: number): number => Math.round(100 * (number - cents)) / 100;
    const named = this.#numbers.filter((number) => mood === "named" || (number > 0 && number <= this.max));
    if (mood === "small") return upTo(random.pick([2, 3, 9]));
    if (mood === "negative" && random.chance(70)) return -plain;
    if (mood === "zero" && random.chance(50)) return 0;
    if (mood === "decimals" && random.chance(70)) return less(plain);
    if (mood === "large") return Math.min(LARGEST, (this.max + plain) * random.pick([1, 3, 12, 120]));
    if (named.length === 0 || !random.chance(mood === "named" ? 70 : 25))
      return this.#hasFractions && random.chance(40) ? less(plain) : plain;
    const number = random.pick(named);
    return isReal ? (this.#hasFractions && random.chance(30) ? less(number) : number) : Math.round(number);
  }

  /** `table` picks one of the solution's tables, the same for a whole case. */
  text(random: Random, mood: Mood, table: number): string {
    const several = (most: number, make: () => string, gap = ""): string =>
      Array.from({ length: 1 + random.below(mood === "small" ? 2 : most) }, make).join(gap);
    const from = (characters: string, most: number): string => several(most, () => random.pick([...characters]));
    const word = (): string => (mood === "small" || random.chance(25) ? from("abce", 7) : random.pick(WORDS));
    const phrase = (): string => `${word()} ${several(3, word, " ")}`;
    const words = this.#words[table % this.#words.length];
    const isKnown = words && mood !== "unknown" && random.chance(words.length > 1 ? 85 : 40);
    const base = isKnown ? random.pick(words) : this.alphabet.includes(" ") && random.chance(60) ? phrase() : word();
    if (mood === "empty" && random.chance(70)) return "";
    if (mood === "spaces") return phrase();
    if (mood === "capitals" || (this.#clues.heedsCase && !isKnown && random.chance(25)))
      return random.chance(30) ? base.toUpperCase() : base.replace(/\b\w/g, (first) => first.toUpperCase());
    if (mood === "symbols" || (mood === "named" && this.alphabet && random.chance(40))) {
      const at = random.pick([0, base.length, random.below(base.length)]);
      return base.slice(0, at) + random.pick([...(mood === "named" ? this.alphabet : `${SIGNS}  `)]) + base.slice(at);
    }
    if (isKnown) return mood === "named" && random.chance(50) ? several(5, () => random.pick(words)) : base;
    if (this.alphabet.trim() && random.chance(40)) return from(this.alphabet.trim(), 12);
    // Every letter, or all but one, which chance alone would never give.
    return mood === "named" && random.chance(30)
      ? random
          .shuffle([...LETTERS])
          .slice(random.below(2))
          .join("")
      : base;
  }

  character(random: Random, mood: Mood): string {
    const named = this.alphabet.replace(/\s/g, "");
    const one = random.pick([...(named && mood !== "unknown" && random.chance(70) ? named : LETTERS)]);
    return mood === "capitals" ? one.toUpperCase() : mood === "symbols" ? random.pick([...SIGNS]) : one;
  }

  /** Whether this is a number that the solution names, or one next to it. */
  isNamed(answer: string | undefined): boolean {
    return this.#numbers.includes(Number(answer));
  }

  isInTable(value: unknown): boolean {
    return this.#words.some((table) => table.includes(value as string));
  }

  marksOf(value: number | string): Mark[] {
    const traits = typeof value === "number" ? this.#traitsOfNumber(value) : this.#traitsOfText(value);
    return traits.flatMap(([trait, holds, detail]): Mark | [] =>
      holds ? `${trait}:${this.name}:${detail ?? ""}` : [],
    );
  }

  #traitsOfNumber(number: number): [Trait, boolean, string?][] {
    return [
      ["zero", number === 0],
      ["negative", number < 0],
      ["large", Math.abs(number) > this.max && !this.options.includes(number), String(number)],
      ["decimals", !Number.isInteger(number) && !this.#hasFractions],
    ];
  }

  #traitsOfText(words: string): [Trait, boolean, string?][] {
    if (this.isInTable(words)) return [];
    const strangers = [...words].filter((character) => !this.alphabet.includes(character)).join("");
    const hasTable = this.#words.some(({ length }) => length > 1) || /[a-z].*[a-z]/i.test(this.alphabet);
    return [
      ["empty", words === ""],
      ["spaces", /\S \S/.test(words) && !this.alphabet.includes(" ")],
      ["symbols", /^ | $| {2}/.test(words), "gaps"],
      [
        "symbols",
        /[^a-z ]/i.test(words),
        /[^a-z ]/i.test(strangers) ? "other" : /[a-z]/i.test(words) ? "mixed" : "named",
      ],
      ["capitals", /[A-Z]/.test(strangers) && !this.#clues.heedsCase],
      ["unknown", hasTable && (/[a-z]/i.test(strangers) || (words !== "" && this.alphabet === ""))],
    ];
  }
}

/**
 * How far ordinary numbers go. Thresholds suggest a scale that ends a little above the last: 10 for marks of 5, 7 and
 * 9, and 46 for 40 hours. Options end at the last one. What is taken apart by division needs several digits.
 */
function reach(numbersOf: (use: string) => number[], isOwn: boolean, usualMax: number): number {
  const [threshold, divisor] = [Math.max(0, ...numbersOf("order")), Math.max(0, ...numbersOf("divisor"))];
  const options = new Set(numbersOf("equality").filter((number) => number > 0));
  const scale = Math.max(
    Math.floor(threshold) + 1,
    Math.min(1.15 * threshold, 10 ** String(Math.floor(threshold)).length),
  );
  const named = Math.floor(Math.max(threshold >= SMALLEST_THRESHOLD ? scale : 0, ...(options.size > 1 ? options : [])));
  if (divisor >= 10) return Math.max(9999, 3 * divisor);
  return named === 0 ? usualMax : Math.max(named, isOwn ? 0 : 10);
}
