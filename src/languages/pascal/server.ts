import type { ChildProcess } from "node:child_process";
import { once as emitted } from "node:events";
import { constants } from "node:os";
import { dirname } from "node:path";
import type { Readable, Writable } from "node:stream";
import { decodeBytes } from "../../submission/decode-text.ts";
import type { Foreseen } from "../runtime.ts";
import { launch, stop } from "./sandbox.ts";

const SERVER_CPU_SECONDS = 600;
const NEEDS_UNESCAPING = /[^\t -$&-~]/;
const MAX_FORESEEN_CHARACTERS = 255;
const MAX_LINE_BYTES = 1024 * 1024;

/** A line from the program. assets/pascal/pgchannel.pas describes the protocol. */
export interface Message {
  readonly site: number;
  readonly name: string;
  readonly args: readonly string[];
}

/** How a run's process ended. */
export type Exit =
  | { readonly kind: "ended"; readonly signal: number }
  /** It went silent without using the CPU, or the machine is very busy. */
  | { readonly kind: "silent" }
  /** It took a foreseen reply that the host then did not give. */
  | { readonly kind: "misled" }
  /** The server itself is gone. `signal` is 0 for a clean end. */
  | { readonly kind: "lost"; readonly wasReady: boolean; readonly signal: number; readonly complaint: string };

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
  isAlive = true;
  readonly #child: ChildProcess;
  readonly #input: Writable;
  readonly #closed: Promise<unknown>;
  #wasReady = false;
  #complaint = "";
  #pending = "";
  /** Set until a run that was left to end has done so. The next request waits here, or that run would read it. */
  #held: string | undefined;
  #onLine: (line: string) => void = () => {};
  #onLost: (signal: number) => void = () => {};

  static async start(executable: string): Promise<Server> {
    // A Pascal program on Windows cannot reach a fourth descriptor, so there the channel is its input and its error output.
    const stdio =
      process.platform === "win32"
        ? (["pipe", "ignore", "pipe"] as const)
        : (["ignore", "ignore", "pipe", "pipe"] as const);
    return new Server(
      await launch({
        command: [executable],
        folder: dirname(executable),
        cpuSeconds: SERVER_CPU_SECONDS,
        stdio: [...stdio],
      }),
    );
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
      .then(([status, signal]: (number | NodeJS.Signals | null)[]) => {
        this.isAlive = false;
        // The sandbox passes on a signal as 128 plus its number.
        this.#onLost(signal ? constants.signals[signal as NodeJS.Signals] : Math.max(0, Number(status) - 128));
      });
  }

  run(request: readonly string[], patience: number | undefined, { reply, foresee, isSettled }: Talk): Promise<Exit> {
    return new Promise((resolve, reject) => {
      let foreseen: Foreseen[] = [];
      const finish = (settle: () => void): void => {
        clearTimeout(timer);
        this.#onLine = () => {};
        this.#onLost = () => {};
        settle();
      };
      const abandon = (settle: () => void): void => {
        finish(settle);
        void this.close();
      };
      const leave = (): void => {
        this.#input.write("x\n");
        // Where the process outlives its runs, the host can get on with its work while this one ends.
        if (!isSettled() || process.platform === "win32") return;
        this.#held = "";
        finish(() => resolve({ kind: "ended", signal: 0 }));
      };
      const timer =
        patience === undefined ? undefined : setTimeout(() => abandon(() => resolve({ kind: "silent" })), patience);
      this.#onLost = (signal) =>
        finish(() => resolve({ kind: "lost", wasReady: this.#wasReady, signal, complaint: this.#complaint }));
      this.#onLine = (line) => {
        if (line.startsWith("#")) return finish(() => resolve({ kind: "ended", signal: Number(line.slice(1)) }));
        const fields = NEEDS_UNESCAPING.test(line) ? line.split("\t").map(unescapeField) : line.split("\t");
        if (fields[2] === undefined) return;
        try {
          const answer = reply({ site: Number(fields[1]), name: fields[2], args: fields.slice(3) });
          const taken = fields[0] === "~" ? foreseen.shift() : undefined;
          if (taken && answer !== undefined && answer !== taken.reply)
            return abandon(() => resolve({ kind: "misled" }));
          if (fields[0] !== "?") return;
          // Once the run is decided, talking on does not buy the program more time.
          if (answer === undefined) return leave();
          foreseen = [...foresee()];
          this.#input.write(`=${escapeField(answer)}${fieldsOf(foreseen)}\n`);
          timer?.refresh();
        } catch (error) {
          abandon(() => reject(error));
        }
      };
      const line = `${request.map(escapeField).join("\t")}\n`;
      if (this.#held === undefined) this.#input.write(line);
      else this.#held = line;
    });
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
      if (this.#held === undefined && this.#wasReady) this.#onLine(line);
      else if (this.#held !== undefined && line.startsWith("#")) {
        if (this.#held) this.#input.write(this.#held);
        this.#held = undefined;
      }
      this.#wasReady = true;
    }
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

function escapeField(field: string): string {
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
