export const COMPARISONS = ["exact", "lines", "words", "numbers"] as const;
export type Comparison = (typeof COMPARISONS)[number];

// A minus after a word or a number is a hyphen. In "1,2,3" the commas are not decimal, so both readings are tried.
const NUMBERS = [
  /(?:(?<![\p{L}\d-])-)?\d+(?:\.\d+)?(?:e[+-]?\d+)?/giu,
  /(?:(?<![\p{L}\d-])-)?\d+(?:[.,]\d+)?(?:e[+-]?\d+)?/giu,
];
const FLOAT_NOISE = 1e-9;

const toNumber = (number: string): number => Number(number.replace(",", "."));

export function numbersIn(words: string): string[] {
  return words.match(NUMBERS[0] as RegExp) ?? [];
}

/** All that a comparison sees of a text. */
export function essence(words: string, comparison: Comparison): string {
  if (comparison === "exact") return words.replace(/\n$/, "");
  if (comparison === "numbers") return numbersIn(words).join(" ");
  if (comparison === "words")
    return words
      .normalize("NFD")
      .replace(/[\s\p{M}]+/gu, "")
      .toLowerCase();
  return words
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean)
    .join("\n");
}

/** `isSpare` says which extra numbers are allowed. */
export function sameOutput(
  expected: string,
  actual: string,
  comparison: Comparison,
  isSpare: (number: number) => boolean,
): boolean {
  if (comparison === "words") return sameWords(expected, actual);
  if (comparison !== "numbers") return essence(expected, comparison) === essence(actual, comparison);
  return NUMBERS.some((theirs) =>
    NUMBERS.some((ours) =>
      holdsNumbers(expected.match(ours) ?? [], (actual.match(theirs) ?? []).map(toNumber), isSpare),
    ),
  );
}

/** Spacing is free, except that two numbers run together are another number. */
function sameWords(expected: string, actual: string): boolean {
  const digitsOf = (words: string): string => (words.match(/\d+/g) ?? []).join(" ");
  return essence(expected, "words") === essence(actual, "words") && digitsOf(expected) === digitsOf(actual);
}

function holdsNumbers(
  expected: readonly string[],
  actual: readonly number[],
  isSpare: (number: number) => boolean,
): boolean {
  let reached = new Set([0]);
  for (const number of actual) {
    const next = new Set(isSpare(number) ? reached : []);
    for (const count of reached)
      if (count < expected.length && roundsTo(number, expected[count] as string)) next.add(count + 1);
    reached = next;
  }
  return reached.has(expected.length);
}

function roundsTo(number: number, printed: string): boolean {
  const [, decimals = "", exponent = "0"] = /(?:[.,](\d+))?(?:e([+-]?\d+))?$/i.exec(printed) ?? [];
  const lastDigit = 10 ** (Number(exponent) - decimals.length);
  const noise = decimals ? FLOAT_NOISE * Math.abs(number) : 0;
  return Math.abs(number - toNumber(printed)) <= lastDigit / 2 + noise;
}

/** The numbers that every one of these outputs holds. */
export function constantNumbers(outputs: readonly string[]): number[] {
  const [first = [], ...others] = outputs.map((output) =>
    NUMBERS.flatMap((pattern) => output.match(pattern) ?? []).map(toNumber),
  );
  return first.filter((number) => others.every((numbers) => numbers.includes(number)));
}
