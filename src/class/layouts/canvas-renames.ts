import { groupBy } from "../../common/group-by.ts";
import { definitionOf, languageOf } from "../../languages/list.ts";
import { decodeText } from "../../submission/decode-text.ts";
import { byPath, type Entry } from "../../submission/entry.ts";
import { LIMITS } from "../../submission/limits.ts";

/** What Canvas adds to a file name that the student has used before. */
const RENAMED = /-([1-7]|[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12})(?=\.[^.]+$)/i;

/** Gives one student's files their own names back. The download holds only the latest attempt, so none is dropped. */
export async function withOwnNames(entries: readonly Entry[]): Promise<Entry[]> {
  const imported = await importedNames(entries);
  // A number is the student's own if their code imports the file by it.
  const ownName = ({ path }: Entry) => (imported.has(path.replace(/\.[^.]*$/, "")) ? path : path.replace(RENAMED, ""));
  const named = [...groupBy(entries, (entry) => ownName(entry).toLowerCase()).values()].flatMap((namesakes) => {
    if (namesakes.length === 1) return { ...namesakes[0], path: ownName(namesakes[0]) };
    const language = languageOf(namesakes[0].path);
    const mustKeepName = language && definitionOf(language).namesFilesAfterUnits;
    const needFolders = mustKeepName || new Set(namesakes.map(({ path }) => path)).size < namesakes.length;
    return namesakes.map((entry, index) =>
      needFolders ? { ...entry, path: `${index + 1}/${ownName(entry)}` } : entry,
    );
  });
  return named.sort(byPath);
}

async function importedNames(entries: readonly Entry[]): Promise<Set<string>> {
  const names = new Set<string>();
  let allowance: number = LIMITS.allSourceBytes;
  for (const entry of entries) {
    const language = languageOf(entry.path);
    if (!language || entry.size > Math.min(LIMITS.sourceBytes, allowance)) continue;
    allowance -= entry.size;
    for (const name of definitionOf(language).importedNames(decodeText(await entry.read()))) names.add(name);
  }
  return names;
}
