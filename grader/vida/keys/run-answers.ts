// Which answers to try, and in what order, at each question between the menu and a run.
import { COMPLAINT, distinct, folded, isYesOrNo, offersIn, type Question, type Stroke } from "pilas-grade";
import { type Experiments, hasBlank, inOneLine, isOnlyPause } from "./experiments.ts";
import { lastLineOf, type NumberName, numbersAsked, OWN_RULES, RESULT, RUN, STEPS, USUAL_RULES } from "./prompts.ts";

export const RULE_NUMBERS = ["x", "y", "z"] as const;

const ASKS_FOR_ONE_RULE = /^\W*(valor de )?[xyz]\W*(\(.*|\[.*)?$/;
const OFFERS_DEFAULT = /intro\b|enter\b|defecto|default|\[\d\]/;
/** The three numbers written as a prompt shows them, as in "X/Y-Z" or "3/2-3". */
const NOTATION = /\b[x3]([/,;-]?)[y2]([/,;.-]*)[z3]\b/;

interface Wanted {
  readonly isOwn: boolean;
  readonly isSteps: boolean;
}

export function answersTowardsRun(
  lab: Experiments,
  given: readonly Stroke[],
  question: Question,
  wanted: Wanted,
): Stroke[] {
  const { guesser } = lab;
  const [rules, mode] = [wanted.isOwn ? OWN_RULES : USUAL_RULES, wanted.isSteps ? STEPS : RESULT];
  const modes = guesser.offered(question, mode);
  if (given.length === 0) {
    const runs = [...guesser.offered(question, RUN), { answer: "2" }, ...guesser.others(question, RUN)];
    return distinct([...modes.filter(({ isSure }) => isSure), ...runs]);
  }

  const stated = [...modes, ...guesser.offered(question, rules)];
  const isChoice = isYesOrNo(question) || (stated.length > 0 && offersChoice(question));
  const missing = ([...(wanted.isOwn ? RULE_NUMBERS : []), "turns"] as const).filter((name) => !hasBlank(given, name));
  const guessed = [
    ...missing.map(blankOf),
    ...inOneLine(missing.filter((name) => name !== "turns").map(blankOf), question),
  ];
  const isRepeated = COMPLAINT.test(question.prompt) && given.at(-1)?.question?.at === question.at;
  return distinct([
    ...(isOnlyPause(question) && !isRepeated ? lab.asides(question).slice(0, 1) : []),
    ...(isChoice ? turnsWithMode(question, given, modes) : numbersFor(question, given, wanted)),
    ...stated.filter(({ isSure }) => isSure),
    ...stated,
    ...(isYesOrNo(question) ? offersIn(lastLineOf(question)).map(({ key }) => ({ answer: key })) : []),
    ...guesser.usual(question, rules).slice(0, isYesOrNo(question) ? 8 : 2),
    ...guesser.usual(question, mode).slice(0, 2),
    ...(isChoice ? [] : guessed.map((answer) => ({ answer }))),
    ...guesser.others(question, mode).slice(0, 12),
    ...(isYesOrNo(question) && stated.some(({ isSure }) => isSure) ? [] : lab.asides(question)),
  ]);
}

/**
 * A run may work only against what "rules of your own?" says: with other keys for yes and no, or with the numbers
 * asked for after a no. Gives the answers that the question itself calls for, so that the fault shows. Nothing if they agree.
 */
export function asStated({ guesser }: Experiments, strokes: readonly Stroke[], isOwn: boolean): Stroke[] | undefined {
  const givesRule = (stroke: Stroke): boolean => hasBlank([stroke], ...RULE_NUMBERS);
  const statedFor = ({ question }: Stroke): Stroke[] =>
    question && isYesOrNo(question)
      ? guesser.offered(question, isOwn ? OWN_RULES : USUAL_RULES).filter(({ isSure }) => isSure)
      : [];
  const asked = strokes.find((stroke) => statedFor(stroke).length > 0);
  if (!asked) return undefined;
  const stated = statedFor(asked);
  if (stated.some(({ answer }) => answer === asked.answer) && (isOwn || !strokes.some(givesRule))) return undefined;
  return strokes
    .map((stroke) => (stroke === asked ? { ...stroke, ...stated[0] } : stroke))
    .filter((stroke) => isOwn || !givesRule(stroke));
}

function offersChoice(question: Question): boolean {
  const isAboutRun = (label: string): boolean =>
    [STEPS, OWN_RULES].some(({ wants, avoids }) => wants.test(label) || avoids.test(label));
  const choices = offersIn(question.prompt).filter(({ label }) => isAboutRun(label));
  return choices.length > 1 && !ASKS_FOR_ONE_RULE.test(folded(lastLineOf(question)));
}

function numbersFor(question: Question, given: readonly Stroke[], { isOwn }: Wanted): Stroke[] {
  // Pascal reads on, with no new prompt, when a line has fewer numbers than it wants.
  const worded = question.prompt.trim() ? question : (given.at(-1)?.question ?? question);
  const named = numbersAsked(worded, [...RULE_NUMBERS, "turns"]);
  const unasked = named.filter((name) => !hasBlank(given, name));
  const names = (unasked.length > 0 ? unasked : named.slice(0, 1)).filter(
    (name, _, all) => name !== "turns" || all.length === 1 || all.length === 4,
  );
  const line = folded(lastLineOf(question));
  const [, first, second] = NOTATION.exec(line) ?? [];
  const hasNotation = first !== undefined && !hasBlank(given, "x");
  const takesDefault = !isOwn && (hasNotation || names.some((name) => name !== "turns")) && OFFERS_DEFAULT.test(line);
  return [
    ...(takesDefault ? ["<Enter>"] : []),
    ...(hasNotation ? [`$x${first}$y${second}$z`] : []),
    ...inOneLine(names.map(blankOf), question),
  ].map((answer) => ({ answer, isSure: true }));
}

/** "Turns and mode (1 step by step, 2 result):" takes both on one line. */
function turnsWithMode(question: Question, given: readonly Stroke[], [mode]: readonly Stroke[]): Stroke[] {
  const [before = ""] = folded(lastLineOf(question)).split(/[(:[]/);
  if (
    !mode ||
    hasBlank(given, "turns") ||
    !/(turn|generac).*\b(y|and)\b.*mod|mod.*\b(y|and)\b.*(turn|generac)/.test(before)
  )
    return [];
  const parts = /^\W*(el )?mod/.test(before) ? [mode.answer, "$turns"] : ["$turns", mode.answer];
  return inOneLine(parts, question)
    .slice(0, 2)
    .map((answer) => ({ answer, isSure: mode.isSure }));
}

function blankOf(name: NumberName): string {
  return `$${name}`;
}
