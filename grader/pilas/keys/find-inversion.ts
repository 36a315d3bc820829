import {
  answersLike,
  distinct,
  type Impasse,
  isBinding,
  type Question,
  type Stroke,
  type Trial,
  text,
} from "pilas-grade";
import { same } from "../model/rules.ts";
import { type Experiments, pieceAnswers } from "./experiments.ts";
import { choosesColumn } from "./keys.ts";
import { isReversalOf, type Onlooker } from "./onlooker.ts";
import { INVERT } from "./wishes.ts";

const MAX_RUNS = 70;

export interface Inversion {
  readonly invert: readonly Stroke[] | Impasse;
  /** It was seen to change the piece. If not, these are the keys that the program says will. */
  readonly isSeen: boolean;
}

/** `kept` is what fell when the same piece was not inverted. */
export async function findInversion(
  lab: Experiments,
  start: readonly Stroke[],
  keep: readonly Stroke[],
  kept: readonly string[],
): Promise<Inversion> {
  const isNew = (stroke: Stroke): boolean => !keep.some(({ answer }) => answer === stroke.answer);
  const saysInvert = ({ strokes }: Trial<Onlooker>): boolean =>
    strokes.some((stroke) => isNew(stroke) && isBinding(stroke));
  const piecesOf = ({ watcher }: Trial<Onlooker>) => [
    ...watcher.moments.slice(start.length).map(({ piece }) => piece),
    ...(watcher.landings.length > 0 ? [] : [watcher.piece]),
  ];
  const showsReversal = (trial: Trial<Onlooker>): boolean =>
    isReversalOf(piecesOf(trial).at(-1) ?? [], piecesOf(trial)[0] ?? []);

  const options = (trial: Trial<Onlooker>, question: Question): Stroke[] => {
    const asBefore = answersLike(keep, trial.strokes, question);
    if (saysInvert(trial) || showsReversal(trial))
      return distinct([...asBefore, ...lab.towardsDrop(question, trial.watcher.piece, false).slice(0, 6)]);
    const offered = lab.guesser.offered(question, INVERT).filter(isNew);
    const usual = lab.guesser.usual(question, INVERT);
    const wholeMoves = lab.wholeMoves(question, INVERT);
    const isPlainQuestion = /^<?n>?$/i.test(asBefore[0]?.answer ?? "");
    return distinct([
      ...pieceAnswers(question, trial.watcher.piece).filter(isNew),
      ...(wholeMoves.some((move) => !isNew(move)) ? wholeMoves.filter(isNew) : []),
      ...offered,
      ...(isPlainQuestion ? usual.slice(0, 2) : []),
      ...asBefore,
      ...lab.guesser.printed(question).filter(isNew).slice(0, 4),
      ...inOneLine(asBefore[0], [...offered, { answer: "i" }, { answer: "s" }, { answer: "-" }, { answer: "1" }]),
      ...usual,
      ...lab.guesser.others(question, INVERT),
    ]);
  };
  const { found, first } = await lab.search({
    from: start,
    maxRuns: MAX_RUNS,
    options,
    judge(trial) {
      const { watcher, ending } = trial;
      if (
        trial.strokes.filter(choosesColumn).length >
        keep.filter(choosesColumn).length + Number(!keep.some(choosesColumn))
      )
        return "dead";
      if (watcher.landings.length === 0) return ending ? "dead" : `${saysInvert(trial)} ${showsReversal(trial)}`;
      const { held } = watcher.landed(0);
      const isChanged = !same(held, kept) || piecesOf(trial).some((piece) => !same(piece, piecesOf(trial)[0] ?? []));
      return isReversalOf(held, kept) || showsReversal(trial) || (isChanged && saysInvert(trial)) ? "found" : "dead";
    },
  });
  if (found) return { invert: found.strokes, isSeen: true };
  if (saysInvert(first)) {
    const rest = first.watcher.landings.length > 0 ? [] : keep.filter(choosesColumn);
    const hasColumn = first.strokes.some(choosesColumn);
    return { invert: [...first.strokes, ...(hasColumn ? [] : rest)], isSeen: false };
  }
  const { question, screen } = await lab.try(start);
  return {
    invert: { what: text("cómo se invierte una pieza", "how a piece is inverted"), question, screen },
    isSeen: false,
  };
}

/** Orders such as "3 i" and "-3", for a program that takes the whole move at once. */
function inOneLine(column: Stroke | undefined, keys: readonly Stroke[]): Stroke[] {
  if (!column || !choosesColumn(column) || column.question?.takesKeys) return [];
  return distinct(keys)
    .filter(({ answer }) => !answer.startsWith("<"))
    .slice(0, 5)
    .flatMap(({ answer }) => [
      `${column.answer} ${answer}`,
      `${column.answer}${answer}`,
      `${answer}${column.answer}`,
      `${answer} ${column.answer}`,
    ])
    .map((answer) => ({ answer, isSure: false }));
}
