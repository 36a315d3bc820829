// Numbers as programs print them, and when two of them agree.

/** What a comma inside a number means, and whether a minus right after a word is a hyphen. */
export interface Notation {
  readonly number: string;
  plain(written: string): string;
}

const notation = (digits: string, sign: string, plain: Notation["plain"]): Notation => ({
  number: String.raw`(?:${sign}[-−][$€£]?)?(?:${digits}|(?<![\p{L}\d.])\.\d+)(?:[eE][+-]\d+)?`,
  plain: (written) => plain(written.replace(/[$€£]/, "").replace("−", "-")),
});
const [MINUS, MINUS_APART] = [String.raw`(?<![\d-])`, String.raw`(?<![\p{L}\d-])`];
const POINT = String.raw`\d+(?:\.\d+)?`;

/** In "1,2,3" the commas separate, in "1,995.00" they group and in "3,5" it is decimal, so each reading is tried. */
export const NOTATIONS: readonly Notation[] = [
  notation(POINT, MINUS, String),
  notation(POINT, MINUS_APART, String),
  notation(String.raw`\d{1,3}(?:,\d{3})+(?!\d)(?:\.\d+)?|${POINT}`, MINUS, (one) => one.replaceAll(",", "")),
  notation(String.raw`\d{1,3}(?:\.\d{3})+(?!\d)(?:,\d+)?|\d+(?:[.,]\d+)?`, MINUS, (one) =>
    one.replace(/\.(?=\d{3}(?!\d))/g, "").replace(",", "."),
  ),
];

/** Those that could read this text otherwise than the first does. */
export function notationsFor(words: string): Notation[] {
  const signs = [/(?:)/, /\p{L}-\d/u, /\d,\d{3}/, /\d,\d|\d\.\d{3}\.\d/];
  return NOTATIONS.filter((_, at) => signs[at]?.test(words));
}

export interface Printed {
  readonly number: number;
  /** What its last digit is worth. */
  readonly unit: number;
}

export function readNumber(written: string, { plain }: Notation): Printed {
  const [, decimals = "", exponent = "0"] = /(?:\.(\d+))?(?:e([+-]\d+))?$/i.exec(plain(written)) ?? [];
  return { number: Number(plain(written)) + 0, unit: 10 ** (Number(exponent) - decimals.length) };
}

export function numbersIn(words: string, chosen: Notation): Printed[] {
  return (words.match(new RegExp(chosen.number, "gu")) ?? []).map((written) => readNumber(written, chosen));
}

/** From best to worst. A last digit that differs now and then is rounding, and one that often does is near. */
export const FITS = ["same", "last digit", "near", "differs"] as const;
export type Fit = (typeof FITS)[number];

/** Enough for π as 3.1416, and for a Single. */
export const USUAL_TOLERANCE = 1e-5;
const NEAR = 0.01;
const NOISE = 1e-12;

/** `unit` is here the finest that each program prints that result with. A whole result must be equal. */
export function fitOf(wanted: Printed, own: Printed, tolerance: number): Fit {
  const [gap, size] = [Math.abs(wanted.number - own.number), Math.abs(wanted.number)];
  if (wanted.unit === 1)
    return gap <= size * NOISE * Number(size > Number.MAX_SAFE_INTEGER || own.unit < 1) ? "same" : "differs";
  const rounding = (wanted.unit === own.unit ? own.unit : wanted.unit + own.unit) / 2 + size * NOISE;
  if (gap <= size * tolerance) return "same";
  if (gap <= rounding) return own.unit === 1 ? "near" : "same";
  if (gap <= 2 * rounding && wanted.unit === own.unit) return "last digit";
  return gap <= size * NEAR + (own.unit === 1 ? 0 : rounding) ? "near" : "differs";
}
