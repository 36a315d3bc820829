import { Conversation } from "../conversation.ts";
import { type Host, type Location, type RunOptions, STOP } from "../runtime.ts";
import { threadTime } from "./clock.ts";
import { SEPARATOR, type Supervisor } from "./machine.ts";

/** What a program may spend between two answers. */
export interface Budget {
  /** In tens of thousands of steps. */
  readonly ticks: number;
  /** A backstop for work that steps miss, such as copying a huge array. */
  readonly cpuMilliseconds: number;
}

const TICKS_BEFORE_TIMING = 3;

/** Watches one try at a run: passes its messages on, and stops it when its budget is spent. */
export class Attempt implements Supervisor {
  readonly conversation: Conversation;
  isSpent = false;
  /** An error of the host's own, which QuickJS would otherwise hand to the student's code. */
  hostError: unknown;
  readonly #budget: Budget;
  readonly #locate: (stack: string) => Location | undefined;
  #ticks = 0;
  #cpuAtFirstTicks: number | undefined;
  #answeredAt = performance.now();

  constructor(host: Host, options: RunOptions, budget: Budget, locate: (stack: string) => Location | undefined) {
    this.conversation = new Conversation(host, options);
    this.#budget = budget;
    this.#locate = locate;
  }

  get isOver(): boolean {
    return this.isSpent || this.conversation.ending !== undefined;
  }

  get millisecondsSinceAnswer(): number {
    return performance.now() - this.#answeredAt;
  }

  receive(message: string): string | true | null | undefined {
    if (this.isSpent) return null;
    const { conversation } = this;
    const [stack, name = "", ...args] = message.split(SEPARATOR);
    const answersBefore = conversation.answers;
    try {
      const reply = conversation.receive(name, args, stack ? this.#locate(stack) : undefined);
      if (conversation.answers > answersBefore) this.#renewBudget();
      if (reply === STOP) return null;
      return conversation.isAtCallLimit ? true : reply;
    } catch (error) {
      this.hostError = error;
      conversation.ending = { kind: "stopped" };
      return null;
    }
  }

  shouldInterrupt(): boolean {
    if (this.isOver) return true;
    this.isSpent = ++this.#ticks > this.#budget.ticks || this.#isOutOfTime();
    return this.isSpent;
  }

  #renewBudget(): void {
    this.#ticks = 0;
    this.#cpuAtFirstTicks = undefined;
    this.#answeredAt = performance.now();
  }

  /** Reading the CPU clock costs time, so it is read only for a program that has been silent for a while. */
  #isOutOfTime(): boolean {
    if (this.#ticks < TICKS_BEFORE_TIMING) return false;
    this.#cpuAtFirstTicks ??= threadTime() ?? 0;
    if (this.millisecondsSinceAnswer < this.#budget.cpuMilliseconds) return false;
    return (threadTime() ?? 0) - this.#cpuAtFirstTicks > this.#budget.cpuMilliseconds;
  }
}
