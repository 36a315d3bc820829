import {
  Explorer,
  GridFormat,
  Guesser,
  hasBlank,
  type Impasse,
  isImpasse,
  isMenu,
  type Keyring,
  type Program,
  Scale,
  type Stroke,
  strokesOf,
  text,
  type Unit,
} from "pilas-grade";
import { DEFAULT_RULES } from "../model/rules.ts";
import { findLoad } from "./find-load.ts";
import { type FoundRandom, findRandom, withReader } from "./find-random.ts";
import { findRun } from "./find-run.ts";
import { HANDOUT_KEYS, type LifeKeys, type Operation, OUR_FORMAT, RUNS } from "./keys.ts";
import { type Experiments, trialWith } from "./onlooker.ts";
import { LEAVE } from "./prompts.ts";

const MAX_RUNS_TO_QUIT = 25;
const FILE_NAME = /['"`]([\w-]{1,20}\.(?:txt|dat|ini|vid|lif|mun))['"`]/gi;

/** Finds how a program is played, but for what its keys file says. `prints` is that it does not use the drawing unit. */
export async function findKeys(
  program: Program,
  units: readonly Unit[],
  keyring: Keyring,
  prints: boolean,
): Promise<LifeKeys> {
  const { taught, asides } = keyring;
  refuseUnfit(keyring);
  const lab = new Explorer(program, new Guesser(units), asides, trialWith());
  const opening = strokesOf(taught.start ?? []);
  const world =
    (taught.random && (await withReader(lab, opening, strokesOf(taught.random), prints))) ||
    (await findRandom(lab, opening, prints));
  if (isImpasse(world)) {
    const operations = world.crash ? { random: world.crash } : {};
    return { ...HANDOUT_KEYS, operations, impasses: world.crash ? {} : { random: world } };
  }

  const operations: Partial<Record<Operation, readonly Stroke[]>> = { random: world.random };
  const impasses: Partial<Record<Operation, Impasse>> = {};
  const asTaught = async (name: Operation): Promise<Stroke[] | undefined> => {
    const answers = taught[name];
    if (!answers) return undefined;
    const from = [...world.start, ...world.random];
    const { strokes } = await lab.try([...from, ...strokesOf(answers)], trialWith({ ...DEFAULT_RULES, turns: 1 }));
    return answers.map((answer, at) => ({
      answer,
      question: answer === "$cells" ? undefined : strokes[from.length + at]?.question,
    }));
  };
  let [isDoubtful, wrong] = [false, 0];
  for (const name of RUNS) {
    const given = await asTaught(name);
    // A program that cannot be run with its own defaults will not be with other rules.
    const hopeless = name.startsWith("own") && impasses.steps && impasses.result;
    const found = given
      ? { strokes: given, isDoubtful: false }
      : hopeless || (await findRun(lab, world, name, operations, wrong > 1));
    if (isImpasse(found)) impasses[name] = found;
    else operations[name] = found.strokes;
    if ("isRight" in found && !found.isRight && !name.startsWith("own")) wrong++;
    isDoubtful ||= "isDoubtful" in found && found.isDoubtful;
  }
  const quit = (await asTaught("quit")) ?? (await findQuit(lab, world));
  if (isImpasse(quit)) impasses.quit = quit;
  else operations.quit = quit;

  const taughtLoad = await asTaught("load");
  const fileNames = units.flatMap(({ text: source }) => [...source.matchAll(FILE_NAME)].map(([, name = ""]) => name));
  const taken = Object.values(operations).flatMap(([first]) => first?.answer ?? []);
  const load = taughtLoad
    ? { strokes: taughtLoad, format: taught.format ? new GridFormat(taught.format) : OUR_FORMAT }
    : await findLoad(lab, world, fileNames, taken);
  if (!load)
    impasses.load = {
      what: text("qué opción carga un estado inicial", "which option loads an initial state"),
      question: world.menu,
      screen: (await lab.try(world.start)).screen,
    };
  else if ("strokes" in load) operations.load = load.strokes;
  return {
    ...world,
    operations,
    impasses,
    format: load && "format" in load ? load.format : OUR_FORMAT,
    preset: load && "preset" in load ? load.preset : undefined,
    isDoubtful: isDoubtful || (world.reader?.isGuesswork ?? false),
  };
}

/** An option that says that it quits is taken at its word, and judged. */
async function findQuit(lab: Experiments, { start, menu }: FoundRandom): Promise<readonly Stroke[] | Impasse> {
  const stated = menu ? lab.guesser.offered(menu, LEAVE).filter(({ isSure }) => isSure) : [];
  const { found, first } = await lab.search({
    from: start,
    maxRuns: MAX_RUNS_TO_QUIT,
    options: ({ strokes }, question) =>
      strokes.length === 0 && stated.length > 0 ? stated : lab.guesser.all(question, LEAVE),
    judge: ({ strokes, question, ending }) =>
      ending?.kind === "finished" ? "found" : ending || (strokes.length > 0 && isMenu(question, menu)) ? "dead" : "",
  });
  if (found ?? stated.length > 0) return (found ?? first).strokes;
  return { what: text("cómo se sale del programa", "how the program is left"), question: menu, screen: first.screen };
}

function refuseUnfit(keyring: Keyring): void {
  const { random, format, ...others } = keyring.taught;
  const lacks = (name: string, blanks: string): never =>
    keyring.refuse(text(`a «${name}» le falta ${blanks}`, `"${name}" lacks ${blanks}`));
  if (random && !hasBlank(strokesOf(random), "side")) lacks("random", "$side");
  if (random && !Scale.usedIn(strokesOf(random))) lacks("random", "$percent / $fraction");
  for (const name of RUNS) {
    const missing = ["turns", ...(name.startsWith("own") ? ["x", "y", "z"] : [])].find(
      (blank) => !hasBlank(strokesOf(others[name] ?? []), blank),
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
