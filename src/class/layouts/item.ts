import { decodeText } from "../../submission/decode-text.ts";
import type { Entry } from "../../submission/entry.ts";
import { LIMITS } from "../../submission/limits.ts";
import { type DiskItem, fileEntry, listChildren, listFolder } from "../../submission/list-folder.ts";
import { readEntries, readFile } from "../../submission/read-submission.ts";
import type { Submission } from "../../submission/submission.ts";
import type { Zip } from "../../submission/zip.ts";

/** A file or folder of a class's download, whether that is on disk or in a zip. Nothing is read until asked for. */
export interface DownloadItem {
  readonly name: string;
  readonly kind: DiskItem["kind"];
  children(): DownloadItem[];
  /** A folder's files, relative to it, or the file itself. */
  entries(): Entry[];
  /** As `check` would read it. */
  read(): Promise<Submission>;
}

export function diskItems(folder: Buffer): DownloadItem[] {
  return [...listChildren(folder)].map(({ name, kind, location, size }) => {
    const entries = () => (kind === "folder" ? listFolder(location) : [fileEntry(name, location, size)]);
    return {
      name,
      kind,
      entries,
      children: () => (kind === "folder" ? diskItems(location) : []),
      read: async () => (kind === "folder" ? readEntries(entries()) : readFile(name, location, size)),
    };
  });
}

export function zipItems({ entries, folders }: Zip): DownloadItem[] {
  const contents = new Map<string, { entries: Entry[]; folders: string[] }>();
  const inside = (path: string) => {
    const name = path.split("/", 1)[0] as string;
    const content = contents.get(name) ?? { entries: [], folders: [] };
    contents.set(name, content);
    return { content, rest: path.slice(name.length + 1) };
  };
  const files: DownloadItem[] = [];
  for (const entry of entries) {
    if (entry.path.includes("/")) {
      const { content, rest } = inside(entry.path);
      content.entries.push({ ...entry, path: rest });
    } else files.push(zipItem(entry.path, "file", { entries: [entry], folders: [] }));
  }
  for (const { content, rest } of folders.map(inside)) if (rest) content.folders.push(rest);
  return [...files, ...[...contents].map(([name, content]) => zipItem(name, "folder", content))];
}

function zipItem(name: string, kind: DownloadItem["kind"], content: Zip): DownloadItem {
  return {
    name,
    kind,
    children: () => (kind === "folder" ? zipItems(content) : []),
    entries: () => [...content.entries],
    read: () => readEntries(content.entries),
  };
}

/** The text of a small file. Empty for anything else, and for one that cannot be read. */
export async function textOf(item: DownloadItem | undefined): Promise<string> {
  const [entry] = item?.kind === "file" ? item.entries() : [];
  return entry && entry.size <= LIMITS.sourceBytes ? entry.read().then(decodeText, () => "") : "";
}
