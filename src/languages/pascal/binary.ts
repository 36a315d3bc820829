import { Server } from "./server.ts";
import { Turns } from "./turns.ts";

/** An executable file and its process, which the runs of all its members take turns to use. */
export class Binary {
  readonly turns = new Turns();
  readonly #path: () => string;
  #server: Promise<Server> | undefined;
  #runs = 0;

  /** `path` is not asked for until there is something to run. */
  constructor(path: () => string) {
    this.#path = path;
  }

  /** Lets its process get into the sandbox while other work goes on. */
  startEarly(): void {
    this.#server ??= Server.start(this.#path());
    this.#server.catch(() => {});
  }

  /** Without a sandbox, the folders of runs outlast the process. */
  newRunFolder(): string {
    return `run-${++this.#runs}`;
  }

  async server(): Promise<Server> {
    if (!(await this.#server)?.isAlive) this.#server = Server.start(this.#path());
    return this.#server as Promise<Server>;
  }

  async close(): Promise<void> {
    await (await this.#server?.catch(() => undefined))?.close();
  }
}
