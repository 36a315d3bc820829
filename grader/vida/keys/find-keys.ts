import { type Program, text, type Unit } from "pilas-grade";
import {
  findWayOut,
  Guesser,
  hasBlank,
  type Impasse,
  isImpasse,
  type Keyring,
  type Reply,
  repliesOf,
  Scale,
} from "../../../src/internal.ts";
import { Canvas } from "../dialogue/canvas.ts";
import { GridFormat } from "../grids/grid-format.ts";
import { MAX_SIDE, MIN_SIDE } from "../model/board.ts";
import { DEFAULT_RULES, generations } from "../model/rules.ts";
import { findLoad } from "./find-load.ts";
import { findRandom } from "./find-random.ts";
import { findRun } from "./find-run.ts";
import { HANDOUT_KEYS, type LifeKeys, type Operation, OUR_FORMAT, RUNS } from "./keys.ts";
import { type GridLab, LifeSearch } from "./life-search.ts";
import { effectOfLoad } from "./try-load.ts";
import { chanceOf, LEAVE, LOAD, MAKING } from "./vocabulary.ts";

export const NO_BOARD = text(
  "dónde está el tablero en lo que escribe el programa",
  "where the board is in what the program prints",
);

const WORLDS: GridLab = {
  making: MAKING,
  loading: LOAD,
  format: OUR_FORMAT,
  sides: [MIN_SIDE, MAX_SIDE],
  // Room to draw every cell of a few boards several times over.
  run: { seed: 1, effort: 3, callsPerAnswer: 30 * MAX_SIDE ** 2 },
  unknown: { making: text("cómo se genera un mundo al azar", "how a random world is made"), grid: NO_BOARD },
  chanceOf,
  drawingOf: (call) => (call.name === "PintaMundo" ? new Canvas(call) : undefined),
};

/** Finds how a program is played, but for what its keys file says. `prints` is that it does not use the drawing unit. */
export async function findKeys(
  program: Program,
  units: readonly Unit[],
  keyring: Keyring,
  prints: boolean,
): Promise<LifeKeys> {
  const { taught, asides } = keyring;
  refuseUnfit(keyring);
  const lab = new LifeSearch(program, new Guesser(units), asides, WORLDS);
  const world = await findRandom(lab, repliesOf(taught.start ?? []), prints, taught.random && repliesOf(taught.random));
  if (isImpasse(world)) {
    const operations = world.crash ? { random: world.crash } : {};
    return { ...HANDOUT_KEYS, operations, impasses: world.crash ? {} : { random: world } };
  }

  const operations: Partial<Record<Operation, readonly Reply[]>> = { random: world.random };
  const impasses: Partial<Record<Operation, Impasse>> = {};
  const asTaught = async (name: Operation): Promise<Reply[] | undefined> => {
    const answers = taught[name];
    if (!answers) return undefined;
    const from = [...world.start, ...world.random];
    const { replies, watcher } = await lab.try(
      [...from, ...repliesOf(answers)],
      lab.trialWith({ ...DEFAULT_RULES, turns: 2 }),
    );
    const [start = []] = watcher.gridsAfter(world.start.length, world.reader);
    if (name === "steps") watcher.teach(world.reader, from.length, generations(start, 2));
    return answers.map((answer, at) => ({
      answer,
      question: answer === "$cells" ? undefined : replies[from.length + at]?.question,
    }));
  };
  let [isDoubtful, wrong] = [false, 0];
  for (const name of RUNS) {
    const given = await asTaught(name);
    // A program that cannot be run with its own defaults will not be with other rules.
    const hopeless = name.startsWith("own") && impasses.steps && impasses.result;
    const found = given
      ? { replies: given, isDoubtful: false }
      : hopeless || (await findRun(lab, world, name, operations, wrong > 1));
    if (isImpasse(found)) impasses[name] = found;
    else operations[name] = found.replies;
    if ("isRight" in found && !found.isRight && !name.startsWith("own")) wrong++;
    isDoubtful ||= "isDoubtful" in found && found.isDoubtful;
  }
  const quit = (await asTaught("quit")) ?? (await findWayOut(lab, world.start, world.menu, LEAVE));
  if (isImpasse(quit)) impasses.quit = quit;
  else operations.quit = quit;

  const taughtLoad = await asTaught("load");
  const source = units.map((unit) => unit.text).join("\n");
  const taken = Object.values(operations).flatMap(([first]) => first?.answer ?? []);
  const load = taughtLoad
    ? { replies: taughtLoad, format: taught.format ? new GridFormat(taught.format) : OUR_FORMAT }
    : await findLoad(lab, world, source, taken);
  if (!load)
    impasses.load = {
      what: text("qué opción carga un estado inicial", "which option loads an initial state"),
      question: world.menu,
      screen: (await lab.try(world.start)).screen,
    };
  else if ("replies" in load) operations.load = load.replies;
  const unfed = prints && load && "opening" in load ? load : undefined;
  const effect = unfed && (await effectOfLoad(lab, world, unfed, operations.result ?? operations.steps, source));
  if (effect === "unknown")
    impasses.load = { what: text("cómo se carga un mundo", "how a world is loaded"), question: world.menu };
  return {
    ...world,
    loadsNothing: effect === "none",
    operations,
    impasses,
    format: load && "format" in load ? load.format : OUR_FORMAT,
    preset: load && "preset" in load ? load.preset : undefined,
    isDoubtful: Boolean(isDoubtful || world.reader?.isGuesswork || (load && "isDoubtful" in load && load.isDoubtful)),
  };
}

function refuseUnfit(keyring: Keyring): void {
  const { random, format, ...others } = keyring.taught;
  const lacks = (name: string, blanks: string): never =>
    keyring.refuse(text(`a «${name}» le falta ${blanks}`, `"${name}" lacks ${blanks}`));
  if (random && !hasBlank(repliesOf(random), "side")) lacks("random", "$side");
  if (random && !Scale.usedIn(repliesOf(random))) lacks("random", "$percent / $fraction");
  for (const name of RUNS) {
    const missing = ["turns", ...(name.startsWith("own") ? ["x", "y", "z"] : [])].find(
      (blank) => !hasBlank(repliesOf(others[name] ?? []), blank),
    );
    if (others[name] && missing) lacks(name, `$${missing}`);
  }
  if (format && !new GridFormat(format).isValid) {
    keyring.refuse(
      text(
        "«format» debe ser como [rows, 1, 0, side] o [pairs, counted]",
        '"format" must be like [rows, 1, 0, side] or [pairs, counted]',
      ),
    );
  }
}
