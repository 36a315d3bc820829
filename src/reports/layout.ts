import picocolors from "picocolors";
import { terminalSafe } from "./escape.ts";
import type { RenderOptions } from "./options.ts";

/** Room for two wide screens side by side, where no terminal says how much there is. */
const DEFAULT_WIDTH = 110;
const NARROWEST = 30;

/** How to set plain text: the colours, the room, and whether sentences wrap. */
export interface TextLayout {
  readonly paint: ReturnType<typeof picocolors.createColors>;
  readonly width: number;
  readonly wraps: boolean;
}

export function layoutFor({ colour = false, width }: RenderOptions): TextLayout {
  const room = Math.min(width ?? DEFAULT_WIDTH, 160);
  return { paint: picocolors.createColors(colour), width: room, wraps: width !== undefined };
}

/** The lines that `draw` makes in what is left after a margin, moved right by that margin. */
export function indented(margin: number, layout: TextLayout, draw: (inner: TextLayout) => readonly string[]): string[] {
  const lines = draw({ ...layout, width: Math.max(NARROWEST, layout.width - margin) });
  return lines.map((line) => line && " ".repeat(margin) + line);
}

/** A sentence made safe and broken between words. Lines after the first are moved right by `hang`. */
export function paragraph(sentence: string, { width, wraps }: TextLayout, hang = 0): string[] {
  const safe = terminalSafe(sentence);
  if (!wraps) return [safe];
  const [first = "", ...rest] = safe.split(" ");
  const lines = [];
  let line = first;
  for (const word of rest) {
    if (line.length + word.length < width) line += ` ${word}`;
    else {
      lines.push(line);
      line = " ".repeat(hang) + word;
    }
  }
  return [...lines, line];
}

export function shorten(line: string, length: number): string {
  return line.length > length ? `${line.slice(0, length - 1).replace(/\p{Cs}$/u, "")}…` : line;
}
