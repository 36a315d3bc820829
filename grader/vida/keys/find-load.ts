import {
  type Experiment,
  folded,
  GO_ON,
  hasBlank,
  isMenu,
  isOnlyPause,
  isYesOrNo,
  lastLineOf,
  numbersAsked,
  type Question,
  type Reply,
  repliesOf,
} from "../../../src/internal.ts";
import { GridFormat } from "../grids/grid-format.ts";
import { GridReader } from "../grids/grid-reader.ts";
import type { Grid } from "../grids/stencil.ts";
import type { FoundRandom } from "./find-random.ts";
import type { GridWatcher, LifeSearch } from "./life-search.ts";

const FILE = "prueba.txt";
const ASKS_FOR_FILE = /fichero|archivo|nombre|ruta|file|name|path/;
const MAX_PRESET_ANSWERS = 4;
const MAX_GUESSES = 30;

const FILE_NAME = /['"`]([\w-]{1,20}\.(?:txt|dat|ini|vid|lif|mun))['"`]/i;
/** It has two digits, which a format that only seems to fit may not survive. */
const SECOND_SIDE = 11;
/** It looks different turned or mirrored, so a format that reads it so is not taken for the right one. */
const FIGURE = ["0110001", "1000000", "1011000", "0000110", "0000010"];

/** What the load option does where no grid can be put in: it shows one of this side. */
export interface Preset {
  readonly replies: readonly Reply[];
  readonly side: number;
}

/** A load option that no grid could be put in through. */
export interface UnfedLoad {
  readonly preset: Preset | undefined;
  readonly opening: readonly Reply[];
  /** It asks for something once it is chosen. */
  readonly asksMore: boolean;
}

/** `isDoubtful` is that the format worked for one side, and not for another. */
export type FoundLoad =
  { readonly replies: readonly Reply[]; readonly format: GridFormat; readonly isDoubtful?: boolean } | UnfedLoad;

/**
 * Finds how a grid is put in, or else what grid the load option shows. Nothing if the menu has no such option.
 * `taken` are the menu's keys for other things.
 */
export async function findLoad(
  explorer: LifeSearch,
  world: FoundRandom,
  source: string,
  taken: readonly string[],
): Promise<FoundLoad | undefined> {
  const { menu } = world;
  const [stated] = menu ? explorer.guesser.offered(menu, explorer.lab.loading) : [];
  if (stated) return loadBy(stated, explorer, world, source);
  for (const guess of menu ? explorer.guesser.others(menu, explorer.lab.loading).slice(0, MAX_GUESSES) : []) {
    const { question, ending } = await explorer.try([...world.start, guess]);
    const found = !ending && !isMenu(question, menu) && question && ASKS_FOR_FILE.test(folded(question.prompt));
    if (found) return loadBy(guess, explorer, world, source);
  }
  // Whatever it is called, it is the one entry that is left.
  const spare = menu
    ? explorer.guesser.printed(menu).filter(({ answer }) => !taken.some((key) => folded(key) === folded(answer)))
    : [];
  return spare[0] && world.reader && loadBy(spare[0], explorer, world, source);
}

async function loadBy(
  option: Reply,
  explorer: LifeSearch,
  world: FoundRandom,
  source: string,
): Promise<FoundLoad | undefined> {
  const { menu, reader, start } = world;

  // Some programs load into a grid that is already there.
  const from = [...start, ...world.random];
  const opening = await openingOf(explorer, from, { ...option, question: menu }, menu);
  const { replies, question } = opening;
  const marks = marksOf(explorer, reader);
  const asksForFile = hasBlank(replies, "file");
  const isTyped = !asksForFile && !!question && !isMenu(question, menu);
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
    const { found } = await explorer.search({
      ...explorer.trialWith({ side, file: FILE }, { files }),
      from: given,
      maxRuns: 1,
      options: (_, asked) => (isOnlyPause(asked) || isYesOrNo(asked) ? explorer.guesser.asides(asked) : []),
      judge({ watcher, question: asked, replies: more }) {
        const isShown = `${watcher.gridsAfter(given.length - 1, reader).at(-1)}` === `${grid}`;
        return isShown && isMenu(asked, menu) ? "found" : more.length > 2 ? "dead" : `${more.length}`;
      },
    });
    return found;
  };
  const secondSide = Math.min(SECOND_SIDE, explorer.lab.sides[1]);
  let best: { format: GridFormat; experiment: Experiment<GridWatcher>; isDoubtful: boolean } | undefined;
  for (const format of reader ? own : [explorer.lab.format]) {
    const experiment = await tryOut(format, GridReader.TRIAL_SIDE);
    if (!experiment) continue;
    const isDoubtful = (await reader?.prepare(secondSide)) === "readable" && !(await tryOut(format, secondSide));
    if (!best || !isDoubtful) best = { format, experiment, isDoubtful };
    if (!isDoubtful) break;
  }
  if (best) {
    explorer.adopt(best.experiment);
    return {
      replies: [...replies, ...(isTyped ? [{ answer: "$cells" }] : [])],
      format: best.format,
      isDoubtful: best.isDoubtful,
    };
  }
  const preset = reader && !asksForFile ? await findPreset(explorer, world, reader, replies) : undefined;
  return { preset, opening: replies, asksMore: isTyped || replies.length > 1 };
}

function figureOfSide(side: number): Grid {
  return Array.from({ length: side }, (_, row) => `0${FIGURE[row - 1] ?? ""}`.padEnd(side, "0"));
}

/** The answers from the menu up to the cells themselves, or back to the menu. */
async function openingOf(
  explorer: LifeSearch,
  from: readonly Reply[],
  option: Reply,
  menu: Question | undefined,
): Promise<Experiment<GridWatcher>> {
  const { first } = await explorer.search({
    from,
    ...explorer.trialWith({ file: FILE }),
    maxRuns: 1,
    options({ replies }, question) {
      if (replies.length === 0) return [option];
      if (isMenu(question, menu) || isOnlyPause(question) || hasBlank(replies, "file")) return [];
      const asked = folded(lastLineOf(question));
      if (ASKS_FOR_FILE.test(asked) && !isYesOrNo(question)) return [{ answer: "$file" }];
      const isSide =
        numbersAsked(question, explorer.lab.making.numbers).includes("side") &&
        !hasBlank(replies, "side") &&
        !/\bfila\b|\brow\b|cifras/.test(asked);
      return isSide ? [{ answer: "$side" }] : [];
    },
    judge: ({ replies }) => `${replies.length}`,
  });
  const isBack = first.question && isOnlyPause(first.question);
  return isBack ? { ...first, question: menu } : first;
}

/** A built-in figure, or the last grid made. Any choice that it offers gets the first answer. */
async function findPreset(
  explorer: LifeSearch,
  world: FoundRandom,
  reader: GridReader,
  opening: readonly Reply[],
): Promise<Preset | undefined> {
  const { guesser } = explorer;
  const from = [...world.start, ...world.random];
  const { found } = await explorer.search({
    from: [...from, ...opening],
    maxRuns: 4,
    options: (_, question) =>
      isOnlyPause(question)
        ? guesser.asides(question)
        : [...guesser.lowest(question), { answer: "1" }, ...guesser.all(question, GO_ON)],
    judge: ({ replies, question }) =>
      isMenu(question, world.menu) ? "found" : replies.length >= MAX_PRESET_ANSWERS ? "dead" : "",
  });
  if (!found) return undefined;
  const replies = [...opening, ...explorer.adopt(found)];
  const views = found.watcher.viewsAfter(from.length + replies.length - 1);
  const printedRows = Math.max(0, ...views.map(({ fresh }) => fresh.size));
  const [smallest, largest] = explorer.lab.sides;
  // A small grid can be seen inside a large one, so the large are looked for first.
  for (let side = Math.min(largest, printedRows + 2); side >= smallest; side--) {
    await reader.prepare(side);
    if (views.some((view) => reader.read(view, side).some(({ grid }) => grid.join().includes("1"))))
      return { replies, side };
  }
  return undefined;
}

/** The characters, lit and unlit, that a grid may be written in: digits, those that it prints, and those in its source. */
function marksOf(explorer: LifeSearch, reader: GridReader | undefined): (readonly [string, string])[] {
  const [lit = "1", unlit = "0"] = [reader?.style.lit.character, reader?.style.unlit.character];
  const others = ["*", "#", "X", "O", "x", "o", "@"].filter(
    (mark) => mark !== lit && explorer.guesser.constants.includes(mark),
  );
  const own = lit === unlit || lit === "1" ? [] : [[lit, unlit.trim() || "."] as const];
  return [["1", "0"], ...own, ...others.slice(0, 1).map((mark) => [mark, "."] as const)];
}
