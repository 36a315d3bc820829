// How a program's own text shows a live cell and a dead one, learned by comparing an empty world with a full one.
import type { Row, View } from "pilas-grade";

/** What one place of the screen shows. */
export interface Mark {
  readonly character: string | undefined;
  readonly colour: string;
}

export interface Marks {
  /** With the lowest probability, and with the highest. */
  readonly low: Mark;
  readonly high: Mark;
  /** The characters are the same, and only colour tells them apart. */
  readonly byColour: boolean;
}

/** Where two worlds differ: the rows, and in each the columns. */
export type Changes = ReadonlyMap<number, readonly number[]>;

export function markAt(row: Row | undefined, x: number): Mark {
  return { character: row?.characters[x], colour: row?.colours[x] ?? "" };
}

export function isMark(mark: Mark, other: Mark, byColour: boolean): boolean {
  return mark.character === other.character && (!byColour || mark.colour === other.colour);
}

/** The commonest change between two views. Other text changes too, such as a count of cells, but less. */
export function commonestChange(low: View, high: View): { readonly marks: Marks; readonly count: number } | undefined {
  const tally = new Map<string, { marks: Marks; count: number }>();
  for (const [y, row] of high.rows.entries()) {
    const width = Math.max(row.characters.length, low.rows[y]?.characters.length ?? 0);
    for (let x = 0; x < width; x++) {
      const [before, after] = [markAt(low.rows[y], x), markAt(row, x)];
      const byColour = before.character === after.character;
      const areBothBlank =
        !byColour &&
        !(before.character ?? "").trim() &&
        !(after.character ?? "").trim() &&
        before.colour === after.colour;
      if (isMark(before, after, true) || areBothBlank) continue;
      const key = JSON.stringify(byColour ? [before, after] : [before.character, after.character]);
      const entry = tally.get(key) ?? { marks: { low: before, high: after, byColour }, count: 0 };
      entry.count++;
      tally.set(key, entry);
    }
  }
  // A coloured character changes its neighbouring space's colour too, and the character is the surer sign.
  const worth = ({ marks, count }: { marks: Marks; count: number }): number =>
    count * (marks.byColour ? (marks.high.character === " " ? 0.2 : 0.3) : 1);
  return [...tally.values()].sort((a, b) => worth(b) - worth(a))[0];
}

/** The places that go from the low mark to the high one. `shiftOf` says how far a row is pushed to the right. */
export function changesBetween(low: View, high: View, marks: Marks, shiftOf: (y: number) => number = () => 0): Changes {
  const changes = new Map<number, number[]>();
  for (const [y, row] of high.rows.entries()) {
    const width = Math.max(row.characters.length, low.rows[y]?.characters.length ?? 0);
    const columns = Array.from({ length: width }, (_, x) => x).filter(
      (x) =>
        isMark(markAt(low.rows[y], x), marks.low, marks.byColour) && isMark(markAt(row, x), marks.high, marks.byColour),
    );
    if (columns.length > 0)
      changes.set(
        y,
        columns.map((x) => x - shiftOf(y)),
      );
  }
  return changes;
}

/** The rows and the columns that most of the changes lie in. */
export function latticeOf(changes: Changes): { readonly ys: number[]; readonly xs: number[] } {
  const frequent = (counts: readonly (readonly [number, number])[]): number[] => {
    const most = Math.max(...counts.map(([, count]) => count));
    return counts.flatMap(([place, count]) => (count > most / 2 ? place : [])).sort((a, b) => a - b);
  };
  const ys = frequent([...changes].map(([y, columns]) => [y, columns.length]));
  const all = ys.flatMap((y) => changes.get(y) ?? []);
  return { ys, xs: frequent([...new Set(all)].map((x) => [x, all.filter((other) => other === x).length])) };
}

/** How far apart the cells are along one line of a lattice that has about `cells` of them. */
export function pitchOf(places: readonly number[], cells: number): number {
  const starts = places.filter((place, at) => places[at - 1] !== place - 1);
  const gaps = starts.slice(1).map((start, at) => start - (starts[at] as number));
  const isSpaced = starts.length >= cells - 2;
  return isSpaced ? Math.min(...gaps) : Math.max(1, Math.round(((places.at(-1) ?? 0) - (places[0] ?? 0) + 1) / cells));
}
