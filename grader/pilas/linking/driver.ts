import { type Call, type Host, STOP, type Stop } from "pilas-grade";

/** Gives a driver program its orders, a line at a time, and keeps what it reports. */
export class DriverHost implements Host {
  /** Each value that the driver has reported. */
  readonly seen: string[] = [];
  /** Other calls: a missing export, or a unit that draws. */
  readonly events: Call[] = [];
  readonly #lines: readonly string[];
  readonly #setting: string;
  /** How many lines it has been given. */
  given = 0;
  isReady = false;

  constructor(lines: readonly string[], setting = "") {
    this.#lines = lines;
    this.#setting = setting;
  }

  call(call: Call): string | Stop | undefined {
    if (call.name === "Listo") {
      this.isReady = true;
      return this.#setting;
    }
    if (call.name === "Visto") return void this.seen.push(...(call.args[0] ?? "").split("|").slice(0, -1));
    this.events.push(call);
    return call.name === "Falta" ? STOP : undefined;
  }

  read(): string | Stop {
    // Demo code in the student's unit may read before the driver starts. It gets Enter, but not for ever.
    if (!this.isReady) return this.events.push({ name: "Leer", args: [] }) < 50 ? "" : STOP;
    return this.#lines[this.given++] ?? STOP;
  }

  find(event: string): Call | undefined {
    return this.events.find(({ name }) => name === event);
  }
}
