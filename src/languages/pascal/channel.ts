// Our end of a compiled program's channel. assets/pascal/pgchannel.pas describes the protocol.
import type { ChildProcess } from "node:child_process";
import { once as emitted } from "node:events";
import { constants } from "node:os";
import { dirname } from "node:path";
import type { Readable, Writable } from "node:stream";
import { decodeBytes } from "../../submission/decode-text.ts";
import { type Job, launch, stop } from "./launch.ts";

const SERVER_CPU_SECONDS = 600;
const NEEDS_UNESCAPING = /[^\t -$&-~]/;
const MAX_LINE_BYTES = 1024 * 1024;

/** What a running program says. */
export interface Message {
  /** `?` waits for a reply, `~` has taken one that was sent ahead, and `!` needs none. */
  readonly kind: string;
  readonly site: number;
  readonly name: string;
  readonly args: readonly string[];
}

/** The process is gone. `signal` is 0 for a clean end. */
export interface Loss {
  readonly wasReady: boolean;
  readonly signal: number;
  readonly complaint: string;
}

export function serverJob(executable: string): Job {
  return {
    command: [executable],
    folder: dirname(executable),
    cpuSeconds: SERVER_CPU_SECONDS,
    // A Pascal program on Windows cannot reach a fourth descriptor, so there the channel is its input and its error output.
    stdio: process.platform === "win32" ? ["pipe", "ignore", "pipe"] : ["ignore", "ignore", "pipe", "pipe"],
  };
}

/** An executable's process, as lines in and out. */
export class Channel {
  isAlive = true;
  onLine: (line: string) => void = () => {};
  onLost: (loss: Loss) => void = () => {};
  readonly #child: ChildProcess;
  readonly #input: Writable;
  readonly #closed: Promise<unknown>;
  #wasReady = false;
  #complaint = "";
  #pending = "";

  static async open(executable: string): Promise<Channel> {
    return new Channel(await launch(serverJob(executable)));
  }

  private constructor(child: ChildProcess) {
    this.#child = child;
    this.#input = (child.stdio[3] ?? child.stdin) as Writable;
    this.#input.on("error", () => {});
    const output = (child.stdio[3] ?? child.stderr) as Readable;
    output.setEncoding("latin1").on("data", (part: string) => this.#take(part));
    child.stderr?.on("data", (part: Buffer | string) => {
      if (!this.#wasReady && this.#complaint.length < 1000) this.#complaint += part;
    });
    this.#closed = emitted(child, "close")
      .catch((error: Error) => {
        this.#complaint = error.message;
        return [];
      })
      .then(([status, name]: (number | NodeJS.Signals | null)[]) => {
        this.isAlive = false;
        // The sandbox passes on a signal as 128 plus its number.
        const signal = name ? constants.signals[name as NodeJS.Signals] : Math.max(0, Number(status) - 128);
        this.onLost({ wasReady: this.#wasReady, signal, complaint: this.#complaint });
      });
  }

  write(line: string): void {
    this.#input.write(`${line}\n`);
  }

  async close(): Promise<void> {
    this.isAlive = false;
    stop(this.#child);
    for (const stream of this.#child.stdio) stream?.destroy();
    await this.#closed;
  }

  #take(part: string): void {
    const lines = (this.#pending + part).split("\n");
    this.#pending = (lines.pop() ?? "").slice(0, MAX_LINE_BYTES);
    for (const line of lines) {
      if (this.#wasReady) this.onLine(line);
      this.#wasReady = true;
    }
  }
}

/** Nothing for what is left of a line when a program dies. */
export function messageIn(line: string): Message | undefined {
  const fields = NEEDS_UNESCAPING.test(line) ? line.split("\t").map(unescapeField) : line.split("\t");
  const [kind = "", site, name] = fields;
  return name === undefined ? undefined : { kind, site: Number(site), name, args: fields.slice(3) };
}

/** For the line that says that a run's process has ended, its signal, or 0. */
export function signalIn(line: string): number | undefined {
  return line.startsWith("#") ? Number(line.slice(1)) : undefined;
}

export function lineOf(fields: readonly string[]): string {
  return fields.map(escapeField).join("\t");
}

export function escapeField(field: string): string {
  return field.replace(
    /[^ -$&-~\x80-\u{10ffff}]/gu,
    (character) => `%${character.charCodeAt(0).toString(16).toUpperCase().padStart(2, "0")}`,
  );
}

function unescapeField(field: string): string {
  if (!NEEDS_UNESCAPING.test(field)) return field;
  const bytes = field.replace(/%([\dA-F]{2})/g, (_, hex: string) => String.fromCharCode(Number.parseInt(hex, 16)));
  return decodeBytes(Buffer.from(bytes, "latin1"), "cp850");
}
