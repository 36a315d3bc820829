import {
  folded,
  GO_ON,
  GridFormat,
  type GridReader,
  hasBlank,
  isMenu,
  isOnlyPause,
  isYesOrNo,
  lastLineOf,
  numbersAsked,
  type Question,
  type Stroke,
  strokesOf,
  type Trial,
} from "pilas-grade";
import { isAlive, MAX_SIDE, MIN_SIDE, makeWorld, sameBoard } from "../model/board.ts";
import type { FoundRandom } from "./find-random.ts";
import { type LifeKeys, OUR_FORMAT } from "./keys.ts";
import { type Experiments, type Onlooker, TRIAL_SIDE, trialWith } from "./onlooker.ts";
import { LOAD, SIDE } from "./prompts.ts";

const FILE = "mundo.txt";
const ASKS_FOR_FILE = /fichero|archivo|nombre|ruta|file|name|path/;
const MAX_PRESET_ANSWERS = 4;
const MAX_GUESSES = 30;

/** It looks different turned or mirrored, so a format that reads it so is not taken for the right one. */
const TRIAL_BOARD = makeWorld(TRIAL_SIDE, (row, column) =>
  isAlive(["0110001", "1000000", "1011000", "0000110", "0000010"], row - 1, column - 1),
);

export type FoundLoad = { readonly strokes: readonly Stroke[]; readonly format: GridFormat } | Pick<LifeKeys, "preset">;

/**
 * Finds how a world is put in, or else what world the load option shows. Nothing if the menu has no such option.
 * `taken` are the menu's keys for other things.
 */
export async function findLoad(
  lab: Experiments,
  world: FoundRandom,
  sourceFiles: readonly string[],
  taken: readonly string[],
): Promise<FoundLoad | undefined> {
  const { menu } = world;
  const [stated] = menu ? lab.guesser.offered(menu, LOAD) : [];
  if (stated) return loadBy(stated, lab, world, sourceFiles);
  for (const guess of menu ? lab.guesser.others(menu, LOAD).slice(0, MAX_GUESSES) : []) {
    const { question, ending } = await lab.try([...world.start, guess]);
    const found = !ending && !isMenu(question, menu) && question && ASKS_FOR_FILE.test(folded(question.prompt));
    if (found) return loadBy(guess, lab, world, sourceFiles);
  }
  // Whatever it is called, it is the one entry that is left.
  const spare = menu
    ? lab.guesser.printed(menu).filter(({ answer }) => !taken.some((key) => folded(key) === folded(answer)))
    : [];
  return spare[0] && world.reader && loadBy(spare[0], lab, world, sourceFiles);
}

async function loadBy(
  option: Stroke,
  lab: Experiments,
  world: FoundRandom,
  sourceFiles: readonly string[],
): Promise<FoundLoad | undefined> {
  const { menu, reader, start } = world;

  // Some programs load into a world that is already there.
  const from = [...start, ...world.random];
  const opening = await openingOf(lab, from, { ...option, question: menu }, menu);
  const { strokes, question } = opening;
  const marks = marksOf(lab, reader);
  const asksForFile = hasBlank(strokes, "file");
  const isTyped = !asksForFile && !!question && !isMenu(question, menu);
  const named = (name: string): GridFormat[] =>
    GridFormat.ofFiles(marks).map(({ words }) => new GridFormat([...words, `named:${name}`]));
  const own = asksForFile
    ? GridFormat.ofFiles(marks)
    : isTyped
      ? GridFormat.typed(marks)
      : sourceFiles.slice(0, 1).flatMap(named);

  for (const format of reader ? own : [OUR_FORMAT]) {
    const lines = format.linesOf(TRIAL_BOARD);
    const files = { [format.fileName ?? FILE]: `${lines.join("\n")}\n` };
    const given = [...start, ...strokes, ...(isTyped ? strokesOf(lines) : [])];
    const { found } = await lab.search({
      ...trialWith({ file: FILE }, { files }),
      from: given,
      maxRuns: 1,
      options: (_, asked) => (isOnlyPause(asked) || isYesOrNo(asked) ? lab.guesser.asides(asked) : []),
      judge({ watcher, question: asked, strokes: more }) {
        const isShown = sameBoard(watcher.boardsAfter(given.length - 1, reader).at(-1), TRIAL_BOARD);
        return isShown && isMenu(asked, menu) ? "found" : more.length > 2 ? "dead" : `${more.length}`;
      },
    });
    if (!found) continue;
    lab.adopt(found);
    return { strokes: [...strokes, ...(isTyped ? [{ answer: "$cells" }] : [])], format };
  }
  return { preset: reader && !asksForFile ? await findPreset(lab, world, reader, strokes) : undefined };
}

/** The answers from the menu up to the cells themselves, or back to the menu. */
async function openingOf(
  lab: Experiments,
  from: readonly Stroke[],
  option: Stroke,
  menu: Question | undefined,
): Promise<Trial<Onlooker>> {
  const { first } = await lab.search({
    from,
    ...trialWith({ file: FILE }),
    maxRuns: 1,
    options({ strokes }, question) {
      if (strokes.length === 0) return [option];
      if (isMenu(question, menu) || isOnlyPause(question) || hasBlank(strokes, "file")) return [];
      const asked = folded(lastLineOf(question));
      if (ASKS_FOR_FILE.test(asked) && !isYesOrNo(question)) return [{ answer: "$file" }];
      const isSide =
        numbersAsked(question, { side: SIDE }).length > 0 &&
        !hasBlank(strokes, "side") &&
        !/\bfila\b|\brow\b|cifras/.test(asked);
      return isSide ? [{ answer: "$side" }] : [];
    },
    judge: ({ strokes }) => `${strokes.length}`,
  });
  const isBack = first.question && isOnlyPause(first.question);
  return isBack ? { ...first, question: menu } : first;
}

/** A built-in figure, or the last world made. Any choice that it offers gets the first answer. */
async function findPreset(
  lab: Experiments,
  world: FoundRandom,
  reader: GridReader,
  opening: readonly Stroke[],
): Promise<LifeKeys["preset"]> {
  const { guesser } = lab;
  const from = [...world.start, ...world.random];
  const { found } = await lab.search({
    from: [...from, ...opening],
    maxRuns: 4,
    options: (_, question) =>
      isOnlyPause(question)
        ? guesser.asides(question)
        : [...guesser.lowest(question), { answer: "1" }, ...guesser.all(question, GO_ON)],
    judge: ({ strokes, question }) =>
      isMenu(question, world.menu) ? "found" : strokes.length >= MAX_PRESET_ANSWERS ? "dead" : "",
  });
  if (!found) return undefined;
  const strokes = [...opening, ...lab.adopt(found)];
  const views = found.watcher.viewsAfter(from.length + strokes.length - 1);
  const printedRows = Math.max(0, ...views.map(({ fresh }) => fresh.size));
  // A small board can be seen inside a large one, so the large are looked for first.
  for (let side = Math.min(MAX_SIDE, printedRows + 2); side >= MIN_SIDE; side--) {
    await reader.prepare(side);
    if (views.some((view) => reader.read(view, side).some(({ grid }) => grid.join().includes("1"))))
      return { strokes, side };
  }
  return undefined;
}

/** The characters, alive and dead, that a world may be written in: digits, those that it prints, and those in its source. */
function marksOf(lab: Experiments, reader: GridReader | undefined): (readonly [string, string])[] {
  const [alive = "1", dead = "0"] = [reader?.style.lit.character, reader?.style.unlit.character];
  const others = ["*", "#", "X", "O", "x", "o", "@"].filter(
    (mark) => mark !== alive && lab.guesser.constants.includes(mark),
  );
  const own = alive === dead || alive === "1" ? [] : [[alive, dead.trim() || "."] as const];
  return [["1", "0"], ...own, ...others.slice(0, 1).map((mark) => [mark, "."] as const)];
}
