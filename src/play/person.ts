import type { Playable } from "../grading/lab.ts";
import { formatCall } from "../kit/calls.ts";
import { type Call, type Host, STOP, type Stop } from "../languages/runtime.ts";
import { terminalSafe } from "../reports/escape.ts";
import { Keyboard, sleep } from "./keyboard.ts";

const CLEAR_SCREEN = "\x1b[H\x1b[2J";
const MAX_PRINTED_BETWEEN_WAITS = 64 * 1024;
const MAX_DELAY_MILLISECONDS = 1000;

export interface Console {
  /** Whether a person sees the output as it comes, and whether one types the input. */
  readonly isWatched: boolean;
  readonly isTyped: boolean;
  write(text: string): void;
  /** Adds to the trace. It is called at every wait, so that Ctrl-C loses none of it. */
  record(lines: string): void;
}

/** The host of `play`: shows the picture and what the program printed each time that it waits, and passes on what is typed. */
export class Person implements Host {
  readonly #game: Playable;
  readonly #console: Console;
  readonly #keyboard = new Keyboard();
  #printed = "";
  /** The drawing calls since the last picture, as lines of a trace file. */
  #trace = "";

  constructor(game: Playable, console: Console) {
    this.#game = game;
    this.#console = console;
  }

  call(call: Call): string | Stop | undefined {
    if (this.#game.draws(call)) this.#trace += `${formatCall(call)}\n`;
    return this.#game.call(call);
  }

  read(): string | Stop {
    this.show();
    const line = this.#keyboard.take();
    if (line !== undefined && !this.#console.isTyped) this.#console.write(`${terminalSafe(line)}\n`);
    return line ?? STOP;
  }

  /** Piped answers need not hold an empty line for each pause, and may. */
  pause(): Stop | undefined {
    this.show();
    const line = this.#keyboard.peek();
    if (this.#console.isTyped || line === "") this.#keyboard.take();
    return this.#console.isTyped && line === undefined ? STOP : undefined;
  }

  print(text: string): void {
    if (this.#printed.length < MAX_PRINTED_BETWEEN_WAITS) this.#printed += text;
  }

  delay(milliseconds: number): void {
    if (!this.#console.isWatched) return;
    this.show();
    sleep(Math.min(milliseconds, MAX_DELAY_MILLISECONDS));
  }

  show(): void {
    const picture = `${this.#console.isWatched ? CLEAR_SCREEN : "\n"}${this.#game.picture().join("\n")}\n\n`;
    const printed = this.#printed.split(/\r?\n/).map(terminalSafe).join("\n");
    this.#console.write((this.#trace ? picture : "") + printed);
    this.#console.record(this.#trace);
    this.#printed = "";
    this.#trace = "";
  }
}
