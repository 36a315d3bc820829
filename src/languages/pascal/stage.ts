import { Channel, signalIn } from "./channel.ts";

const MAX_CHARACTERS = 8 * 1024 * 1024;

/** What a program said in one run. It stops short if the run did. */
export type Lines = Promise<readonly string[]>;

/** A process that goes through runs which never wait for a host, as fast as it can. */
export class Stage {
  readonly #channel: Promise<Channel | undefined>;
  /** One for each run that has not ended, in order. */
  readonly #listeners: ((lines: readonly string[]) => void)[] = [];
  readonly #lines: string[] = [];
  #room = MAX_CHARACTERS;
  #isOver = false;

  constructor(executable: string) {
    this.#channel = Channel.open(executable).then(
      (channel) => {
        channel.onLine = (line) => this.#hear(line);
        channel.onLost = () => this.#end();
        return channel;
      },
      () => void this.#end(),
    );
  }

  perform(requests: readonly string[]): Lines[] {
    if (this.#isOver) return requests.map(async () => []);
    void this.#channel.then((channel) => channel?.write(requests.join("\n")));
    return requests.map(() => new Promise((resolve) => this.#listeners.push(resolve)));
  }

  async close(): Promise<void> {
    this.#end();
    await (await this.#channel)?.close();
  }

  #hear(line: string): void {
    this.#room -= line.length + 1;
    if (this.#room < 0) void this.close();
    else if (signalIn(line) === undefined) this.#lines.push(line);
    else this.#listeners.shift()?.(this.#lines.splice(0));
  }

  #end(): void {
    this.#isOver = true;
    for (const listener of this.#listeners.splice(0)) listener([]);
  }
}
