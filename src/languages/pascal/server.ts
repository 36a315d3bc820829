import type { Foreseen } from "../runtime.ts";
import { type Channel, escapeField, type Loss, type Message, messageIn, signalIn } from "./channel.ts";

const MAX_FORESEEN_CHARACTERS = 255;

/** How a run's process ended. */
export type Exit =
  | { readonly kind: "ended"; readonly signal: number }
  /** It went silent without using the CPU, or the machine is very busy. */
  | { readonly kind: "silent" }
  /** The replies that it was sent ahead were not the host's. */
  | { readonly kind: "misled" }
  /** The server itself is gone. */
  | ({ readonly kind: "lost" } & Loss);

/** The host's side of one run. */
export interface Talk {
  /** The answer to a message, or `undefined` to stop the program. */
  reply(message: Message): string | undefined;
  foresee(): readonly Foreseen[];
  /** Nothing that the program says or does from now on matters. */
  isSettled(): boolean;
}

/** A compiled program's process, which serves one run after another. */
export class Server {
  readonly channel: Channel;
  /** Set until a run that was left to end has done so. The next request waits here, or that run would read it. */
  #held: string | undefined;
  #onLine: (line: string) => void = () => {};

  constructor(channel: Channel) {
    this.channel = channel;
    channel.onLine = (line) => {
      if (this.#held === undefined) return this.#onLine(line);
      if (signalIn(line) === undefined) return;
      if (this.#held) channel.write(this.#held);
      this.#held = undefined;
    };
  }

  run(request: string, patience: number | undefined, { reply, foresee, isSettled }: Talk): Promise<Exit> {
    const { channel } = this;
    return new Promise((resolve, reject) => {
      let foreseen: Foreseen[] = [];
      const finish = (settle: () => void): void => {
        clearTimeout(timer);
        this.#onLine = () => {};
        channel.onLost = () => {};
        settle();
      };
      const abandon = (settle: () => void): void => {
        finish(settle);
        void channel.close();
      };
      const leave = (): void => {
        channel.write("x");
        // Where the process outlives its runs, the host can get on with its work while this one ends.
        if (!isSettled() || process.platform === "win32") return;
        this.#held = "";
        finish(() => resolve({ kind: "ended", signal: 0 }));
      };
      const timer =
        patience === undefined ? undefined : setTimeout(() => abandon(() => resolve({ kind: "silent" })), patience);
      channel.onLost = (loss) => finish(() => resolve({ kind: "lost", ...loss }));
      this.#onLine = (line) => {
        const signal = signalIn(line);
        if (signal !== undefined) return finish(() => resolve({ kind: "ended", signal }));
        const message = messageIn(line);
        if (!message) return;
        try {
          const answer = reply(message);
          const taken = message.kind === "~" ? foreseen.shift() : undefined;
          if (taken && answer !== undefined && answer !== taken.reply)
            return abandon(() => resolve({ kind: "misled" }));
          if (message.kind !== "?") return;
          // Once the run is decided, talking on does not buy the program more time.
          if (answer === undefined) return leave();
          foreseen = [...foresee()];
          channel.write(`=${escapeField(answer)}${fieldsOf(foreseen)}`);
          timer?.refresh();
        } catch (error) {
          abandon(() => reject(error));
        }
      };
      if (this.#held === undefined) channel.write(request);
      else this.#held = request;
    });
  }
}

/** As many as the program has room for. */
function fieldsOf(foreseen: readonly Foreseen[]): string {
  let fields = "";
  for (const { call = "", reply } of foreseen) {
    const pair = `\t${escapeField(call)}\t${escapeField(reply)}`;
    if (fields.length + pair.length > MAX_FORESEEN_CHARACTERS) break;
    fields += pair;
  }
  return fields;
}
