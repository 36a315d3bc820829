import type { Token } from "./tokens.ts";

const MAX_DEPTH = 200;

/** A position in a file's code tokens. It gives up, by jumping to the end, on what it cannot follow. */
export class TokenCursor {
  readonly tokens: readonly Token[];
  at = 0;
  hasGivenUp = false;
  #depth = 0;

  constructor(tokens: readonly Token[]) {
    this.tokens = tokens;
  }

  get isAtEnd(): boolean {
    return this.at >= this.tokens.length;
  }

  get token(): Token | undefined {
    return this.tokens[this.at];
  }

  /** The text of a token at or near the position, in lower case. */
  word(offset = 0): string {
    return this.tokens[this.at + offset]?.lower ?? "";
  }

  accept(...words: string[]): boolean {
    const found = words.includes(this.word());
    if (found) this.at++;
    return found;
  }

  expect(word: string): void {
    if (!this.accept(word)) this.giveUp();
  }

  /** Moves to the first of `words` that is outside brackets. */
  skipTo(words: readonly string[]): void {
    for (let depth = 0; !this.isAtEnd && (depth > 0 || !words.includes(this.word())); this.at++) {
      if (this.word() === "(" || this.word() === "[") depth++;
      if (this.word() === ")" || this.word() === "]") depth--;
    }
  }

  nested<Result>(parse: () => Result): Result {
    if (++this.#depth > MAX_DEPTH) this.giveUp();
    const result = parse();
    this.#depth--;
    return result;
  }

  giveUp(): void {
    this.hasGivenUp = true;
    this.at = this.tokens.length;
  }
}
