import { runaway } from "./faults.ts";
import { type Ending, type Host, type Location, type RunOptions, STOP, type Stop } from "./runtime.ts";

const DEFAULT_CALLS_PER_ANSWER = 2000;
// Printing counts as calls too when a person plays.
const INTERACTIVE_CALLS_PER_ANSWER = 200_000;

/**
 * Passes a running program's messages to its host, the same way for every language.
 * Names that start with a dot are the runtime's own; any other is a call of the lab's.
 */
export class Conversation {
  /** Set once the run is over, whatever the program does next. */
  ending: Ending | undefined;
  answers = 0;
  readonly #host: Host;
  readonly #callLimit: number;
  #callsSinceAnswer = 0;

  constructor(host: Host, options: RunOptions) {
    this.#host = host;
    this.#callLimit = options.interactive
      ? INTERACTIVE_CALLS_PER_ANSWER
      : (options.callsPerAnswer ?? DEFAULT_CALLS_PER_ANSWER);
  }

  /** The reply to one message. `STOP` means that `ending` is set. */
  receive(name: string, args: readonly string[], location: Location | undefined): string | Stop | undefined {
    if (this.ending) return STOP;
    if (++this.#callsSinceAnswer > this.#callLimit) return this.#end({ kind: "fault", fault: runaway(location) });
    if (name === ".exit") return this.#end({ kind: "finished", location });
    const reply = this.#dispatch(name, args, location);
    return reply === STOP ? this.#end({ kind: "stopped" }) : reply;
  }

  #dispatch(name: string, args: readonly string[], location: Location | undefined): string | Stop | undefined {
    switch (name) {
      case ".line":
      case ".key":
        this.answers++;
        this.#callsSinceAnswer = 0;
        return this.#host.read({ kind: name === ".key" ? "key" : "line", location });
      case ".pause":
        return this.#host.pause?.();
      case ".print":
        return void this.#host.print?.(args.join(""));
      case ".delay":
        return void this.#host.delay?.(Number(args[0]) || 0);
      default:
        return this.#host.call({ name, args, location });
    }
  }

  #end(ending: Ending): Stop {
    this.ending = ending;
    return STOP;
  }
}
