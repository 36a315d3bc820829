import { text } from "pilas-grade";
import {
  type Experiment,
  hasBlank,
  type Impasse,
  isMenu,
  isSameQuestion,
  isYesOrNo,
  type MenuVisit,
  missingFrom,
  type Reply,
} from "../../../src/internal.ts";
import { type Board, sameBoard, withDeadBorder } from "../model/board.ts";
import { DEFAULT_RULES, generations } from "../model/rules.ts";
import type { FoundRandom } from "./find-random.ts";
import { HANDOUT_KEYS, type LifeKeys, type RunName } from "./keys.ts";
import type { GridWatcher, LifeSearch } from "./life-search.ts";
import { running } from "./vocabulary.ts";

/** What a prompt states is binding, so other answers are tried only if those lead nowhere. */
const SCOPES = [
  { maxRuns: 10, isStrict: true },
  { maxRuns: 70, isStrict: false },
];
const MAX_RUNS_FOR_DEFAULTS = 12;
const TURNS = 3;
/** Unlike each other, the defaults and the turns, so that one typed in another's place shows. */
const TRIAL_RULES = { x: 4, y: 1, z: 6 };

export interface FoundRun {
  readonly replies: readonly Reply[];
  /** Its numbers were guessed and its boards do not bear the guess out, or it acts as the other mode would. */
  readonly isDoubtful: boolean;
  /** Its boards are those that the rules give. */
  readonly isRight?: boolean;
}

/** How well a run's boards fit what was asked for, from worst to best. */
const FITS = ["nothing", "broken", "other-mode", "some-board", "right-mode", "right"] as const;

/** Finds how to run the world in one mode, with the default rules or one's own. */
export async function findRun(
  lab: LifeSearch,
  world: FoundRandom,
  name: RunName,
  known: LifeKeys["operations"],
  rulesAreWrong: boolean,
): Promise<FoundRun | Impasse> {
  const [isOwn, isSteps] = [name.startsWith("own"), name.endsWith("steps")];
  const visit = { ...running(world.menu, isOwn, isSteps), precedents: precedentsFor(name, known) };
  const from = [...world.start, ...world.random];
  const rules = isOwn ? TRIAL_RULES : DEFAULT_RULES;
  const boardsOf = ({ watcher }: Experiment<GridWatcher>): { start: Board; turns: Board[] } => {
    const all = watcher.gridsAfter(world.start.length, world.reader);
    const shown = watcher.gridsAfter(from.length, world.reader);
    const start = all.at(-shown.length - 1) ?? [];
    return { start, turns: shown.filter((board, at) => !sameBoard(board, shown[at - 1] ?? start)) };
  };
  const fitOf = (experiment: Experiment<GridWatcher>): (typeof FITS)[number] => {
    const { replies, ending, question, watcher } = experiment;
    if (missingFrom(visit, replies).length > 0) return "nothing";
    if (ending?.kind === "fault") return replies.every(({ isSure }) => isSure) ? "broken" : "nothing";
    if (!ending && !isMenu(question, world.menu)) return "nothing";
    const { start, turns } = boardsOf(experiment);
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
    return watcher.gridsAfter(from.length, world.reader).length > 0 ? "some-board" : "nothing";
  };

  let best: { experiment: Experiment<GridWatcher>; fit: number } | undefined;
  let likeliest: Experiment<GridWatcher> | undefined;
  const search = async (scope: (typeof SCOPES)[number], forbidden: readonly string[] = []): Promise<void> => {
    const { first } = await lab.visitMenu(visit, {
      ...scope,
      ...lab.trialWith({ ...rules, turns: TURNS }),
      from,
      isDone: (experiment) => hasBlank(experiment.replies, "turns") && boardsOf(experiment).turns.length > 0,
      judge(experiment) {
        const { replies, question, watcher } = experiment;
        if (name === "steps" && hasBlank(replies, "turns"))
          watcher.teach(world.reader, from.length, generations(boardsOf(experiment).start, TURNS, rules));
        if (
          replies[0]?.answer.toLowerCase() === world.random[0]?.answer.toLowerCase() ||
          hasBlank(replies, ...forbidden)
        )
          return "dead";
        // One of the two went to some other question, which happened to take it.
        if (new Set(numbersIn(experiment)).size < numbersIn(experiment).length) return "dead";
        const fit = FITS.indexOf(fitOf(experiment));
        // A wrong program may look a little better with its numbers in the wrong places.
        const isAlike =
          !best ||
          best.fit < FITS.indexOf("some-board") ||
          `${numbersIn(best.experiment)}` === `${numbersIn(experiment)}`;
        if (fit > (best?.fit ?? 0) && (isAlike || FITS[fit] === "right")) best = { experiment, fit };
        // No answers will give the right boards if the plainest did not.
        const isEnough = rulesAreWrong && FITS[fit] === "right-mode" && experiment === best?.experiment;
        if (isEnough || FITS[fit] === "right" || FITS[fit] === "broken") return "found";
        if (replies.length === 0 || !isMenu(question, world.menu)) return undefined;
        // An entry of the menu may only set some numbers, for another to run with.
        const lastVisit = replies.slice(replies.findLastIndex((reply) => isMenu(reply.question, world.menu)));
        const hasOnlySet = fit === 0 && hasBlank(lastVisit, ...Object.keys(visit.numbers));
        return hasOnlySet && boardsOf(experiment).turns.length === 0 ? undefined : "dead";
      },
    });
    likeliest ??= first;
  };
  for (const scope of SCOPES) {
    await search(scope);
    if (best && (best.fit >= FITS.indexOf("right-mode") || best.experiment.replies.every(({ isSure }) => isSure)))
      break;
  }
  // Typing the default numbers gives the right boards too, and would leave the program's own defaults untried.
  const typing = best;
  const { optional = [] } = visit;
  const ruleAt = typing?.experiment.replies.findIndex((reply) => hasBlank([reply], ...optional)) ?? -1;
  if (
    typing?.experiment.replies
      .slice(1, Math.max(0, ruleAt))
      .some(({ answer, isSure }) => !isSure && !answer.includes("$"))
  ) {
    best = undefined;
    await search({ maxRuns: MAX_RUNS_FOR_DEFAULTS, isStrict: false }, optional);
    const isShorter = (other: typeof typing | undefined): boolean =>
      other !== undefined &&
      other.fit >= FITS.indexOf("right-mode") &&
      other.experiment.replies.length < typing.experiment.replies.length;
    if (!isShorter(best)) best = typing;
  }
  if (best) {
    const replies = lab.adopt(best.experiment);
    const stated = asStated(lab, visit, replies, world.reader ? undefined : HANDOUT_KEYS.operations[name]);
    if (stated) return { replies: stated, isDoubtful: true };
    return {
      replies,
      isRight: FITS[best.fit] === "right",
      isDoubtful:
        FITS[best.fit] === "other-mode" ||
        (FITS[best.fit] !== "right" && replies.some(({ answer, isSure }) => !isSure && answer.includes("$"))),
    };
  }
  const what = isOwn
    ? text("cómo se ejecuta el mundo con reglas propias", "how the world is run with rules of one's own")
    : isSteps
      ? text("cómo se ejecuta el mundo paso a paso", "how the world is run step by step")
      : text("cómo se ejecuta el mundo para ver solo el resultado", "how the world is run to see only the result");
  return { what, question: likeliest?.question ?? likeliest?.replies.at(-1)?.question, screen: likeliest?.screen };
}

function numbersIn({ replies }: Experiment<GridWatcher>): string[] {
  return replies.flatMap(({ answer }) => (answer.includes("$") ? answer : []));
}

/** The mode is chosen as it was with the default rules, and one's own rules are given alike in both modes. */
function precedentsFor(
  name: RunName,
  { steps = [], result = [], "own-steps": own = [] }: LifeKeys["operations"],
): Reply[] {
  const isIn = (replies: readonly Reply[], { answer, question }: Reply): boolean =>
    replies.some((other) => other.answer === answer && isSameQuestion(other.question, question));
  const [stepping, skipping] = [
    steps.filter((reply) => !isIn(result, reply)),
    result.filter((reply) => !isIn(steps, reply)),
  ];
  if (name === "own-result") return [...skipping, ...own.filter((reply) => !isIn(stepping, reply))];
  return name === "own-steps" ? [...steps.slice(0, 1), ...stepping] : steps.slice(0, 1);
}

/**
 * A run may work only against what it is told about the rules: with other keys for yes and no than its question gives,
 * or with the default numbers typed after a no, or where the `handout` binds it. Gives the answers that it should have
 * taken, so that the fault shows. Nothing if it took them.
 */
function asStated(
  { guesser }: LifeSearch,
  { choices = [], optional = [] }: MenuVisit,
  replies: readonly Reply[],
  handout: readonly Reply[] | undefined,
): readonly Reply[] | undefined {
  const needed = replies.filter((reply) => !hasBlank([reply], ...optional));
  const statedFor = ({ question }: Reply): Reply[] =>
    question && isYesOrNo(question)
      ? choices.slice(1).flatMap((rules) => guesser.offered(question, rules).filter(({ isSure }) => isSure))
      : [];
  const asked = replies.find((reply) => statedFor(reply).length > 0);
  const typesDefaults = needed.length < replies.length;
  if (!asked) return typesDefaults ? handout : undefined;
  const stated = statedFor(asked);
  if (stated.some(({ answer }) => answer === asked.answer) && !typesDefaults) return undefined;
  return needed.map((reply) => (reply === asked ? { ...reply, ...stated[0] } : reply));
}
