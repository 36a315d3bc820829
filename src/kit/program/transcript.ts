import type { DataFile } from "../../runtime/disk.ts";
import {
  END_OF_INPUT,
  type Host,
  type Program,
  type Read,
  type Run,
  type RunOptions,
  STOP,
  type Stop,
} from "../../runtime/runtime.ts";
import { withoutCodes } from "../../runtime/screen.ts";
import { NO_VALUE } from "../cases/results.ts";
import { FILE_START } from "../results/lines.ts";
import { textOf } from "./file-rows.ts";

const MAX_READS_PAST_THE_END = 20;
const MAX_KEPT = 200_000;
export const ASKS_FOR_A_KEY =
  /(?<![^\n])[^\n\d]*\b(puls|presion|press|intro\b|enter\b|tecla|key\b|continu)[^\n\d]*\s*$/i;
// Text that is placed with GotoXY starts a line.
const CURSOR_MOVE = /\p{Cc}\[\d+;\d+H/gu;

/** What a program printed up to a read, or up to its end. */
export interface PrintedText {
  readonly text: string;
  /** The line of the read that follows it. */
  readonly site?: string | undefined;
}

export interface Transcript {
  readonly input: readonly string[];
  readonly stretches: readonly PrintedText[];
  /** It waited for a key after the last that it printed. */
  readonly endsInWait: boolean;
}

export function linesOf(input: string): string[] {
  return input === "" ? [] : input.replace(/\r\n?/g, "\n").replace(/\n$/, "").split("\n");
}

/** Gives the next line to type, after this stretch. With nothing, the input has ended. */
export type Answerer = (
  stretch: { readonly text: string; readonly site: string },
  at: number,
  isOpenEnded: boolean,
) => string | undefined;

/** Types some lines, then ends the input, and keeps what is printed in between. */
export class Typist implements Host {
  readonly #answer: Answerer;
  readonly #input: string[] = [];
  readonly #stretches: PrintedText[] = [];
  #printed = "";
  #isWaiting = false;
  /** The key that was last read, which a program may print so that it can be seen. */
  #key: string | undefined;

  constructor(answer: Answerer) {
    this.#answer = answer;
  }

  call(): undefined {}

  print(words: string): void {
    if (this.#printed.length < MAX_KEPT) this.#printed += words;
    if (plain(words).trim()) this.#isWaiting = false;
  }

  pause(): undefined {
    this.#isWaiting = true;
    this.#printed = this.#printed.replace(ASKS_FOR_A_KEY, "");
  }

  read({ location, kind, isOpenEnded = false }: Read): string | Stop {
    const stretch = { text: this.#sinceLastRead(), site: `${location?.file}:${location?.line}` };
    const at = this.#stretches.push(stretch) - 1;
    const line = at === this.#input.length ? this.#answer(stretch, at, isOpenEnded) : undefined;
    if (line !== undefined) this.#input.push(line);
    this.#printed = "";
    this.#isWaiting = line === undefined;
    this.#key = kind === "key" ? line?.[0] : undefined;
    return line ?? (this.#stretches.length > this.#input.length + MAX_READS_PAST_THE_END ? STOP : END_OF_INPUT);
  }

  #sinceLastRead(): string {
    const printed = plain(this.#printed);
    return printed.slice(0, 2).toLowerCase() === `${this.#key?.toLowerCase()}\n` ? printed.slice(2) : printed;
  }

  /** Of a program that never stops asking, only what came before the input ran out. */
  transcript(hasFinished: boolean): Transcript {
    const { length } = this.#input;
    const stretches =
      hasFinished || this.#stretches.length <= length
        ? [...this.#stretches, { text: this.#sinceLastRead() }]
        : this.#stretches.slice(0, length + 1);
    const withoutGoodbye = (stretch: PrintedText, at: number): PrintedText =>
      at >= length && stretch.site ? { ...stretch, text: stretch.text.replace(ASKS_FOR_A_KEY, "") } : stretch;
    return { input: this.#input, stretches: stretches.map(withoutGoodbye), endsInWait: this.#isWaiting };
  }
}

function plain(printed: string): string {
  return withoutCodes(printed.replace(CURSOR_MOVE, "\n")).replace(/\r\n?/g, "\n");
}

/** A run, with the lines that it took. */
export type TranscribedRun = Run<Typist> & Transcript & { readonly conditions: Conditions };

/** What a case gives a run beside its input. */
export interface Conditions extends Pick<RunOptions, "seed" | "files" | "anyName"> {
  /** Which of the files that it writes count as further lines of output. One that it reads back may be only a means. */
  readonly writes?: "all" | "all but scratch" | undefined;
}

export function resultFiles({ files }: Run<Host>, writes: Conditions["writes"]): Record<string, DataFile> {
  const counts = (name: string): boolean => writes === "all" || (writes !== undefined && !files?.scratch.has(name));
  return Object.fromEntries(Object.entries(files?.written ?? {}).filter(([name]) => counts(name)));
}

/** Takes a way to make answerers, since a run may be started again. */
export async function converse(
  program: Program,
  makeAnswerer: () => Answerer,
  options: RunOptions & Conditions = {},
): Promise<TranscribedRun> {
  const run = await program.run(() => new Typist(makeAnswerer()), { locate: "reads", ...options });
  const { seed, files, anyName, writes } = options;
  const written = Object.values(resultFiles(run, writes)).map((file) => `\n${FILE_START}\n${textOf(file)}`);
  run.host.print(written.join(""));
  return {
    ...run,
    ...run.host.transcript(run.ending.kind === "finished"),
    conditions: { seed, files, anyName, writes },
  };
}

export function runWithInput(
  program: Program,
  input: readonly string[],
  options?: RunOptions & Conditions,
): Promise<TranscribedRun> {
  return converse(program, () => (_, at) => input[at], options);
}

export const printedIn = ({ stretches }: Transcript): string => stretches.map((stretch) => stretch.text).join("");

/** For the reference, this puts its input outside the specification. */
export function isRefused({ ending, rangeError, files }: Run<Host>, printed: string): boolean {
  if (NO_VALUE.test(printed) || files?.doubt === "name" || files?.doubt === "record") return true;
  return ending.kind === "fault" || rangeError !== undefined || (ending.kind === "finished" && Boolean(ending.status));
}
