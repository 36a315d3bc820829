import { type Experiment, once, type Reply, text, type View } from "pilas-grade";
import { fillsBlank, type Impasse, isMenu, isStated, menuAt, missingFrom, Scale } from "../../../src/internal.ts";
import { GridReader } from "../grids/grid-reader.ts";
import type { LifeMenu } from "./keys.ts";
import { type GridWatcher, type LifeSearch, trialWith } from "./life-search.ts";
import { chanceOf, MAKING } from "./vocabulary.ts";

const { TRIAL_SIDE } = GridReader;
const MAX_RUNS = 120;
const MAX_CANDIDATES = 8;
/** One for each scale. The option that loads a grid asks for numbers too, and must not use them all up. */
const MAX_CANDIDATES_AN_ENTRY = 3;
const LOW_CHANCES = [0, 1, 5, 10];

export const NO_BOARD = text(
  "dónde está el tablero en lo que escribe el programa",
  "where the board is in what the program prints",
);

/** The menu, and the answers that make a random world from it. */
export interface FoundRandom extends LifeMenu {
  readonly random: readonly Reply[];
}

/** A search that got nowhere. `crash` is set if the program broke on answers that its own prompts asked for. */
export interface NoRandom extends Impasse {
  readonly crash?: readonly Reply[] | undefined;
}

/** Finds the menu, how it makes a random grid and, if it prints its own grids, how to read them. `taught` is tried first. */
export async function findRandom(
  search: LifeSearch,
  opening: readonly Reply[],
  prints: boolean,
  taught: readonly Reply[] | undefined,
): Promise<FoundRandom | NoRandom> {
  const given = taught && (await withReader(search, opening, taught, prints));
  if (given) return given;
  const rejected = new Set<string>();
  const pathOf = (replies: readonly Reply[]): string => replies.map(({ answer }) => answer).join("\n");
  const isUsedUp = (replies: readonly Reply[]): boolean => {
    const entry = replies.slice(0, replies.findIndex(fillsBlank) + 1).slice(0, -1);
    const start = `${pathOf(entry)}\n$`.toLowerCase();
    return [...rejected].filter((path) => path.toLowerCase().startsWith(start)).length >= MAX_CANDIDATES_AN_ENTRY;
  };
  let likeliest: Experiment<GridWatcher> | undefined;
  while (rejected.size < MAX_CANDIDATES) {
    const { found, first } = await search.find({
      wants: MAKING,
      from: opening,
      maxRuns: rejected.size === 0 ? MAX_RUNS : MAX_RUNS / 4,
      progress({ replies, prompt, watcher }) {
        if (isUsedUp(replies)) return "dead";
        if (missingFrom(MAKING, replies).length > 0 || menuAt(replies, prompt) < 0) return undefined;
        const isShown = prints || watcher.gridsAfter(0, undefined).some(({ length }) => length === TRIAL_SIDE);
        return isShown && !rejected.has(pathOf(replies)) ? "reached" : "dead";
      },
    });
    likeliest ??= first;
    if (!found) break;
    const replies = search.adopt(found);
    const at = menuAt(replies, found.prompt);
    const keys = await withReader(search, [...opening, ...replies.slice(0, at)], replies.slice(at), prints);
    if (keys) return keys;
    search.disown(found);
    rejected.add(pathOf(found.replies));
  }
  const { prompt, screen, replies, ending } = likeliest as Experiment<GridWatcher>;
  const isBroken = ending?.kind === "fault" && replies.every(isStated);
  return {
    what: rejected.size > 0 ? NO_BOARD : text("cómo se genera un mundo al azar", "how a random world is made"),
    prompt: prompt ?? replies.at(-1)?.prompt,
    screen,
    crash: isBroken ? [...opening, ...replies] : undefined,
  };
}

/** For keys that are known: finds which probabilities are taken and, if need be, how grids are printed. */
async function withReader(
  search: LifeSearch,
  start: readonly Reply[],
  replies: readonly Reply[],
  prints: boolean,
): Promise<FoundRandom | undefined> {
  const plain = await search.try([...start, ...replies]);
  const random = replies.map((reply, at) => ({ ...reply, prompt: plain.replies[start.length + at]?.prompt }));
  const menu = random[0]?.prompt;
  const keys = { start: plain.replies.slice(0, start.length), random, menu, laterMenu: plain.prompt };
  if (!prints) return { ...keys, chances: [0, 100] };

  const shown = once(async (key: string): Promise<View[] | undefined> => {
    const [side = 0, percent = 0, seed = 0] = key.split(" ").map(Number);
    const experiment = await search.try([...start, ...random], trialWith({ side, ...Scale.blanks(percent) }, { seed }));
    const isTaken = isMenu(experiment.prompt, menu) && experiment.replies.length === plain.replies.length;
    const lastNumber = start.length + random.findLastIndex(fillsBlank);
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
  const { prompt } = random.find((reply) => Scale.usedIn([reply])) ?? {};
  const chance = chanceOf(prompt);
  const reader = await GridReader.learn(
    (side, end, seed) => show(side, end === "low" ? low : high, seed),
    chance === "unlit" && !scale.name.startsWith("dead"),
  );
  if (!reader) return undefined;

  const [grid = []] = plain.watcher.gridsAfter(start.length, reader).slice(-1);
  const share = grid.join("").replaceAll("0", "").length / (TRIAL_SIDE - 2) ** 2;
  const other = reader.isInverted && scale.inverse(prompt, share < 0.15, chance !== "lit");
  if (other) {
    const rescaled = random.map((one) => ({ ...one, answer: one.answer.replace(`$${scale.name}`, () => `$${other}`) }));
    return withReader(search, start, rescaled, prints);
  }
  const isOtherScale = (share < 0.1 || share > 0.9) && !(prompt && Scale.statedIn(prompt));
  return isOtherScale ? undefined : { ...keys, chances: [low, high], reader };
}
