import { serverJob } from "./channel.ts";
import { standBy } from "./launch.ts";
import { executableIn, Scratch } from "./scratch.ts";
import { copySupportUnits } from "./support-units.ts";
import type { Compiler } from "./toolchain.ts";
import { WaitingCompiler } from "./waiting-compiler.ts";

/** A folder to compile in, once our units are there. */
export class Workplace {
  readonly scratch = new Scratch();
  readonly isReady: Promise<void>;
  waiting: WaitingCompiler | undefined;
  readonly #callOffs: (() => void)[] = [];

  /** One that is made ahead also starts a compiler, and sandboxes for the server and the stage of what that makes. */
  constructor(compiler: Compiler, isAhead = false) {
    this.isReady = this.#furnish(compiler, isAhead);
    // A compilation meets its error.
    this.isReady.catch(() => {});
  }

  remove(): void {
    this.waiting?.close();
    for (const callOff of this.#callOffs) callOff();
    this.scratch.remove();
  }

  async #furnish(compiler: Compiler, isAhead: boolean): Promise<void> {
    const { scratch } = this;
    await copySupportUnits(compiler, scratch);
    if (!isAhead) return;
    this.waiting = await WaitingCompiler.start(compiler, scratch);
    const job = serverJob(executableIn(this.waiting.folder));
    this.#callOffs.push(await standBy(job), await standBy(job));
  }
}
