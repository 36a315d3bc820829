// Turns a step into one program's keys.

import type { Reply } from "pilas-grade";
import { fill, isMenu, Scale } from "../../../src/internal.ts";
import { type LifeStep, type Topic, turnsTyped } from "../dialogue/steps.ts";
import { DEFAULT_RULES } from "../model/rules.ts";
import { chanceGiven, type LifeKeys, type MenuOperation, runName } from "./keys.ts";

export interface StepReply extends Reply {
  readonly topics: readonly Topic[];
  readonly isBad: boolean;
  /** It may leave a submenu that comes back once the boards have been shown. */
  readonly isClosing?: boolean;
}

const NUMBERS = ["side", "turns", "x", "y", "z", "file"] as const;

/** The operation that a step needs keys for. */
export function operationOf(step: LifeStep): MenuOperation {
  if (step.kind === "run") return runName(step);
  if (step.kind === "idle") return "result";
  return step.kind === "random" || step.kind === "quit" ? step.kind : "load";
}

export function repliesFor(keys: LifeKeys, step: LifeStep, index: number): StepReply[] {
  const all = (step.kind === "preset" ? keys.preset?.replies : keys.operations[operationOf(step)]) ?? [];
  const replies = step.kind === "idle" ? all.slice(0, 1) : all;
  const blanks = blanksOf(keys, step, index);
  return replies.flatMap((reply, at): StepReply[] => {
    if (reply.answer === "$cells" && step.kind === "load")
      return keys.format.linesOf(step.board).map((answer) => ({ answer, topics: [], isBad: false }));
    const topics = topicsOf(keys, step, reply, at);
    const { topic = "menu", answers = [] } = step.bad ?? {};
    const names = topic === "percent" ? Scale.ALL.map(({ name }) => name) : [topic];
    const bad = (topics.includes(topic) ? answers : [])
      .filter((typed) => reply.answer.includes("$") || !isInUse(keys, topic, typed))
      .map((typed) =>
        reply.answer.includes("$")
          ? fill(reply.answer, { ...blanks, ...Object.fromEntries(names.map((name) => [name, typed])) })
          : typed,
      );
    const isClosing =
      at === replies.length - 1 &&
      !reply.answer.includes("$") &&
      replies.slice(0, at).some(({ prompt }) => isMenu(reply.prompt, prompt));
    return [
      ...bad.map((answer) => ({ ...reply, answer, topics: [topic], isBad: true })),
      { ...reply, answer: fill(reply.answer, blanks), topics, isBad: false, isClosing },
    ];
  });
}

export function filesOf(keys: LifeKeys, steps: readonly LifeStep[]): Record<string, string> {
  const contentOf = (step: LifeStep): string | undefined =>
    step.kind === "load"
      ? `${keys.format.linesOf(step.board).join("\n")}\n`
      : step.kind === "refuse"
        ? step.content
        : undefined;
  return Object.fromEntries(
    steps.flatMap((step, index) => {
      const content = contentOf(step);
      return content === undefined ? [] : [[fileName(keys, index), content]];
    }),
  );
}

function blanksOf(keys: LifeKeys, step: LifeStep, index: number): Record<string, string | number> {
  if (step.kind === "random") return { side: step.side, ...Scale.blanks(chanceGiven(keys, step.percent)) };
  if (step.kind === "run") return { ...(step.rules ?? DEFAULT_RULES), turns: turnsTyped(step) };
  const side = step.kind === "load" ? step.board.length : step.kind === "preset" ? step.side : 0;
  return { side, file: fileName(keys, index) };
}

/** A choice is about the mode if the other mode is chosen differently there, and else about the rules. */
function topicsOf(keys: LifeKeys, step: LifeStep, reply: Reply, at: number): Topic[] {
  const numbers = [
    ...NUMBERS.filter((name) => reply.answer.includes(`$${name}`)),
    ...(Scale.usedIn([reply]) ? (["percent"] as const) : []),
  ];
  if (at === 0) return ["menu", ...numbers];
  if (numbers.length > 0 || step.kind !== "run") return numbers;
  const other = keys.operations[runName({ rules: step.rules, mode: step.mode === 1 ? 2 : 1 })];
  return [other?.[at]?.answer === reply.answer ? "own" : "mode"];
}

/** An answer that our handout has no use for may be a good one among a program's own keys. */
function isInUse({ operations }: LifeKeys, topic: Topic, typed: string): boolean {
  const replies = Object.values(operations).flatMap((all) => (topic === "menu" ? all.slice(0, 1) : all.slice(1)));
  return replies.some(({ answer }) => answer.toLowerCase() === typed);
}

/** Short enough for DOS. */
function fileName({ format }: LifeKeys, index: number): string {
  return format.fileName ?? `mundo${index + 1}.txt`;
}
