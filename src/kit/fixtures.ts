import { readdirSync } from "node:fs";
import { join } from "node:path";
import { readJson } from "../submission/read-json.ts";

/** A case that is kept in a file, and is a check named after it. */
export interface FixtureFile<Content> {
  readonly name: string;
  readonly path: string;
  readonly file: Content;
}

/** The JSON files of a folder, in order. A number at the start of a file's name only sets that order. */
export function readFixtureFiles<Content>(folder: string, schemaPath: string): FixtureFile<Content>[] {
  const fileNames = readdirSync(folder).filter((name) => /^[^.].*\.json$/i.test(name));
  return fileNames.sort().map((fileName) => {
    const path = join(folder, fileName);
    const words = fileName.normalize("NFC").replace(/^\d+-|\.json$/gi, "");
    return { name: words.replace(/[^\p{L}\d]+/gu, "-").toLowerCase(), path, file: readJson<Content>(path, schemaPath) };
  });
}
