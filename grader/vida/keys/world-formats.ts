// The course leaves open how a world is loaded. These are the ways that students choose, in a file or typed.
import { type Board, liveCells } from "../model/board.ts";

/**
 * Written as words, as in a keys file:
 * - `rows ALIVE DEAD` a line for each row, or `cells ALIVE DEAD` one for each cell, and then perhaps `spaced` and `inner`;
 * - `pairs` a row and a column for each live cell, and then perhaps `apart` (a line each), `from-0`, `counted` (their
 *   number comes first), or `until:TEXT` (that ends them).
 * With `side`, the first line is the side. With `named:NAME`, the file is always called that.
 */
export interface WorldFormat {
  readonly words: readonly string[];
}

export const OUR_FORMAT: WorldFormat = { words: ["rows", "1", "0", "side"] };

export function isFormat({ words: [kind, ...rest] }: WorldFormat): boolean {
  const options = kind === "pairs" ? rest : rest.slice(2);
  const isOption = (word: string): boolean => /^(side|spaced|inner|apart|from-0|counted|(until|named):.*)$/.test(word);
  return /^(rows|cells|pairs)$/.test(kind ?? "") && (kind === "pairs" || rest.length >= 2) && options.every(isOption);
}

export function settingOf({ words }: WorldFormat, name: "until" | "named"): string | undefined {
  return words.find((word) => word.startsWith(`${name}:`))?.slice(name.length + 1);
}

export function linesOf(board: Board, format: WorldFormat): string[] {
  const [kind, alive = "1", dead = "0"] = format.words;
  const has = (word: string): boolean => format.words.includes(word);
  const side = has("side") ? [`${board.length}`] : [];
  if (kind === "pairs") {
    const pairs = liveCells(board).map((cell) => cell.map((index) => `${has("from-0") ? index : index + 1}`));
    const lines = has("apart") ? pairs.flat() : pairs.map((pair) => pair.join(" "));
    const end = settingOf(format, "until");
    return [
      ...side,
      ...(has("counted") ? [`${pairs.length}`] : []),
      ...lines,
      ...(end === undefined ? [] : end.split(";")),
    ];
  }
  const shown = has("inner") ? board.slice(1, -1).map((row) => row.slice(1, -1)) : board;
  const rows = shown.map((row) => [...row].map((cell) => (cell === "1" ? alive : dead)));
  return [...side, ...(kind === "cells" ? rows.flat() : rows.map((row) => row.join(has("spaced") ? " " : "")))];
}

/** `marks` are the pairs of characters, alive and dead, that the program is known to use. */
export function fileFormats(marks: readonly (readonly [string, string])[]): WorldFormat[] {
  const grids = [["side"], [], ["side", "spaced"], ["spaced"], ["side", "inner"]].flatMap((options) =>
    marks.map((pair) => ["rows", ...pair, ...options]),
  );
  return [...grids, ["pairs", "side"], ["pairs", "side", "counted"], ["pairs", "side", "from-0"]].map((words) => ({
    words,
  }));
}

export function typedFormats(marks: readonly (readonly [string, string])[]): WorldFormat[] {
  const endings = [["until:0 0"], ["counted"], ["until:0"], ["until:"], ["until:fin"], ["until:-1 -1", "from-0"]];
  const apart = [["until:0"], ["counted"], ["until:0;0"], ["until:-1", "from-0"]];
  const grids = [["inner"], [], ["inner", "spaced"], ["spaced"]].flatMap((options) =>
    marks.map((pair) => ["rows", ...pair, ...options]),
  );
  const cells = [["inner"], []].flatMap((options) =>
    [
      ["1", "0"],
      ["s", "n"],
      ["S", "N"],
    ].map((pair) => ["cells", ...pair, ...options]),
  );
  return [
    ...endings.map((words) => ["pairs", ...words]),
    ...apart.map((words) => ["pairs", "apart", ...words]),
    ...grids,
    ...cells,
  ].map((words) => ({ words }));
}
