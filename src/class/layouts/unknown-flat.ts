import { groupBy } from "../../common/group-by.ts";
import { definitionOf, languageOf } from "../../languages/list.ts";
import { isSource } from "../../submission/entry.ts";
import { type DownloadItem, textOf } from "./item.ts";

/** Enough to tell by, however large the class. */
const MOST_READ = 200;
const SEPARATOR = /[_ -]+/g;

/**
 * Two loose files that are parts of one student's work, if the download is a flat one that no layout knows.
 * Graded a file a student, it would give many wrong grades and no error.
 */
export async function partsOfOneSubmission(items: readonly DownloadItem[]): Promise<[string, string] | undefined> {
  const loose = items.filter(({ kind }) => kind === "file");
  const sources = loose.filter(({ name }) => isSource(name)).slice(0, MOST_READ);
  const marker = loose.find(({ name }) => /\)_timestamp\.txt$/.test(name));
  if (marker) return [marker.name, (loose.find((item) => item !== marker) ?? marker).name];
  const stems = sources.map((item) => ({ item, stem: item.name.toLowerCase().replace(/\.[^.]*$/, "") }));
  let hasModules = false;
  for (const item of sources) {
    const language = languageOf(item.name);
    if (!language) continue;
    const { exportLine, importedNames } = definitionOf(language);
    const code = await textOf(item);
    hasModules ||= exportLine.test(code);
    for (const name of tellingNames(importedNames(code))) {
      const other = stems.find(({ stem }) => `_${stem}_`.replace(SEPARATOR, "_").includes(`_${name}_`))?.item;
      // A supplied unit may lie beside one-file submissions, under its own name.
      if (other && other !== item && other.name.replace(/\.[^.]*$/, "").length > name.length)
        return [item.name, other.name];
    }
  }
  return repeatedParts(sources, hasModules);
}

/** A short name may be part of any file's by chance. */
function tellingNames(names: readonly string[]): string[] {
  return names.map((name) => name.toLowerCase().replace(SEPARATOR, "_")).filter((name) => name.length > 3);
}

/** Most files are `<someone>_<part>`, and several people have the same several parts. */
function repeatedParts(sources: readonly DownloadItem[], hasModules: boolean): [string, string] | undefined {
  const splits = sources.flatMap(({ name }) =>
    [...name.matchAll(SEPARATOR)].map(({ index }) => ({ name, head: name.slice(0, index), tail: name.slice(index) })),
  );
  const [byHead, byTail] = [groupBy(splits, ({ head }) => head), groupBy(splits, ({ tail }) => tail)];
  const repeats = ({ tail }: { tail: string }) => (byTail.get(tail)?.length ?? 0) > 1;
  // `G01_P04.pas` is a pair's whole program, so a short head proves nothing without modules.
  const owners = [...byHead]
    .filter(([head]) => hasModules || /\d{4}/.test(head))
    .map(([, own]) => own.filter(repeats).map(({ name }) => name))
    .filter((names) => names.length > 1);
  const [first = "", second = ""] = owners[0] ?? [];
  return owners.length > 1 && new Set(owners.flat()).size >= sources.length * 0.75 ? [first, second] : undefined;
}
