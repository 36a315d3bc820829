import { type Impasse, type Stroke, type Trial, text } from "pilas-grade";
import { type Board, sameBoard, withDeadBorder } from "../model/board.ts";
import { DEFAULT_RULES, generations } from "../model/rules.ts";
import { TRIAL_SIDE } from "../screen/board-reader.ts";
import { type Experiments, hasBlank, isMenu, Onlooker, TRIAL_RUN } from "./experiments.ts";
import { type FoundRandom, TRIAL_WORLD } from "./find-random.ts";
import { HANDOUT_KEYS, type RunName } from "./keys.ts";
import { answersTowardsRun, asStated, RULE_NUMBERS } from "./run-answers.ts";

const MAX_RUNS = { stated: 10, guessed: 70 };
const TURNS = 3;
/** Unlike each other, the defaults and the turns, so that one typed in another's place shows. */
const TRIAL_RULES = { x: 4, y: 1, z: 6 };

export interface FoundRun {
  readonly strokes: readonly Stroke[];
  /** Its numbers were guessed and its boards do not bear the guess out, or it acts as the other mode would. */
  readonly isDoubtful: boolean;
}

/** How well a run's boards fit what was asked for, from worst to best. */
const FITS = ["nothing", "broken", "other-mode", "some-board", "right-mode", "right"] as const;

/** Finds how to run the world in one mode, with the default rules or one's own. */
export async function findRun(lab: Experiments, world: FoundRandom, name: RunName): Promise<FoundRun | Impasse> {
  const [isOwn, isSteps] = [name.startsWith("own"), name.endsWith("steps")];
  const from = [...world.start, ...world.random];
  const rules = isOwn ? TRIAL_RULES : DEFAULT_RULES;
  const boardsOf = ({ watcher }: Trial<Onlooker>): { start: Board; turns: Board[] } => {
    const all = watcher.boardsAfter(world.start.length, world.reader, TRIAL_SIDE);
    const shown = watcher.boardsAfter(from.length, world.reader, TRIAL_SIDE);
    const start = all.at(-shown.length - 1) ?? [];
    return { start, turns: shown.filter((board, at) => !sameBoard(board, shown[at - 1] ?? start)) };
  };
  const isComplete = (strokes: readonly Stroke[]): boolean =>
    ["turns", ...(isOwn ? RULE_NUMBERS : [])].every((blank) => hasBlank(strokes, blank));
  const fitOf = (trial: Trial<Onlooker>): (typeof FITS)[number] => {
    const { strokes, ending, question, watcher } = trial;
    if (!isComplete(strokes)) return "nothing";
    if (ending?.kind === "fault") return strokes.every(({ isSure }) => isSure) ? "broken" : "nothing";
    if (!ending && !isMenu(question, world.menu)) return "nothing";
    const { start, turns } = boardsOf(trial);
    const changed = turns.filter((board) => !sameBoard(board, start));
    const expected = generations(start, TURNS, rules).slice(isSteps ? 0 : -1);
    if (
      expected.every((board, at) => sameBoard(board, withDeadBorder(changed[at] ?? []))) &&
      changed.length === expected.length
    )
      return "right";
    if (changed.length > 0 && changed.length > 1 === isSteps) return "right-mode";
    const other = generations(start, TURNS, rules).slice(isSteps ? -1 : 0);
    if (changed.length === other.length && other.every((board, at) => sameBoard(board, changed[at])))
      return "other-mode";
    return watcher.boardsAfter(from.length, world.reader, TRIAL_SIDE).length > 0 ? "some-board" : "nothing";
  };

  let best: { trial: Trial<Onlooker>; fit: number } | undefined;
  let likeliest: Trial<Onlooker> | undefined;
  // What a prompt states is binding, so other answers are tried only if those lead nowhere.
  for (const scope of ["stated", "guessed"] as const) {
    const { first } = await lab.explorer.search({
      from,
      watch: () => new Onlooker({ ...TRIAL_WORLD, ...rules, turns: TURNS }),
      run: TRIAL_RUN,
      maxRuns: MAX_RUNS[scope],
      options(trial, question) {
        const hasRun = hasBlank(trial.strokes, "turns") && boardsOf(trial).turns.length > 0;
        const all = hasRun ? lab.asides(question) : answersTowardsRun(lab, trial.strokes, question, { isOwn, isSteps });
        return scope === "stated" && all[0]?.isSure ? all.filter(({ isSure }) => isSure) : all;
      },
      judge(trial) {
        const { strokes, ending, question } = trial;
        const fit = FITS.indexOf(fitOf(trial));
        if (fit > (best?.fit ?? 0)) best = { trial, fit };
        if (FITS[fit] === "right" || FITS[fit] === "broken") return "found";
        const isOver = ending || (strokes.length > 0 && isMenu(question, world.menu));
        return isOver
          ? "dead"
          : strokes
              .map(({ answer }) => answer.match(/\$\w+/g))
              .join()
              .replaceAll(",", "");
      },
    });
    likeliest ??= first;
    if (best && (best.fit >= FITS.indexOf("right-mode") || best.trial.strokes.every(({ isSure }) => isSure))) break;
  }
  if (best) {
    const strokes = lab.adopt(best.trial);
    const stated = asStated(lab, strokes, isOwn);
    if (stated) return { strokes: stated, isDoubtful: true };
    // Our handout, which binds a program that uses our unit, asks for rules that need not be typed.
    const lacksDefaults = !isOwn && !world.reader && hasBlank(strokes, ...RULE_NUMBERS);
    if (lacksDefaults) return { strokes: HANDOUT_KEYS.operations[name] ?? strokes, isDoubtful: true };
    return {
      strokes,
      isDoubtful:
        FITS[best.fit] === "other-mode" ||
        (FITS[best.fit] !== "right" && strokes.some(({ answer, isSure }) => !isSure && answer.includes("$"))),
    };
  }
  const what = isOwn
    ? text("cómo se ejecuta el mundo con reglas propias", "how the world is run with rules of one's own")
    : isSteps
      ? text("cómo se ejecuta el mundo paso a paso", "how the world is run step by step")
      : text("cómo se ejecuta el mundo para ver solo el resultado", "how the world is run to see only the result");
  return { what, question: likeliest?.question ?? likeliest?.strokes.at(-1)?.question, screen: likeliest?.screen };
}
