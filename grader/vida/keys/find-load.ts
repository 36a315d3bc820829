import type { Confidence, Experiment, Prompt, Reply } from "pilas-grade";
import { folded, GO_ON, hasBlank, isMenu, numbersAsked, repliesOf } from "../../../src/internal.ts";
import { GridFormat } from "../grids/grid-format.ts";
import { GridReader } from "../grids/grid-reader.ts";
import { type Board, MAX_SIDE, MIN_SIDE } from "../model/board.ts";
import type { FoundRandom } from "./find-random.ts";
import { OUR_FORMAT, type Preset } from "./keys.ts";
import { type GridWatcher, type LifeSearch, trialWith } from "./life-search.ts";
import { A_ROW, FILE_OR_NAME, LOAD, MAKING } from "./vocabulary.ts";

const FILE = "prueba.txt";

const MAX_PRESET_ANSWERS = 4;
const MAX_GUESSES = 30;

const FILE_NAME = /['"`]([\w-]{1,20}\.(?:txt|dat|ini|vid|lif|mun))['"`]/i;
/** It has two digits, which a format that only seems to fit may not survive. */
const SECOND_SIDE = 11;
/** It looks different turned or mirrored, so a format that reads it so is not taken for the right one. */
const FIGURE = ["0110001", "1000000", "1011000", "0000110", "0000010"];

/** A load option that no grid could be put in through. */
export interface UnfedLoad {
  readonly preset: Preset | undefined;
  readonly opening: readonly Reply[];
  /** It asks for something once it is chosen. */
  readonly asksMore: boolean;
}

/** It is a `guess` if the format worked for one side, and not for another. */
export type FoundLoad =
  { readonly replies: readonly Reply[]; readonly format: GridFormat; readonly confidence: Confidence } | UnfedLoad;

/**
 * Finds how a grid is put in, or else what grid the load option shows. Nothing if the menu has no such option.
 * `taken` are the menu's keys for other things.
 */
export async function findLoad(
  search: LifeSearch,
  world: FoundRandom,
  source: string,
  taken: readonly string[],
): Promise<FoundLoad | undefined> {
  const { menu } = world;
  const [stated] = menu ? search.guesser.offered(menu, LOAD) : [];
  if (stated) return loadBy(stated, search, world, source);
  for (const guess of menu ? search.guesser.others(menu, LOAD).slice(0, MAX_GUESSES) : []) {
    const { prompt, ending } = await search.try([...world.start, guess]);
    const found = !ending && !isMenu(prompt, menu) && prompt && FILE_OR_NAME.isIn(prompt.text);
    if (found) return loadBy(guess, search, world, source);
  }
  // Whatever it is called, it is the one entry that is left.
  const spare = menu
    ? search.guesser.printed(menu).filter(({ answer }) => !taken.some((key) => folded(key) === folded(answer)))
    : [];
  return spare[0] && world.reader && loadBy(spare[0], search, world, source);
}

async function loadBy(
  option: Reply,
  search: LifeSearch,
  world: FoundRandom,
  source: string,
): Promise<FoundLoad | undefined> {
  const { menu, reader, start } = world;

  // Some programs load into a grid that is already there.
  const from = [...start, ...world.random];
  const opening = await openingOf(search, from, { ...option, prompt: menu }, menu);
  const { replies, prompt } = opening;
  const marks = marksOf(search, reader);
  const asksForFile = hasBlank(replies, "file");
  const isTyped = !asksForFile && !!prompt && !isMenu(prompt, menu);
  const named = (name: string): GridFormat[] =>
    GridFormat.ofFiles(marks).map(({ words }) => new GridFormat([...words, `named:${name}`]));
  const own = asksForFile
    ? GridFormat.ofFiles(marks)
    : isTyped
      ? GridFormat.typed(marks)
      : (FILE_NAME.exec(source) ?? []).slice(1).flatMap(named);

  const tryOut = async (format: GridFormat, side: number): Promise<Experiment<GridWatcher> | undefined> => {
    const grid = figureOfSide(side);
    const lines = format.linesOf(grid);
    const files = { [format.fileName ?? FILE]: `${lines.join("\n")}\n` };
    const given = [...start, ...replies, ...(isTyped ? repliesOf(lines) : [])];
    const { found } = await search.find({
      ...trialWith({ side, file: FILE }, { files }),
      from: given,
      maxRuns: 1,
      wants: (_, asked) => (asked.kind === "pause" || asked.isYesOrNo ? search.guesser.asides(asked) : []),
      progress({ watcher, prompt: asked, replies: more }) {
        const isShown = `${watcher.gridsAfter(given.length - 1, reader).at(-1)}` === `${grid}`;
        return isShown && isMenu(asked, menu) ? "reached" : more.length > 2 ? "dead" : `${more.length}`;
      },
    });
    return found;
  };
  const secondSide = Math.min(SECOND_SIDE, MAX_SIDE);
  let best: { format: GridFormat; experiment: Experiment<GridWatcher>; confidence: Confidence } | undefined;
  for (const format of reader ? own : [OUR_FORMAT]) {
    const experiment = await tryOut(format, GridReader.TRIAL_SIDE);
    if (!experiment) continue;
    const failsOnSecond = (await reader?.prepare(secondSide)) === "readable" && !(await tryOut(format, secondSide));
    if (!best || !failsOnSecond) best = { format, experiment, confidence: failsOnSecond ? "guess" : "likely" };
    if (!failsOnSecond) break;
  }
  if (best) {
    search.adopt(best.experiment);
    return {
      replies: [...replies, ...(isTyped ? [{ answer: "$cells" }] : [])],
      format: best.format,
      confidence: best.confidence,
    };
  }
  const preset = reader && !asksForFile ? await findPreset(search, world, reader, replies) : undefined;
  return { preset, opening: replies, asksMore: isTyped || replies.length > 1 };
}

function figureOfSide(side: number): Board {
  return Array.from({ length: side }, (_, row) => `0${FIGURE[row - 1] ?? ""}`.padEnd(side, "0"));
}

/** The answers from the menu up to the cells themselves, or back to the menu. */
async function openingOf(
  search: LifeSearch,
  from: readonly Reply[],
  option: Reply,
  menu: Prompt | undefined,
): Promise<Experiment<GridWatcher>> {
  const { first } = await search.find({
    from,
    ...trialWith({ file: FILE }),
    maxRuns: 1,
    wants({ replies }, prompt) {
      if (replies.length === 0) return [option];
      if (isMenu(prompt, menu) || prompt.kind === "pause" || hasBlank(replies, "file")) return [];
      if (FILE_OR_NAME.isIn(prompt.lastLine) && !prompt.isYesOrNo) return [{ answer: "$file" }];
      const isSide =
        numbersAsked(prompt, MAKING.numbers).includes("side") &&
        !hasBlank(replies, "side") &&
        !A_ROW.isIn(prompt.lastLine);
      return isSide ? [{ answer: "$side" }] : [];
    },
    progress: ({ replies }) => `${replies.length}`,
  });
  const isBack = first.prompt && first.prompt.kind === "pause";
  return isBack ? { ...first, prompt: menu } : first;
}

/** A built-in figure, or the last grid made. Any choice that it offers gets the first answer. */
async function findPreset(
  search: LifeSearch,
  world: FoundRandom,
  reader: GridReader,
  opening: readonly Reply[],
): Promise<Preset | undefined> {
  const { guesser } = search;
  const from = [...world.start, ...world.random];
  const { found } = await search.find({
    from: [...from, ...opening],
    maxRuns: 4,
    wants: (_, prompt) =>
      prompt.kind === "pause"
        ? guesser.asides(prompt)
        : [...guesser.lowest(prompt), { answer: "1" }, ...guesser.all(prompt, GO_ON)],
    progress: ({ replies, prompt }) =>
      isMenu(prompt, world.menu) ? "reached" : replies.length >= MAX_PRESET_ANSWERS ? "dead" : "",
  });
  if (!found) return undefined;
  const replies = [...opening, ...search.adopt(found)];
  const views = found.watcher.viewsAfter(from.length + replies.length - 1);
  const printedRows = Math.max(0, ...views.map(({ fresh }) => fresh.size));

  // A small grid can be seen inside a large one, so the large are looked for first.
  for (let side = Math.min(MAX_SIDE, printedRows + 2); side >= MIN_SIDE; side--) {
    await reader.prepare(side);
    if (views.some((view) => reader.read(view, side).some(({ grid }) => grid.join().includes("1"))))
      return { replies, side };
  }
  return undefined;
}

/** The characters, lit and unlit, that a grid may be written in: digits, those that it prints, and those in its source. */
function marksOf(search: LifeSearch, reader: GridReader | undefined): (readonly [string, string])[] {
  const [lit = "1", unlit = "0"] = [reader?.style.lit.character, reader?.style.unlit.character];
  const others = ["*", "#", "X", "O", "x", "o", "@"].filter(
    (mark) => mark !== lit && search.guesser.constants.includes(mark),
  );
  const own = lit === unlit || lit === "1" ? [] : [[lit, unlit.trim() || "."] as const];
  return [["1", "0"], ...own, ...others.slice(0, 1).map((mark) => [mark, "."] as const)];
}
