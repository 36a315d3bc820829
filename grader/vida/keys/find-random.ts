import {
  distinct,
  GO_ON,
  type Impasse,
  isYesOrNo,
  offersIn,
  type Question,
  type Stroke,
  type Trial,
  text,
} from "pilas-grade";
import { liveCells } from "../model/board.ts";
import { BoardReader, type ShowWorld, TRIAL_SIDE } from "../screen/board-reader.ts";
import { type Experiments, hasBlank, inOneLine, isMenu, isOnlyPause, Onlooker, TRIAL_RUN } from "./experiments.ts";
import { chanceBlanks, type LifeKeys, SCALES, type Scale, scaleOf } from "./keys.ts";
import { chanceOf, numbersAsked, RANDOM, RUN, scaleStated } from "./prompts.ts";

const MAX_RUNS = 120;
const MAX_CANDIDATES = 4;
const LOW_CHANCES = [0, 1, 5, 10];
const TRIAL_CHANCE = 40;

export const TRIAL_WORLD = { side: TRIAL_SIDE, ...chanceBlanks(TRIAL_CHANCE) };

export interface FoundRandom extends Pick<LifeKeys, "start" | "menu" | "laterMenu" | "chances" | "reader"> {
  readonly random: readonly Stroke[];
}

/** A search that got nowhere. `crash` is set if the program broke on answers that its own prompts asked for. */
export interface NoRandom extends Impasse {
  readonly crash?: readonly Stroke[] | undefined;
}

/** Finds the menu, how it makes a random world and, if it prints its own boards, how to read them. */
export async function findRandom(
  lab: Experiments,
  opening: readonly Stroke[],
  prints: boolean,
): Promise<FoundRandom | NoRandom> {
  const rejected = new Set<string>();
  const pathOf = (strokes: readonly Stroke[]): string => strokes.map(({ answer }) => answer).join("\n");
  let likeliest: Trial<Onlooker> | undefined;
  while (rejected.size < MAX_CANDIDATES) {
    const { found, first } = await lab.explorer.search({
      from: opening,
      watch: () => new Onlooker(TRIAL_WORLD),
      run: TRIAL_RUN,
      maxRuns: rejected.size === 0 ? MAX_RUNS : MAX_RUNS / 4,
      options: (trial, question) => optionsFor(lab, trial, question),
      judge({ strokes, question, ending, watcher }) {
        const given = `${hasBlank(strokes, "side")} ${scaleOf(strokes) !== undefined}`;
        const isBack = given === "true true" && menuAt(strokes, question) >= 0;
        const isShown = prints || watcher.boardsAfter(0, undefined, 0).some(({ length }) => length === TRIAL_SIDE);
        if (isBack) return isShown && !rejected.has(pathOf(strokes)) ? "found" : "dead";
        return ending ? "dead" : given;
      },
    });
    likeliest ??= first;
    if (!found) break;
    const strokes = found.strokes.filter(({ isAside }) => !isAside);
    const at = menuAt(strokes, found.question);
    const asidesBefore = lab.asideCount;
    lab.adopt(found);
    const keys = await withReader(lab, [...opening, ...strokes.slice(0, at)], strokes.slice(at), prints);
    if (keys) return keys;
    lab.forgetAsides(asidesBefore);
    rejected.add(pathOf(found.strokes));
  }
  const { question, screen, strokes, ending } = likeliest as Trial<Onlooker>;
  const what =
    rejected.size > 0
      ? text("dónde está el tablero en lo que escribe el programa", "where the board is in what the program prints")
      : text("cómo se genera un mundo al azar", "how a random world is made");
  const isBroken = ending?.kind === "fault" && strokes.every(({ isSure }) => isSure);
  return {
    what,
    question: question ?? strokes.at(-1)?.question,
    screen,
    crash: isBroken ? [...opening, ...strokes] : undefined,
  };
}

/** For keys that are known: finds which probabilities are taken and, if need be, how boards are printed. */
export async function withReader(
  lab: Experiments,
  start: readonly Stroke[],
  random: readonly Stroke[],
  prints: boolean,
): Promise<FoundRandom | undefined> {
  const plain = await lab.try([...start, ...random], TRIAL_WORLD);
  const asked = plain.strokes.slice(start.length);
  const menu = asked[0]?.question;
  const keys = {
    start: plain.strokes.slice(0, start.length),
    random: random.map((stroke, at) => ({ ...stroke, question: asked[at]?.question })),
    menu,
    laterMenu: plain.question,
  };
  if (!prints) return { ...keys, chances: [0, 100] };

  const show = async (side: number, percent: number, seed: number) => {
    const { watcher, question, strokes } = await lab.try(
      [...start, ...random],
      { side, ...chanceBlanks(percent) },
      { seed },
    );
    const isTaken = isMenu(question, menu) && strokes.length === plain.strokes.length;
    return isTaken ? watcher.viewsAfter(start.length + random.length - 1) : undefined;
  };
  const nearest = async (chances: readonly number[]): Promise<number | undefined> => {
    for (const chance of chances) if (await show(TRIAL_SIDE, chance, 1)) return chance;
    return undefined;
  };
  const usable = LOW_CHANCES.filter((chance) => scaleOf(random) !== "tenths" || chance % 10 === 0);
  const [low, high] = [await nearest(usable), await nearest(usable.map((chance) => 100 - chance))];
  if (low === undefined || high === undefined) return undefined;
  const showWorld: ShowWorld = (side, chance, seed) => show(side, chance === "low" ? low : high, seed);
  const stroke = keys.random.find((one) => scaleOf([one]));
  const scale = scaleOf(random) as Scale;
  const reader = await BoardReader.learn(
    showWorld,
    chanceOf(stroke?.question) === "death" && !scale.startsWith("dead"),
  );
  if (!reader) return undefined;

  const rescaled = (other: string): Stroke[] =>
    random.map((one) => ({ ...one, answer: one.answer.replace(`$${scale}`, `$$${other}`) }));
  // Where it does not say that the probability is of life, it may as well be of death.
  if (reader.isInverted && chanceOf(stroke?.question) !== "life" && `dead${scale}` in SCALES)
    return withReader(lab, start, rescaled(`dead${scale}`), prints);
  // "One cell in N" is a scale of its own.
  if (reader.isInverted && /\b(1|una?|one) (\w+ )?(\w+ )?(de cada|in|out of)\b/i.test(stroke?.question?.prompt ?? ""))
    return undefined;
  const [board = []] = plain.watcher.boardsAfter(start.length, reader, TRIAL_SIDE).slice(-1);
  const share = liveCells(board).length / (TRIAL_SIDE - 2) ** 2;
  const isOtherScale = (share < 0.1 || share > 0.9) && !(stroke?.question && scaleStated(stroke.question));
  return isOtherScale ? undefined : { ...keys, chances: [low, high], reader };
}

/** Which of the answers was given to the menu that the program has now come back to. */
function menuAt(strokes: readonly Stroke[], question: Question | undefined): number {
  const firstNumber = strokes.findIndex(({ answer }) => answer.includes("$"));
  return strokes.findIndex((stroke, at) => at < firstNumber && !stroke.isAside && isMenu(question, stroke.question));
}

function optionsFor(lab: Experiments, { strokes }: Trial<Onlooker>, question: Question): Stroke[] {
  const { guesser } = lab;
  const [hasSide, hasChance] = [hasBlank(strokes, "side"), scaleOf(strokes) !== undefined];
  const previous = strokes.at(-1)?.question;
  const asked = isYesOrNo(question) ? [] : numbersAsked(question, ["side", "chance"]);
  const mayBeMenu = asked.length === 0 || offersIn(question.prompt).length > 2;
  const isChoice = mayBeMenu && guesser.offered(question, RUN).length > 0 && !hasSide && !hasChance;
  const stated = scaleStated(question.prompt.trim() || !previous ? question : previous);
  const ratios = /\b\d\/\d/.test(question.prompt) ? ["percent/100"] : [];
  const scales = stated ? [stated] : [...ratios, "percent", "fraction", "tenths"];
  const numbers = (names: readonly string[], isSure: boolean): Stroke[] =>
    scales.flatMap((scale) =>
      inOneLine(
        names.map((name) => `$${name === "chance" ? scale : name}`),
        question,
      ).map((answer) => ({ answer, isSure: isSure && (stated !== undefined || !names.includes("chance")) })),
    );
  const missing = [...(hasSide ? [] : ["side"]), ...(hasChance ? [] : ["chance"])];
  const unasked = asked.filter((name) => missing.includes(name));
  if (missing.length === 0)
    return distinct([
      ...(asked.length > 0 && !isOnlyPause(question) ? numbers(asked, true).slice(0, 1) : []),
      ...lab.asides(question),
      ...guesser.others(question, GO_ON).slice(0, 6),
    ]);
  const guessed =
    strokes.length > 0
      ? [
          ...missing.flatMap((name) => numbers([name], false)),
          ...numbers(missing, false),
          ...numbers(missing.toReversed(), false),
        ]
      : [];
  return distinct([
    ...(isChoice || asked.length === 0 ? guesser.offered(question, RANDOM) : []),
    ...(isChoice ? [] : numbers(unasked.length > 0 ? unasked : asked, true)),
    ...(isOnlyPause(question) ? [{ answer: "<Enter>", isSure: true }] : []),
    ...(isChoice ? [] : guessed),
    ...(hasSide || hasChance
      ? guesser.all(question, GO_ON).slice(0, 6)
      : [{ answer: "1" }, ...guesser.all(question, RANDOM)]),
    ...(isChoice ? guessed : []),
  ]);
}
