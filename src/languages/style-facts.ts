/** What the style rules need to know of one file, whatever its language. Lines count from 1, and columns from 0. */
export interface Facts {
  /** Whether a comment comes before the first declaration. */
  readonly hasHeader: boolean;
  readonly gotoLines: readonly number[];
  readonly globalChanges: readonly GlobalChange[];
  readonly routines: readonly Routine[];
  /** The unnamed numbers that bound something: a comparison, a loop or an array. */
  readonly bounds: readonly Bound[];
  readonly blocks: readonly Block[];
}

export interface GlobalChange {
  readonly line: number;
  readonly routine: string;
  readonly variable: string;
}

export interface Routine {
  /** The main program has none. */
  readonly name: string | undefined;
  readonly line: number;
  /** At any depth, without those of the routines declared inside it. */
  readonly statements: number;
}

export interface Bound {
  readonly line: number;
  readonly value: number;
}

/** Statements that follow one another at one depth. */
export interface Block {
  /** The line of the statement or routine that holds them, if they should be further in than it. */
  readonly openedAt: number | undefined;
  readonly starts: readonly { readonly line: number; readonly column: number }[];
}
