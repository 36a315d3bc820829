import { readFileSync } from "node:fs";
import { UserError } from "../common/errors.ts";
import { text } from "../common/text.ts";
import { SchemaError, validate } from "../common/validate.ts";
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
  return parseValid<Shape>(readTextFile(path), schemaPath, path);
}

/** The same, for a file that is already in memory. */
export function parseJsonFile<Shape>({ path, bytes }: SubmittedFile, schemaPath: string): Shape {
  return parseValid<Shape>(decodeText(bytes), schemaPath, path);
}

function parseValid<Shape>(source: string, schemaPath: string, path: string): Shape {
  try {
    return validate<Shape>(parseJson(source, path), schemaPath, path);
  } catch (error) {
    if (!(error instanceof SchemaError)) throw error;
    const {
      keys,
      stray,
      text: { es, en },
    } = error;
    const offset = offsetOf(source, [...keys, stray]) ?? offsetOf(source, keys);
    const line = lineAt(source, offset ?? 0);
    throw new UserError(text(es.replace(/\.$/, ` (línea ${line}).`), en.replace(/\.$/, ` (line ${line}).`)));
  }
}

function parseJson(source: string, path: string): unknown {
  try {
    return JSON.parse(source);
  } catch {
    const line = lineAt(source, soundLength(source));
    throw new UserError(
      text(
        `${path} no es JSON válido (línea ${line}): revisa las comas, las comillas y los decimales, que llevan punto.`,
        `${path} is not valid JSON (line ${line}): check its commas, quotes and decimal points.`,
      ),
    );
  }
}

function lineAt(source: string, offset: number): number {
  return source.slice(0, Math.min(offset, source.trimEnd().length)).split(/\r\n?|\n/).length;
}

/** How much of a text could still be the start of valid JSON. Node names a position for only some of its errors. */
function soundLength(source: string): number {
  const onlyEndsEarly = (start: string): boolean => {
    try {
      JSON.parse(start);
      return true;
    } catch (error) {
      const position = /at position (\d+)(?: \(line.*)?$/.exec(String(error))?.[1];
      return position ? Number(position) >= start.length : /^SyntaxError: Unexpected end/.test(String(error));
    }
  };
  let [sound, broken] = [0, source.length + 1];
  while (broken - sound > 1) {
    const middle = (sound + broken) >> 1;
    if (onlyEndsEarly(source.slice(0, middle))) sound = middle;
    else broken = middle;
  }
  return sound;
}

/** Where the value that `keys` lead to starts, in valid JSON. */
function offsetOf(source: string, keys: readonly (string | undefined)[]): number | undefined {
  const path: (string | number)[] = [];
  for (const { 0: token, 1: key, index } of source.matchAll(
    /("(?:[^"\\]|\\.)*")\s*:|"(?:[^"\\]|\\.)*"|[[\]{},]|[^\s[\]{},]+/g,
  )) {
    const last = path.length - 1;
    if (key) path[last] = JSON.parse(key);
    else if (token === "]" || token === "}") path.pop();
    else if (token === ",") path[last] = typeof path[last] === "number" ? path[last] + 1 : "";
    else if (path.length === keys.length && path.every((step, at) => String(step) === keys[at])) return index;
    else if (token === "[" || token === "{") path.push(token === "[" ? 0 : "");
  }
  return undefined;
}
