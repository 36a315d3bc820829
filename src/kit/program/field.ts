// One thing that the solution asks for, and what talking to it has shown of the answers that it takes.
import type { Random } from "../../common/random.ts";
import type { Guess, Mark, Mood } from "../cases/guess.ts";
import type { Target } from "./reads.ts";

const MISTAKES_ALLOWED = 3;
// "(s/n)" in a question.
const OFFER = /(?<!\p{L})(\p{L}{1,3}) ?\/ ?(\p{L}{1,3})(?!\p{L})/u;

export class Field {
  readonly guess: Guess;
  kind: Target["kind"];
  /** It is read again and again. */
  isRepeated = false;
  /** It says how many values follow. */
  isCount = false;
  /** The answers that end its loop, and those that were tried and do not. */
  readonly closers = new Map<string, boolean>();
  /** How often an answer outside `#taken` may have been why a talk was refused. */
  blame = 0;
  #taken: { min: number; max: number } | undefined;
  readonly #offered: readonly string[];

  constructor(kind: Target["kind"], guess: Guess, prompt: string) {
    this.kind = kind;
    this.guess = guess;
    this.#offered = OFFER.exec(prompt)?.slice(1) ?? [];
  }

  get isNumeric(): boolean {
    return this.kind !== "text" && this.kind !== "character";
  }

  /** The answers that may end a loop, the likeliest first. */
  get exits(): string[] {
    const named = this.guess.options.filter(
      (one) => (typeof one === "number") === this.isNumeric || /^\d+$/.test(String(one)),
    );
    return [...new Set([...named.map(String), ...this.#offered, ...(this.isNumeric ? ["0", "-1"] : [])])];
  }

  draw(random: Random, mood: Mood, table: number): string {
    const { guess, kind } = this;
    const options = this.exits.filter((one) => !this.closers.get(one) && (!this.isNumeric || Number(one) > 0));
    if (options.length > 1 && mood !== "unknown" && random.chance(this.isNumeric ? 50 : 80))
      return random.pick(options);
    if (kind === "character") return guess.character(random, mood);
    if (kind === "text") return guess.text(random, mood, table);
    if (kind !== "numbers") return String(this.#number(random, mood));
    return Array.from({ length: 2 + (table % 5) }, () => this.#number(random, mood)).join(" ");
  }

  #number(random: Random, mood: Mood): number {
    if (this.isCount) return mood === "empty" ? 0 : 1 + random.below(random.pick([3, 6, 6, 10]));
    const isReal = this.kind === "real" || (this.kind !== "whole" && this.guess.mayHaveDecimals);
    const number = this.guess.number(random, mood, isReal);
    const { min = -Infinity, max = Infinity } =
      this.blame > MISTAKES_ALLOWED && random.chance(95) ? (this.#taken ?? {}) : {};
    return number >= min && number <= max ? number : min + random.below(max - min + 1);
  }

  /** Whether no talk that went well had an answer as far out. */
  isUntried(answer: string): boolean {
    const { min = 1, max = 1 } = this.#taken ?? {};
    return this.isNumeric && (Number(answer) < min || Number(answer) > max);
  }

  accept(answer: string): void {
    const number = Math.trunc(Number(answer));
    const { min = number, max = number } = this.#taken ?? {};
    if (this.isNumeric && !this.closers.get(answer) && Number.isFinite(number))
      this.#taken = { min: Math.min(min, number), max: Math.max(max, number) };
  }

  marksOf(answer: string): Mark[] {
    if (this.closers.get(answer) || this.#offered.includes(answer)) return [];
    if (this.isNumeric)
      return answer
        .trim()
        .split(/ +/)
        .flatMap((one) => this.guess.marksOf(Number(one)));
    return this.exits.includes(answer) ? [] : this.guess.marksOf(answer);
  }
}
