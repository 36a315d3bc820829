/** A statement, or the head of a compound one, without its layout and its texts. */
export interface Statement {
  /** A name starts with `$`. */
  readonly words: readonly string[];
  readonly line: number;
  readonly endLine: number;
  /** The name that it assigns to, if it does nothing else. */
  readonly target?: string | undefined;
  /** It only prints or dresses the screen, which is the first thing that a copier changes. */
  readonly isOutput: boolean;
}

export interface Routine {
  /** In lower case. Empty for a main program. */
  readonly name: string;
  readonly statements: readonly Statement[];
}
