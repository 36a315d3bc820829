import { type Call, type Host, type Read, STOP, type Stop, type Wait } from "../../languages/runtime.ts";
import type { Screen } from "../../languages/screen.ts";
import { Dial } from "./dial.ts";
import { type Aside, typedAt } from "./keys.ts";
import { findAside, type Question, questionOf } from "./question.ts";

/** A host that is also told what it is being asked, in the runs that keep the program's text. */
export interface Listener extends Host {
  /** Its answers may name keys, as those of a keys file do. */
  readonly namesKeys?: true;
  read(read: Read, question?: Question): string | Stop;
}

/** All that passed in a run. A failed run always has its text. */
export interface Transcript {
  /** Each question that the host was asked, with its answer if it gave one. */
  readonly exchanges: readonly { readonly question: Question; readonly answer: string | undefined }[];
  /** Every answer, those to asides too, as it was typed. */
  readonly typed: readonly string[];
  readonly screen: Screen | undefined;
}

export interface Briefing {
  /** May grow during the run. */
  readonly asides: readonly Aside[];
  /** After so many, the host is asked: that answer does not go on. */
  readonly maxAsidesInARow: number;
  readonly heedsQuestions: boolean;
}

/** An answer that brings back the same words so often, with nothing drawn, is being refused. */
const MAX_IDLE_ASIDES = 6;

/** Stands between a program and its host: answers the asides, presses the keys that answers name, and keeps the transcript. */
export class Interpreter<H extends Listener> implements Host, Transcript {
  readonly inner: H;
  readonly exchanges: Transcript["exchanges"][number][] = [];
  readonly typed: string[] = [];
  screen: Screen | undefined;
  readonly print?: (text: string, screen: Screen) => void;
  readonly #briefing: Briefing;
  #question: Question | undefined;
  #dial: Dial | undefined;
  #asidesInARow = 0;
  #idleAsides = 0;
  #prompt = "";

  constructor(inner: H, briefing: Briefing) {
    this.inner = inner;
    this.#briefing = briefing;
    if (!briefing.heedsQuestions && !inner.print) return;
    this.print = (text, screen) => {
      this.screen = screen;
      inner.print?.(text, screen);
    };
  }

  call(call: Call): string | Stop | undefined {
    this.#idleAsides = 0;
    return this.inner.call(call);
  }

  pause(wait: Wait): Stop | undefined {
    return this.inner.pause?.(wait);
  }

  delay(milliseconds: number, screen: Screen): void {
    this.inner.delay?.(milliseconds, screen);
  }

  read(read: Read): string | Stop {
    const press = this.#dial?.nextKey(read.prompt);
    if (press) return this.#type(typedAt(read, press));
    const { asides, maxAsidesInARow, heedsQuestions } = this.#briefing;
    const question = heedsQuestions ? questionOf(read, this.#question) : undefined;
    this.#question = question;
    const aside = question && findAside(asides, question);
    // A program that prints its board may print the same one for many turns.
    this.#idleAsides = aside && !this.inner.print && read.prompt === this.#prompt ? this.#idleAsides + 1 : 0;
    this.#prompt = read.prompt;
    if (aside && this.#idleAsides > MAX_IDLE_ASIDES) this.#asidesInARow = maxAsidesInARow;
    if (aside && ++this.#asidesInARow <= maxAsidesInARow)
      return this.inner.pause?.(read) ?? this.#type(typedAt(read, aside.answer));
    if (!aside) this.#asidesInARow = 0;
    const answer = this.inner.read(read, question);
    const typed = answer === STOP ? undefined : this.inner.namesKeys ? this.#spell(read, answer) : answer;
    if (question) this.exchanges.push({ question, answer: typed });
    return typed === undefined ? STOP : this.#type(typed);
  }

  #spell(read: Read, answer: string): string {
    this.#dial = Dial.namedBy(answer);
    return typedAt(read, this.#dial?.nextKey(read.prompt) ?? answer);
  }

  #type(answer: string): string {
    this.typed.push(answer);
    return answer;
  }
}
