// Finding each of the solution's verdicts in a student's output: phrases that split the scenes as it does.

import { sum } from "../../contract/rubric.ts";
import { plainName } from "../../runtime/names.ts";
import { type Difference, omission, unclear } from "./difference.ts";
import type { Line } from "./lines.ts";
import type { MatchContext, Pairing } from "./match.ts";
import { leaning, meaningOf, type PhraseMeaning, plainlySays, sharedWords } from "./meaning.ts";
import { type Phrase, phrasesOf, type Reading } from "./reading.ts";

const MAX_PARTS = 4;

/** A phrase of either program, with what it says and how often each of the judged scenes has it. */
interface Said extends Phrase {
  readonly meaning: PhraseMeaning;
}

interface PhraseCover {
  readonly phrase: Said;
  /** The student's phrases that add up to it, the commonest first. */
  readonly parts: readonly Said[];
  /** Its line has a value that was found, which says what it is. */
  readonly hasValue: boolean;
}

/** The solution's lines that some runs have more often than others, or that the only run repeats. */
export function verdictsOf({ phrases, scenes }: Reading): Phrase[] {
  return phrases.filter(({ counts, lines }) => {
    const byRun = new Map<number, number>();
    for (const [scene, { run }] of scenes.entries()) byRun.set(run, (byRun.get(run) ?? 0) + (counts[scene] ?? 0));
    const isTelling = byRun.size === 1 ? sum(counts) > 1 : new Set(byRun.values()).size > 1;
    return isTelling && lines.some(({ words }) => words.length > 0);
  });
}

export function pairPhrases(
  verdicts: readonly Phrase[],
  pairings: readonly Pairing[],
  setting: MatchContext,
): Difference[] {
  const { wanted, own, scenes } = setting;
  const said = (phrase: Phrase, words = phrase.lines.map((line) => line.words)): Said => ({
    lines: phrase.lines,
    counts: scenes.map((scene) => phrase.counts[scene] ?? 0),
    meaning: meaningOf(words),
  });
  const wordsOf = (reading: Reading, keysOf: (line: Line) => string[]): (Said & { keys: string[] })[] =>
    phrasesOf(reading.lines, (line) => (reading.prompts.has(line.shape) ? [] : keysOf(line))).map((one) => ({
      ...said(one, [one.keys.map((key) => key.replace(/^.*\|/, ""))]),
      keys: one.keys,
    }));
  const ownLines = own.phrases.map((phrase) => said(phrase));
  const ownWords = wordsOf(own, ({ words, runs, shape }) => [
    ...[...words, ...runs.flatMap(({ isText, values }) => (isText ? values.map(({ written }) => written) : []))].map(
      plainName,
    ),
    // "Count: 0" says that there is none.
    ...runs.flatMap(({ place, values }) =>
      values.length === 1 && values[0]?.number === 0 ? `${shape} ${place}|none` : [],
    ),
  ]);
  const wantedWords = wordsOf(wanted, ({ words }) => words.map(plainName)).filter(
    ({ counts }) => new Set(counts).size > 1,
  );

  const covers: PhraseCover[] = [];
  const missed: Omit<PhraseCover, "parts">[] = [];
  /** Those that the solution gives only in scenes that are not being judged. */
  const unsaid: Said[] = [];
  const isNew = ({ phrase }: PhraseCover): boolean =>
    phrase.meaning.terms.length > 0 && !covers.some((other) => other.phrase === phrase);
  for (const phrase of verdicts.map((one) => said(one))) {
    const values = pairings.filter(({ result }) => phrase.lines.some(({ shape }) => shape === result.shape));
    const hasValue = values.some(({ slots }) => slots.length > 0);
    // The rows of a table come and go with its values, and a value that is wrong has been told of.
    const differences = values.flatMap(({ result, differences }) => differences.map((one) => ({ ...one, result })));
    const isRows = (hasValue || differences.length > 0) && phrase.counts.some((count) => count > 1);
    // A verdict stands by itself where only a text in its line, such as the input, is left out.
    if (isRows || differences.some(({ question, isUnjudged, result }) => !question || (isUnjudged && !result.isText)))
      continue;
    if (sum(phrase.counts) === 0) {
      unsaid.push(phrase);
      continue;
    }
    const parts = partsOf(phrase, ownLines) ?? partsOf(phrase, [...ownLines, ...ownWords]);
    // One line may give two verdicts, such as "even and positive".
    const pieces = wantedWords.filter(({ keys }) =>
      phrase.lines.some(({ words }) => words.some((word) => keys.includes(plainName(word)))),
    );
    const ofPieces = parts
      ? []
      : pieces.map((piece) => ({
          phrase: piece,
          parts: partsOf(piece, ownLines) ?? partsOf(piece, ownWords) ?? [],
          hasValue,
        }));
    if (parts) covers.push({ phrase, parts, hasValue });
    else if (ofPieces.length > 0 && ofPieces.every((piece) => piece.parts.length > 0))
      covers.push(...ofPieces.filter(isNew));
    // "Sum" or "Product" before a value that was found only repeats the option that was typed.
    else if (!hasValue || !followsAnOption(phrase, setting)) missed.push({ phrase, hasValue });
  }
  const all = [...covers, ...missed].map(({ phrase }) => phrase);
  const isAnyFound = covers.length > 0 || pairings.some(({ slots }) => slots.length > 0);
  const spare = ownLines.filter((line) => sum(line.counts) > 0 && !covers.some(({ parts }) => parts.includes(line)));
  return [
    ...missed.flatMap((one) => explainMiss(one, { all, spare, isAnyFound }, setting)),
    ...unsaid.flatMap((phrase) => saidOutOfTurn(phrase, spare, setting)),
    ...covers.flatMap((cover) => misworded(cover, covers, all, setting)),
  ];
}

/** A line with all the words of a verdict, in some of the scenes where the solution never gives it. */
function saidOutOfTurn({ meaning }: Said, spare: readonly Said[], { own, scenes }: MatchContext): Difference[] {
  const { terms, hasNegation } = meaning;
  const saysIt = (one: Said): boolean =>
    terms.length > 1 &&
    one.meaning.hasNegation === hasNegation &&
    sharedWords(one.meaning, meaning, []) === terms.length;
  const stray = spare.find((one) => saysIt(one) && one.counts.includes(0));
  return scenes.flatMap((scene, at) =>
    stray?.counts[at] ? { scene, wanted: undefined, own: lineIn(own, scene, stray) } : [],
  );
}

/** Whether it is said just when one answer is among the last few. */
function followsAnOption({ counts }: Said, { wanted, scenes }: MatchContext): boolean {
  const typed = scenes.map((scene) => wanted.lastAnswers(scene));
  const first = typed[counts.findIndex(Boolean)] ?? [];
  return first.some((answer, back) => typed.every((answers, at) => (answers[back] === answer) === Boolean(counts[at])));
}

/** A verdict that is given once may be said several times. */
function countsBeside({ counts }: Said, { counts: wanted }: Said): readonly number[] {
  return wanted.every((count) => count <= 1) ? counts.map(Math.sign) : counts;
}

/** Phrases that are said only where this one is, and between them wherever it is. */
function partsOf(phrase: Said, candidates: readonly Said[]): Said[] | undefined {
  const isOnce = phrase.counts.every((count) => count <= 1);
  const parts: Said[] = [];
  let left = phrase.counts;
  const sorted = candidates
    .map((one) => ({ one, counts: countsBeside(one, phrase) }))
    .sort((a, b) => sum(b.counts) - sum(a.counts));
  for (const { one, counts } of sorted) {
    const room = isOnce ? phrase.counts : left;
    if (counts.some((count, at) => count > (room[at] ?? 0)) || counts.every((count, at) => !count || !left[at]))
      continue;
    parts.push(one);
    left = left.map((count, at) => Math.max(0, count - (counts[at] ?? 0)));
  }
  // Enough rare words would add up to anything.
  return sum(left) === 0 && parts.length <= MAX_PARTS ? parts : undefined;
}

const lineIn = ({ lines }: Reading, scene: number, phrase: Said): Line | undefined =>
  lines[scene]?.find(({ shape }) => phrase.lines.some((line) => line.shape === shape));

/** With no rival, a phrase is set against its own negation. */
function rivalsOf(phrase: Said, all: readonly Said[]): PhraseMeaning[] {
  const { terms, hasNegation } = phrase.meaning;
  const opposite = { terms: terms.map((term) => ({ ...term, isNegated: !term.isNegated })), hasNegation: !hasNegation };
  return all.length > 1 ? all.filter((other) => other !== phrase).map(({ meaning }) => meaning) : [opposite];
}

/** A verdict is wrong where the student has a try at it. One that is never given is in doubt. */
function explainMiss(
  { phrase, hasValue }: Omit<PhraseCover, "parts">,
  { all, spare, isAnyFound }: { all: readonly Said[]; spare: readonly Said[]; isAnyFound: boolean },
  { wanted, own, scenes, topic }: MatchContext,
): Difference[] {
  const { counts } = phrase;
  const missesOf = (one: Said): number[] =>
    countsBeside(one, phrase).flatMap((count, at) => (count === counts[at] ? [] : at));
  const varies = (one: Said): boolean => new Set(one.counts).size > 1;
  const readsAsIt = ({ meaning }: Said): boolean =>
    meaning.terms.length > 0 &&
    rivalsOf(phrase, all).every((rival) => leaning(meaning, phrase.meaning, rival, topic) > 0);
  const smaller = Math.min(counts.filter(Boolean).length, counts.filter((count) => !count).length || Infinity);
  // A line that gives a value in more scenes than the solution's only makes one distinction fewer.
  const isWider = (one: Said): boolean => one.counts.every((count, at) => count > 0 || !counts[at]);
  const tries = spare.filter(
    (one) =>
      (readsAsIt(one) || (varies(one) && 2 * missesOf(one).length < smaller)) &&
      !(hasValue && isWider(one) && !(readsAsIt(one) && all.length > 1 && varies(one))),
  );
  const [best] = tries.sort((a, b) => missesOf(a).length - missesOf(b).length);
  const worksOut = own.slots.some((slot) => !own.prompts.has(slot.shape) && own.roleOf(slot) === "result");
  const instead = (scene: number): Line | undefined => {
    const lines = own.lines[scene]?.filter(({ shape }) => !own.prompts.has(shape)) ?? [];
    return (
      lines.find(({ shape }) => spare.some((one) => varies(one) && one.lines[0]?.shape === shape)) ??
      lines.findLast(({ shape }) =>
        own.phrases.some((one) => new Set(one.counts).size > 1 && one.lines[0]?.shape === shape),
      )
    );
  };
  const verdictIn = (scene: number): Line | undefined =>
    lineIn(wanted, scene, phrase) ?? all.map((one) => lineIn(wanted, scene, one)).find(Boolean);
  if (best) {
    return missesOf(best).flatMap((at) => {
      const scene = scenes[at] as number;
      const line = best.counts[at] ? lineIn(own, scene, best) : instead(scene);
      // Words of its own, which it says only where the solution gives this verdict, may be another way to give it.
      const isOwnWay =
        !best.counts[at] &&
        spare.some(
          (one) => one.lines[0]?.shape === line?.shape && one.counts.every((count, other) => !count || counts[other]),
        );
      return isOwnWay && line
        ? unclear(scene, verdictIn(scene) as Line, line)
        : { scene, wanted: verdictIn(scene), own: line };
    });
  }
  const present = scenes.filter((_, at) => counts[at]);
  const isMute = !isAnyFound && !worksOut;
  return present.map((scene) =>
    isMute
      ? { scene, wanted: verdictIn(scene), own: instead(scene) ?? own.lines[scene]?.at(-1) }
      : { ...omission(scene, verdictIn(scene) as Line), isUnjudged: !hasValue },
  );
}

/** Whether the words of one of a cover's parts say its phrase rather than a rival. */
function stanceOf(
  part: Said,
  { phrase, parts, hasValue }: PhraseCover,
  rival: Said | undefined,
  other: PhraseCover | undefined,
  topic: PhraseMeaning,
): "right" | "wrong" | "unclear" {
  const [own, meaning] = [phrase.meaning, rival?.meaning ?? (rivalsOf(phrase, [])[0] as PhraseMeaning)];
  const forRival = other?.parts[0]?.meaning;
  const [mine, theirs] = [
    leaning(part.meaning, own, meaning, topic),
    forRival ? leaning(forRival, meaning, own, topic) : 0,
  ];
  if (mine > 0 || other?.parts.includes(part)) return "right";
  const opposite = plainlySays(part.meaning, meaning, own, [topic, forRival ?? topic]) ? "wrong" : "unclear";
  if (mine < 0 && theirs < 0) return opposite;
  if (hasValue || !isRival(phrase, rival)) return "right";
  if (mine < 0) return theirs > 0 ? "unclear" : opposite;
  // Words that say nothing of either are placed by the rival's, or by a negation where the solution has one.
  const isNegatedAlike =
    own.hasNegation !== meaning.hasNegation &&
    part.meaning.hasNegation === own.hasNegation &&
    forRival?.hasNegation === meaning.hasNegation;
  return part === parts[0] && (theirs > 0 || isNegatedAlike || other?.hasValue) ? "right" : "unclear";
}

/** The plain opposite of a verdict is wrong, and other words that do not say it are in doubt. */
function misworded(
  cover: PhraseCover,
  covers: readonly PhraseCover[],
  all: readonly Said[],
  { wanted, own, scenes, topic }: MatchContext,
): Difference[] {
  const { phrase, parts } = cover;
  const rivals = all.length > 1 ? all.filter((other) => other !== phrase) : [undefined];
  return parts.flatMap((part) => {
    const stances = rivals.map((rival) =>
      stanceOf(
        part,
        cover,
        rival,
        covers.find((one) => one.phrase === rival),
        topic,
      ),
    );
    if (stances.every((stance) => stance === "right")) return [];
    return scenes.flatMap((scene, at) => {
      const [theirs, ours] = [lineIn(wanted, scene, phrase), lineIn(own, scene, part) ?? part.lines[0]];
      if (!part.counts[at] || !theirs || !ours) return [];
      return stances.includes("wrong") ? { scene, wanted: theirs, own: ours } : unclear(scene, theirs, ours);
    });
  });
}

/** Two verdicts that could be taken for each other: they are never given together, or are given many times a run. */
function isRival({ counts }: Said, other: Said | undefined): boolean {
  return !other || counts.some((count) => count > 1) || counts.every((count, at) => !count || !other.counts[at]);
}
