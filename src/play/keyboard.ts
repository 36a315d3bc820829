import { readSync } from "node:fs";
import { decodeText } from "../submission/decode-text.ts";

const LINE_FEED = 0x0a;
const RETRY_MILLISECONDS = 20;
const MAX_LINE_BYTES = 64 * 1024;

/** Blocks this thread. A host is synchronous, so there is nothing else to do meanwhile. */
export function sleep(milliseconds: number): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);
}

/** Reads standard input a line at a time, waiting for each. */
export class Keyboard {
  #pending = Buffer.alloc(0);
  #hasEnded = false;

  /** The next line, left for `take`. Nothing once the input has ended. */
  peek(): string | undefined {
    const length = this.#nextLineLength();
    return length === 0 ? undefined : decodeText(this.#pending.subarray(0, length)).replace(/\n$/, "");
  }

  take(): string | undefined {
    const line = this.peek();
    this.#pending = this.#pending.subarray(this.#nextLineLength());
    return line;
  }

  #nextLineLength(): number {
    while (!this.#hasEnded && !this.#pending.includes(LINE_FEED) && this.#pending.length < MAX_LINE_BYTES) this.#fill();
    return this.#pending.indexOf(LINE_FEED) + 1 || this.#pending.length;
  }

  #fill(): void {
    const chunk = Buffer.alloc(4096);
    try {
      const length = readSync(0, chunk);
      this.#hasEnded = length === 0;
      this.#pending = Buffer.concat([this.#pending, chunk.subarray(0, length)]);
    } catch (error) {
      // A terminal that something else has made non-blocking says EAGAIN while nobody types.
      if ((error as NodeJS.ErrnoException).code === "EAGAIN") sleep(RETRY_MILLISECONDS);
      else this.#hasEnded = true;
    }
  }
}
