// The ways in which programs take a grid, from a file or typed.
import type { Board } from "../model/board.ts";

/**
 * Written as words, as in a keys file:
 * - `rows LIT UNLIT` a line for each row, or `cells LIT UNLIT` one for each cell, and then perhaps `spaced` and `inner`;
 * - `pairs` a row and a column for each lit cell, and then perhaps `apart` (a line each), `from-0`, `counted` (their
 *   number comes first), or `until:TEXT` (that ends them).
 * With `side`, the first line is the side. With `named:NAME`, the file is always called that.
 */
export class GridFormat {
  readonly words: readonly string[];

  constructor(words: readonly string[]) {
    this.words = words;
  }

  /** The likeliest first. `marks` are the pairs of characters, lit and unlit, that the program is known to use. */
  static ofFiles(marks: readonly (readonly [string, string])[]): GridFormat[] {
    const grids = [["side"], [], ["side", "spaced"], ["spaced"], ["side", "inner"]].flatMap((options) =>
      marks.map((pair) => ["rows", ...pair, ...options]),
    );
    const pairs = [[], ["counted"], ["from-0"]].map((options) => ["pairs", "side", ...options]);
    return [...grids, ...pairs].map((words) => new GridFormat(words));
  }

  static typed(marks: readonly (readonly [string, string])[]): GridFormat[] {
    const endings = [["until:0 0"], ["counted"], ["until:0"], ["until:"], ["until:fin"], ["until:-1 -1", "from-0"]];
    const apart = [["until:0"], ["counted"], ["until:0;0"], ["until:-1", "from-0"]];
    const grids = [["inner"], [], ["inner", "spaced"], ["spaced"]].flatMap((options) =>
      marks.map((pair) => ["rows", ...pair, ...options]),
    );
    const cells = [["inner"], []].flatMap((options) =>
      ["10", "sn", "SN"].map((pair) => ["cells", ...pair, ...options]),
    );
    return [
      ...endings.map((words) => ["pairs", ...words]),
      ...apart.map((words) => ["pairs", "apart", ...words]),
      ...grids,
      ...cells,
    ].map((words) => new GridFormat(words));
  }

  get isValid(): boolean {
    const [kind, ...rest] = this.words;
    const options = kind === "pairs" ? rest : rest.slice(2);
    const isOption = (word: string): boolean =>
      /^(side|spaced|inner|apart|from-0|counted|(until|named):.*)$/.test(word);
    return /^(rows|cells|pairs)$/.test(kind ?? "") && (kind === "pairs" || rest.length >= 2) && options.every(isOption);
  }

  /** What the file is always called, if it is not asked for. */
  get fileName(): string | undefined {
    return this.#setting("named");
  }

  linesOf(grid: Board): string[] {
    const [kind, lit = "1", unlit = "0"] = this.words;
    const has = (word: string): boolean => this.words.includes(word);
    const side = has("side") ? [`${grid.length}`] : [];
    if (kind === "pairs") {
      const first = has("from-0") ? 0 : 1;
      const pairs = grid.flatMap((row, y) =>
        [...row].flatMap((cell, x) => (cell === "1" ? [[`${y + first}`, `${x + first}`]] : [])),
      );
      const lines = has("apart") ? pairs.flat() : pairs.map((pair) => pair.join(" "));
      return [
        ...side,
        ...(has("counted") ? [`${pairs.length}`] : []),
        ...lines,
        ...(this.#setting("until")?.split(";") ?? []),
      ];
    }
    const shown = has("inner") ? grid.slice(1, -1).map((row) => row.slice(1, -1)) : grid;
    const rows = shown.map((row) => [...row].map((cell) => (cell === "1" ? lit : unlit)));
    return [...side, ...(kind === "cells" ? rows.flat() : rows.map((row) => row.join(has("spaced") ? " " : "")))];
  }

  #setting(name: "until" | "named"): string | undefined {
    return this.words.find((word) => word.startsWith(`${name}:`))?.slice(name.length + 1);
  }
}
