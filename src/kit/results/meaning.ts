// The little that words are used for: telling which phrase or label is which, by shared words and negation.
import { plainName } from "../../runtime/names.ts";

const list = (words: string): Set<string> => new Set(words.split(" "));
const NEGATIONS = list("no not non never nunca ni sin without cannot none ningun ninguno ninguna false falso");
const FUNCTION_WORDS = list(
  "the are and was were has have for that this with its your you yes true than from does did verdadero " +
    "los las del una uno unos son fue han hay que con por para sus este esta ese esa tiene",
);
/** The two ends of any comparison, which every student names differently. */
const ENDS: readonly (readonly [string, RegExp])[] = [
  ["max", /^(max|mayor|grande|alt[oa]s?$|large|big|great|high)/],
  ["min", /^(min(im|$)|menor|chic|peque|baj[oa]s?$|small|low|least)/],
];
const OPPOSITE_PREFIX = /^(i[nmr]|un|des|non)(?=...)/;

/** A word that says something, and whether a negation covers it. */
interface Term {
  readonly stem: string;
  readonly isNegated: boolean;
}

export interface PhraseMeaning {
  readonly terms: readonly Term[];
  readonly hasNegation: boolean;
}

/** A negation covers the rest of its line, or the whole line if it comes last, as in "Prime: no". */
export function meaningOf(lines: readonly (readonly string[])[]): PhraseMeaning {
  const isNegation = (word: string): boolean => NEGATIONS.has(plainName(word)) || /n't$/i.test(word);
  const terms = lines.flatMap((words) => {
    const says = (word: string): boolean =>
      !isNegation(word) && !FUNCTION_WORDS.has(plainName(word)) && (word.length > 2 || /^([A-Z]$|#)/.test(word));
    const negation = words.findIndex(isNegation);
    const from = negation < 0 ? Infinity : words.slice(negation).some(says) ? negation : 0;
    return words.flatMap((word, at) => {
      const stem = ENDS.find(([, pattern]) => pattern.test(plainName(word)))?.[0] ?? plainName(word);
      return says(word) ? { stem, isNegated: at >= from } : [];
    });
  });
  return { terms, hasNegation: lines.flat().some(isNegation) };
}

/** Alike but for their endings. */
function areAkin(first: string, second: string): boolean {
  const shared = [...first].findIndex((letter, at) => letter !== second[at]);
  const length = shared < 0 ? first.length : shared;
  return (
    first === second ||
    (!/\d/.test(first) && length >= Math.max(3, Math.min(6, Math.max(first.length, second.length) - 2)))
  );
}

/** 1 if a meaning says this term, -1 if it says the opposite, and 0 if it says neither. */
function stanceOn(term: Term, { terms }: PhraseMeaning): number {
  const same = terms.find(({ stem }) => areAkin(stem, term.stem));
  const isOpposite = (a: string, b: string): boolean =>
    OPPOSITE_PREFIX.test(a) && areAkin(a.replace(OPPOSITE_PREFIX, ""), b);
  const other = same ?? terms.find(({ stem }) => isOpposite(stem, term.stem) || isOpposite(term.stem, stem));
  return other ? (other.isNegated === term.isNegated ? 1 : -1) * (same ? 1 : -1) : 0;
}

/** Whether a phrase has no word that none of these has. */
function keepsTo({ terms }: PhraseMeaning, known: readonly PhraseMeaning[]): boolean {
  return terms.every((term) => known.some((one) => stanceOn(term, one) !== 0));
}

/** How many of the words of `first` that none of the `others` has are in `own`. */
export function sharedWords(own: PhraseMeaning, first: PhraseMeaning, others: readonly PhraseMeaning[]): number {
  const has = ({ terms }: PhraseMeaning, { stem }: Term): boolean => terms.some((term) => areAkin(term.stem, stem));
  return first.terms.filter((term) => has(own, term) && !others.some((other) => has(other, term))).length;
}

/**
 * Whether a student's phrase says all that sets `meant` apart from `other`, and nothing that is not among the `known`.
 * Less than that is only a likeness, which a language that we do not know may explain.
 */
export function plainlySays(
  own: PhraseMeaning,
  meant: PhraseMeaning,
  other: PhraseMeaning,
  known: readonly PhraseMeaning[],
): boolean {
  const telling = meant.terms.filter((term) => stanceOn(term, other) <= 0);
  return (
    own.terms.length === 0 ||
    (keepsTo(own, [meant, other, ...known]) && telling.every((term) => stanceOn(term, own) > 0))
  );
}

/**
 * Above 0 if a student's phrase reads as the first of two of the solution's, and below 0 if as the second. `topic` is
 * what the solution's questions speak of, which tells no two phrases apart.
 */
export function leaning(own: PhraseMeaning, first: PhraseMeaning, second: PhraseMeaning, topic: PhraseMeaning): number {
  const apart = (one: PhraseMeaning, other: PhraseMeaning): number =>
    one.terms.filter((term) => stanceOn(term, other) === 0).reduce((total, term) => total + stanceOn(term, own), 0);
  // What one affirms and the other denies. "No es un número compuesto" does not deny "un número primo".
  const disputed = first.terms.filter((term) => stanceOn(term, second) < 0);
  const beyondTopic = disputed.filter((term) => stanceOn(term, topic) === 0);
  const claim = beyondTopic.length > 0 ? beyondTopic : disputed;
  const stances = claim.map((term) => stanceOn(term, own));
  const isKnown = keepsTo(own, [first, second, topic]);
  const bare =
    own.terms.length === 0 && first.hasNegation !== second.hasNegation
      ? own.hasNegation === first.hasNegation
        ? 1
        : -1
      : 0;
  const onClaim = isKnown || !stances.includes(0) ? Math.sign(stances.reduce((total, one) => total + one, 0)) : 0;
  return apart(first, second) - apart(second, first) + 2 * onClaim + bare;
}
