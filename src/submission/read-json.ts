import { readFileSync } from "node:fs";
import { UserError } from "../common/errors.ts";
import { text } from "../common/text.ts";
import { validate } from "../common/validate.ts";
import { decodeText } from "./decode-text.ts";
import type { SubmittedFile } from "./submission.ts";

/** Reads a text file that the user named, however it was saved. */
export function readTextFile(path: string): string {
  try {
    return decodeText(readFileSync(path));
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === "ENOENT") throw new UserError(text(`No existe el fichero ${path}.`, `There is no file ${path}.`));
    throw new UserError(
      text(`No se puede leer el fichero ${path} (${code}).`, `Cannot read the file ${path} (${code}).`),
    );
  }
}

/** Reads a JSON file and validates it against the JSON Schema at `schemaPath`. */
export function readJson<Shape>(path: string, schemaPath: string): Shape {
  return validate<Shape>(parseJson(readTextFile(path), path), schemaPath, path);
}

/** The same, for a file that is already in memory. */
export function parseJsonFile<Shape>({ path, bytes }: SubmittedFile, schemaPath: string): Shape {
  return validate<Shape>(parseJson(decodeText(bytes), path), schemaPath, path);
}

function parseJson(source: string, path: string): unknown {
  try {
    return JSON.parse(source);
  } catch (error) {
    const position = /position (\d+)/.exec(String(error))?.[1];
    const line = position && source.slice(0, Number(position)).split("\n").length;
    const where = line ? text(` (línea ${line})`, ` (line ${line})`) : text("", "");
    throw new UserError(
      text(
        `${path} no es JSON válido${where.es}: revisa las comas, las comillas y los decimales, que llevan punto.`,
        `${path} is not valid JSON${where.en}: check its commas, quotes and decimal points.`,
      ),
    );
  }
}
