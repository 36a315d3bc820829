import { Channel, escapeField, lineOf } from "./channel.ts";
import { Server } from "./server.ts";
import { Stage } from "./stage.ts";
import { Turns } from "./turns.ts";

/** An executable file and its process, which the runs of all its members take turns to use. */
export class Binary {
  readonly turns = new Turns();
  readonly #path: () => string;
  #server: Promise<Server> | undefined;
  #stage: Stage | undefined;
  #runs = 0;

  /** `path` is not asked for until there is something to run. */
  constructor(path: () => string) {
    this.#path = path;
  }

  /** Lets its process get into the sandbox while other work goes on. */
  startEarly(): void {
    this.#server ??= this.#startServer();
    this.#server.catch(() => {});
  }

  /** The line that starts a run, in a new folder. With `replies`, the run takes those and never waits. */
  request(member: number, settings: string, replies?: readonly string[]): string {
    const script = replies ? `=${replies.map((reply) => `${escapeField(reply)}\t`).join("")}` : "";
    return `${lineOf([`run-${++this.#runs}`, String(member), script])}\t${settings}`;
  }

  async server(): Promise<Server> {
    if (!(await this.#server)?.channel.isAlive) this.#server = this.#startServer();
    return this.#server as Promise<Server>;
  }

  /** A second process, for rehearsals. */
  stage(): Stage {
    this.#stage ??= new Stage(this.#path());
    return this.#stage;
  }

  async close(): Promise<void> {
    await Promise.all([(await this.#server?.catch(() => undefined))?.channel.close(), this.#stage?.close()]);
  }

  async #startServer(): Promise<Server> {
    return new Server(await Channel.open(this.#path()));
  }
}
