import { readSync } from "node:fs";
import { ReadStream } from "node:tty";
import { once } from "../common/once.ts";
import { decodeText } from "../submission/decode-text.ts";

const LINE_FEED = 0x0a;
const RETRY_MILLISECONDS = 20;
const MAX_LINE_BYTES = 64 * 1024;
/** Ctrl-C and Ctrl-D, which a raw terminal passes on as keys. */
const LEAVING_KEYS = ["\x03", "\x04"];

const NAMES_BY_CODE: Readonly<Record<string, string>> = {
  "\r": "Enter",
  "\n": "Enter",
  "\t": "Tab",
  "\x7f": "Backspace",
  "\b": "Backspace",
  "\x1b": "Esc",
};
/** By what a terminal sends after Escape and a bracket or an O. */
const NAMES_BY_SEQUENCE: Readonly<Record<string, string>> = {
  ...{ A: "Up", B: "Down", C: "Right", D: "Left", H: "Home", F: "End", P: "F1", Q: "F2", R: "F3", S: "F4" },
  ...{ "1~": "Home", "2~": "Insert", "3~": "Delete", "4~": "End", "5~": "PageUp", "6~": "PageDown" },
  ...{ "15~": "F5", "17~": "F6", "18~": "F7", "19~": "F8", "20~": "F9", "21~": "F10" },
};
// biome-ignore lint/suspicious/noControlCharactersInRegex: a key's sequence starts with Escape
const ONE_KEY = /^(?:\x1b[[O]([\d;]*[A-Z~])|.)/su;

const terminal = once(() => new ReadStream(0));

/** Blocks this thread. A host is synchronous, so there is nothing else to do meanwhile. */
export function sleep(milliseconds: number): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);
}

/** Reads standard input a line or a key at a time, waiting for each. */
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

  /** One key from a terminal, with no wait for Enter, written as in a keys file: `<a>`, `<Left>`. */
  takeKey(): string | undefined {
    terminal().setRawMode(true);
    try {
      while (!this.#hasEnded && this.#pending.length === 0) this.#fill();
    } finally {
      terminal().setRawMode(false);
    }
    const [sent, sequence] = ONE_KEY.exec(this.#pending.toString()) ?? [];
    if (sent === undefined || LEAVING_KEYS.includes(sent)) return undefined;
    this.#pending = this.#pending.subarray(Buffer.byteLength(sent));
    const name = sequence ? NAMES_BY_SEQUENCE[sequence] : (NAMES_BY_CODE[sent] ?? sent);
    return name === undefined ? this.takeKey() : `<${name}>`;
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
      // A terminal that has been made non-blocking says EAGAIN while nobody types.
      if ((error as NodeJS.ErrnoException).code === "EAGAIN") sleep(RETRY_MILLISECONDS);
      else this.#hasEnded = true;
    }
  }
}
