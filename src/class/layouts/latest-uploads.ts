import { decodeText } from "../../submission/decode-text.ts";
import { byPath, type Entry, isSource } from "../../submission/entry.ts";
import { LIMITS } from "../../submission/limits.ts";
import { groupBy } from "../group-by.ts";

/** What Canvas adds to a file name that the student has used before. */
const RENAMED = /-(\d|[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12})(?=\.[^.]+$)/i;

/** More files than this under one name are not compared: the latest counts. */
const MOST_COMPARED = 20;

interface Upload {
  readonly entry: Entry;
  /** Empty for anything but source code. */
  readonly code: string;
}

/**
 * Gives one student's uploads their own names back, and keeps the latest of each file.
 * Two modules that share a name and little else are two files, and both stay.
 */
export async function latestUploads(newestFirst: readonly Entry[]): Promise<Entry[]> {
  const uploads = await withCode(newestFirst);
  const imported = new Set(uploads.flatMap(({ code }) => code.match(/(?<=["']\.\/)[^"'.\n]+/g) ?? []));
  // A number is the student's own if their code imports the file by it.
  const ownName = ({ entry: { path } }: Upload) => (imported.has(stem(path)) ? path : path.replace(RENAMED, ""));
  const kept = [...groupBy(uploads, (upload) => ownName(upload).toLowerCase()).values()].flatMap((versions) => {
    const distinct: Upload[] = [];
    for (const upload of versions.slice(0, MOST_COMPARED)) {
      if (distinct.every((newer) => areDifferentModules(newer.code, upload.code))) distinct.push(upload);
    }
    return distinct.reverse().map((upload, index) => {
      const folder = distinct.length > 1 ? `${index + 1}/` : "";
      return { ...upload.entry, path: folder + ownName(upload) };
    });
  });
  return kept.sort(byPath);
}

async function withCode(entries: readonly Entry[]): Promise<Upload[]> {
  const uploads: Upload[] = [];
  let allowance: number = LIMITS.allSourceBytes;
  for (const entry of entries) {
    const isCode = isSource(entry.path) && entry.size <= Math.min(LIMITS.sourceBytes, allowance);
    if (isCode) allowance -= entry.size;
    uploads.push({ entry, code: isCode ? decodeText(await entry.read()) : "" });
  }
  return uploads;
}

/** A corrected module keeps most of its statements. Another with the same interface shares only the headings. */
function areDifferentModules(first: string, second: string): boolean {
  const isModule = (code: string) => /^[ \t]*(unit\s+\w+\s*;|export\s|module\.exports)/im.test(code);
  if (!isModule(first) || !isModule(second)) return false;
  const [ours, theirs] = [statements(first), statements(second)];
  const shared = [...ours].filter((statement) => theirs.has(statement)).length;
  return shared < Math.min(ours.size, theirs.size) / 2;
}

function statements(code: string): Set<string> {
  const parts = code.toLowerCase().split(/[;\n]/);
  return new Set(parts.filter((part) => /=|\breturn\b/.test(part)).map((part) => part.replace(/\s/g, "")));
}

function stem(path: string): string {
  return path.replace(/\.[^.]*$/, "");
}
