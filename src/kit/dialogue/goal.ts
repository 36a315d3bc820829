import type { Call, Ending, RunOptions } from "../../languages/runtime.ts";
import type { Screen } from "../../languages/screen.ts";
import type { Aside } from "./keys.ts";
import type { Question } from "./prompt.ts";
import type { Reply } from "./reply.ts";

/** The lab's side of an experiment: it keeps what is drawn, and fills the blanks of an answer. */
export interface Watcher {
  call(call: Call): string | undefined;
  /** The program waits, or lets time pass. */
  look?(screen: Screen, why: "read" | "pause" | "delay" | "end"): void;
  /** What to type for the stroke that is given now. */
  type(reply: Reply): string;
}

/** How an experiment stands. */
export interface Experiment<W> {
  readonly watcher: W;
  /** The answers given after the search's own start. */
  readonly replies: readonly Reply[];
  /** Those of them that answer their question whenever it comes. */
  readonly asides: readonly Aside[];
  /** What the program now asks. Nothing once it has ended. */
  readonly question: Question | undefined;
  readonly ending: Ending | undefined;
  readonly screen: Screen | undefined;
}

/** How a program is run and watched. */
export interface Setup<W> {
  readonly watch: () => W;
  readonly run: RunOptions;
}

export interface Goal<W> extends Partial<Setup<W>> {
  /** The answers that lead to where the search starts. */
  readonly from: readonly Reply[];
  /** The answers to try at this point, the likeliest first. */
  readonly options: (experiment: Experiment<W>, question: Question) => readonly Reply[];
  /** "refused" is that the last answer was not taken. Any other word names the program's state, apart from its question. */
  readonly judge: (experiment: Experiment<W>) => "found" | "dead" | "refused" | (string & {});
  readonly maxRuns: number;
}

export interface VisitGoal<W> extends Omit<Goal<W>, "options" | "judge"> {
  readonly judge: (experiment: Experiment<W>) => "found" | "dead" | undefined;
  /** All that is left is to get back to the menu. */
  readonly isDone?: (experiment: Experiment<W>) => boolean;
  /** A question that calls for some answers is given no others. */
  readonly isStrict?: boolean;
}

export interface SearchResult<W> {
  readonly found: Experiment<W> | undefined;
  /** Where the likeliest answers led. */
  readonly first: Experiment<W>;
  /** Every answer to the first question was tried. */
  readonly isThorough: boolean;
}

/** A way not yet taken. */
export interface Branch {
  readonly replies: readonly Reply[];
  readonly cost: number;
  readonly repeats: number;
}
