import { mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { UserError } from "../common/errors.ts";
import { text } from "../common/text.ts";
import type { RenderOptions } from "../reports/options.ts";

/** Whether a stream takes colour. NO_COLOR wins over FORCE_COLOR, and both over the terminal. */
export function wantsColour(stream: NodeJS.WriteStream = process.stdout): boolean {
  const { NO_COLOR, FORCE_COLOR, TERM } = process.env;
  if (NO_COLOR) return false;
  if (FORCE_COLOR) return FORCE_COLOR !== "0" && FORCE_COLOR !== "false";
  return Boolean(stream.isTTY) && TERM !== "dumb";
}

export function terminalOptions(stream: NodeJS.WriteStream = process.stdout): RenderOptions {
  return { colour: wantsColour(stream), width: stream.columns || undefined };
}

/** Writes a file that the user named, making its folder if need be. */
export function writeOutput(path: string, content: string | Uint8Array, flag: "w" | "a" = "w"): void {
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content, { flag });
  } catch (error) {
    throw cannotWrite(path, error);
  }
}

export function cannotWrite(path: string, error: unknown): UserError {
  const { code } = error as NodeJS.ErrnoException;
  return new UserError(
    code === "EISDIR"
      ? text(`${path} es una carpeta: indica el nombre de un fichero.`, `${path} is a folder: name a file.`)
      : text(`No se puede escribir ${path} (${code}).`, `Cannot write ${path} (${code}).`),
  );
}
