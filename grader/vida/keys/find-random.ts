import { once, type View } from "pilas-grade";
import {
  type Experiment,
  type Impasse,
  isMenu,
  missingFrom,
  type Question,
  type Reply,
  Scale,
} from "../../../src/internal.ts";
import { GridReader } from "../grids/grid-reader.ts";
import type { GridWatcher, LifeSearch } from "./life-search.ts";

const { TRIAL_SIDE } = GridReader;
const MAX_RUNS = 120;
const MAX_CANDIDATES = 8;
/** One for each scale. The option that loads a grid asks for numbers too, and must not use them all up. */
const MAX_CANDIDATES_AN_ENTRY = 3;
const LOW_CHANCES = [0, 1, 5, 10];

/** The menu, and the answers that make a random grid from it. */
export interface FoundRandom {
  readonly start: readonly Reply[];
  readonly menu: Question | undefined;
  /** The menu once there is a grid, when it may say other things. */
  readonly laterMenu: Question | undefined;
  /** The lowest and the highest probability that it takes, as percentages. */
  readonly chances: readonly [number, number];
  /** Set for a program that prints its own grids. */
  readonly reader?: GridReader | undefined;
  readonly random: readonly Reply[];
}

/** A search that got nowhere. `crash` is set if the program broke on answers that its own prompts asked for. */
export interface NoRandom extends Impasse {
  readonly crash?: readonly Reply[] | undefined;
}

/** Finds the menu, how it makes a random grid and, if it prints its own grids, how to read them. `taught` is tried first. */
export async function findRandom(
  explorer: LifeSearch,
  opening: readonly Reply[],
  prints: boolean,
  taught: readonly Reply[] | undefined,
): Promise<FoundRandom | NoRandom> {
  const { making, unknown } = explorer.lab;
  const given = taught && (await withReader(explorer, opening, taught, prints));
  if (given) return given;
  const rejected = new Set<string>();
  const pathOf = (replies: readonly Reply[]): string => replies.map(({ answer }) => answer).join("\n");
  const isUsedUp = (replies: readonly Reply[]): boolean => {
    const entry = replies.slice(0, replies.findIndex(({ answer }) => answer.includes("$")) + 1).slice(0, -1);
    const start = `${pathOf(entry)}\n$`.toLowerCase();
    return [...rejected].filter((path) => path.toLowerCase().startsWith(start)).length >= MAX_CANDIDATES_AN_ENTRY;
  };
  let likeliest: Experiment<GridWatcher> | undefined;
  while (rejected.size < MAX_CANDIDATES) {
    const { found, first } = await explorer.visitMenu(making, {
      from: opening,
      maxRuns: rejected.size === 0 ? MAX_RUNS : MAX_RUNS / 4,
      judge({ replies, question, watcher }) {
        if (isUsedUp(replies)) return "dead";
        if (missingFrom(making, replies).length > 0 || menuAt(replies, question) < 0) return undefined;
        const isShown = prints || watcher.gridsAfter(0, undefined).some(({ length }) => length === TRIAL_SIDE);
        return isShown && !rejected.has(pathOf(replies)) ? "found" : "dead";
      },
    });
    likeliest ??= first;
    if (!found) break;
    const replies = explorer.adopt(found);
    const at = menuAt(replies, found.question);
    const keys = await withReader(explorer, [...opening, ...replies.slice(0, at)], replies.slice(at), prints);
    if (keys) return keys;
    explorer.disown(found);
    rejected.add(pathOf(found.replies));
  }
  const { question, screen, replies, ending } = likeliest as Experiment<GridWatcher>;
  const isBroken = ending?.kind === "fault" && replies.every(({ isSure }) => isSure);
  return {
    what: rejected.size > 0 ? unknown.grid : unknown.making,
    question: question ?? replies.at(-1)?.question,
    screen,
    crash: isBroken ? [...opening, ...replies] : undefined,
  };
}

/** For keys that are known: finds which probabilities are taken and, if need be, how grids are printed. */
async function withReader(
  explorer: LifeSearch,
  start: readonly Reply[],
  replies: readonly Reply[],
  prints: boolean,
): Promise<FoundRandom | undefined> {
  const plain = await explorer.try([...start, ...replies]);
  const random = replies.map((reply, at) => ({ ...reply, question: plain.replies[start.length + at]?.question }));
  const menu = random[0]?.question;
  const keys = { start: plain.replies.slice(0, start.length), random, menu, laterMenu: plain.question };
  if (!prints) return { ...keys, chances: [0, 100] };

  const shown = once(async (key: string): Promise<View[] | undefined> => {
    const [side = 0, percent = 0, seed = 0] = key.split(" ").map(Number);
    const experiment = await explorer.try(
      [...start, ...random],
      explorer.trialWith({ side, ...Scale.blanks(percent) }, { seed }),
    );
    const isTaken = isMenu(experiment.question, menu) && experiment.replies.length === plain.replies.length;
    const lastNumber = start.length + random.findLastIndex(({ answer }) => answer.includes("$"));
    return isTaken ? experiment.watcher.viewsAfter(lastNumber) : undefined;
  });
  const show = (side: number, percent: number, seed = 1) => shown(`${side} ${percent} ${seed}`);
  const scale = Scale.usedIn(random) as Scale;
  const nearest = async (chances: readonly number[]): Promise<number | undefined> => {
    for (const chance of chances)
      if (scale.nearest(chance) === chance && (await show(TRIAL_SIDE, chance))) return chance;
    return undefined;
  };
  const [low, high] = [await nearest(LOW_CHANCES), await nearest(LOW_CHANCES.map((chance) => 100 - chance))];
  if (low === undefined || high === undefined) return undefined;
  const { question } = random.find((reply) => Scale.usedIn([reply])) ?? {};
  const chance = explorer.lab.chanceOf(question);
  const reader = await GridReader.learn(
    (side, end, seed) => show(side, end === "low" ? low : high, seed),
    chance === "unlit" && !scale.name.startsWith("dead"),
  );
  if (!reader) return undefined;

  const [grid = []] = plain.watcher.gridsAfter(start.length, reader).slice(-1);
  const share = grid.join("").replaceAll("0", "").length / (TRIAL_SIDE - 2) ** 2;
  const other = reader.isInverted && scale.inverse(question, share < 0.15, chance !== "lit");
  if (other) {
    const rescaled = random.map((one) => ({ ...one, answer: one.answer.replace(`$${scale.name}`, () => `$${other}`) }));
    return withReader(explorer, start, rescaled, prints);
  }
  const isOtherScale = (share < 0.1 || share > 0.9) && !(question && Scale.statedIn(question));
  return isOtherScale ? undefined : { ...keys, chances: [low, high], reader };
}

/** Which of the answers was given to the menu that the program has now come back to. */
function menuAt(replies: readonly Reply[], question: Question | undefined): number {
  // A command takes its numbers at the menu itself.
  const firstNumber = replies.findIndex(({ answer }) => answer.includes("$"));
  const end = firstNumber + Number(/^\p{L}/u.test(replies[firstNumber]?.answer ?? ""));
  return replies.findIndex((reply, at) => at < end && !reply.isAside && isMenu(question, reply.question));
}
