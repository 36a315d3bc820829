import type { Confidence, Prompt, Reply } from "pilas-grade";
import {
  answersOf,
  type Impasse,
  type KeyNames,
  type KeyTable,
  promptsOf,
  repliesOf,
  Scale,
} from "../../../src/internal.ts";
import type { RunStep } from "../dialogue/steps.ts";
import { GridFormat } from "../grids/grid-format.ts";
import type { GridReader } from "../grids/grid-reader.ts";

export const RUNS = ["steps", "result", "own-steps", "own-result"] as const;
export type RunName = (typeof RUNS)[number];
export type MenuOperation = "random" | "load" | "quit" | RunName;

const RUN_BLANKS = ["turns", "x", "y", "z"];
export const KEY_NAMES: KeyNames = {
  start: [],
  random: ["side", ...Scale.ALL.map(({ name }) => name)],
  ...Object.fromEntries(RUNS.map((name) => [name, RUN_BLANKS])),
  load: ["file", "side", "cells"],
  format: [],
  quit: [],
};

/** A program's menu, and what is learned along with it. */
export interface LifeMenu {
  /** The answers that lead to it. */
  readonly start: readonly Reply[];
  readonly menu: Prompt | undefined;
  /** The menu once there is a world, when it may say other things. */
  readonly laterMenu: Prompt | undefined;
  /** The lowest and the highest probability that it takes, as percentages. */
  readonly chances: readonly [number, number];
  /** Set for a program that prints its own boards, which our handout's own rules do not bind. */
  readonly reader?: GridReader | undefined;
}

/** What the load option does where no world can be put in: it shows one of this side. */
export interface Preset {
  readonly replies: readonly Reply[];
  readonly side: number;
}

/** How one program is played. Each operation's answers start at the menu, and end back there. */
export interface LifeKeys extends LifeMenu {
  readonly operations: Readonly<Partial<Record<MenuOperation, readonly Reply[]>>>;
  /** Why an operation is not among them. */
  readonly impasses: Readonly<Partial<Record<MenuOperation, Impasse>>>;
  /** How a world is put in by `load`. */
  readonly format: GridFormat;
  readonly preset?: Preset | undefined;
  /** The load option asks for nothing and changes nothing. */
  readonly loadsNothing?: boolean;
  /** A `guess` if some prompt's meaning, or the way to read a board, could not be confirmed. */
  readonly confidence?: Confidence;
}

export const OUR_FORMAT = new GridFormat(["rows", "1", "0", "side"]);

export const HANDOUT_KEYS: LifeKeys = {
  start: [],
  menu: undefined,
  laterMenu: undefined,
  operations: {
    random: repliesOf(["1", "$side", "$percent"]),
    steps: repliesOf(["2", "N", "$turns", "1"]),
    result: repliesOf(["2", "N", "$turns", "2"]),
    "own-steps": repliesOf(["2", "S", "$x", "$y", "$z", "$turns", "1"]),
    "own-result": repliesOf(["2", "S", "$x", "$y", "$z", "$turns", "2"]),
    load: repliesOf(["3", "$file"]),
    quit: repliesOf(["4"]),
  },
  impasses: {},
  format: OUR_FORMAT,
  chances: [0, 100],
};

export function runName({ rules, mode }: Pick<RunStep, "rules" | "mode">): RunName {
  return `${rules ? "own-" : ""}${mode === 1 ? "steps" : "result"}`;
}

/** The nearest probability that the program can be given. */
export function chanceGiven({ chances: [low, high], operations }: LifeKeys, percent: number): number {
  const within = Math.min(high, Math.max(low, percent));
  return Scale.usedIn(operations.random)?.nearest(within) ?? within;
}

export function promptsIn({ start, operations, preset, menu, laterMenu }: LifeKeys): Prompt[] {
  return [
    ...promptsOf([start, ...Object.values(operations), preset?.replies ?? []].flat()),
    ...[menu, laterMenu].flatMap((prompt) => prompt ?? []),
  ];
}

/** As a keys file has them. */
export function tableOf({ start, operations, format }: LifeKeys): KeyTable {
  return {
    ...(start.length > 0 && { start: answersOf(start) }),
    ...Object.fromEntries(Object.entries(operations).map(([name, replies]) => [name, answersOf(replies)])),
    ...(operations.load && format !== OUR_FORMAT && { format: format.words }),
  };
}
