import { groupBy } from "../../common/group-by.ts";
import { type Entry, isToolName } from "../../submission/entry.ts";
import type { DownloadItem } from "./item.ts";
import { type Layout, upload } from "./layout.ts";

export interface MoodleName {
  readonly name: string;
  /** A participant's number or a group's. Students who are in no group have none. */
  readonly id: string | undefined;
  readonly plugin: string;
  /** The student's own name for the file, in a download without folders. */
  readonly file: string;
}

/** Reads `Nerea Olmo_4711_assignsubmission_file`, which may go on with `_pila.ts`. */
export function parseMoodleName(itemName: string): MoodleName | undefined {
  const match = /^(.*?)(?:_(\d+))?_assignsubmission_([a-z\d]+)(?:_(.*))?$/s.exec(itemName);
  return match ? { name: match[1] ?? "", id: match[2], plugin: match[3] ?? "", file: match[4] ?? "" } : undefined;
}

/** Up to 4.0, Moodle needs the last underscore. */
export function moodleFolder(name: string, id: string): string {
  return `${name.replace(/[_/\\\p{Cc}]|^[.~]/gu, " ").trim() || "-"}_${id}_assignsubmission_file_`;
}

export const moodle: Layout = {
  name: "moodle",
  claims: (item) => parseMoodleName(item.name) !== undefined,
  async handins(items) {
    const parts = items.map((item) => ({ item, ...(parseMoodleName(item.name) as MoodleName) }));
    return [...groupBy(parts, ({ name, id }) => `${name}/${id}`).values()].map((own) => {
      const { name, id } = own[0];
      // Text typed into the page counts only to explain a submission that has no files.
      const uploads = own.some(isUpload) ? own.filter(isUpload) : own;
      const entries = () => uploads.flatMap(({ item, file }) => entriesOf(item, file));
      return upload({ name, id, feedbackFolder: id && moodleFolder(name, id) }, entries);
    });
  },
};

function isUpload({ plugin }: MoodleName): boolean {
  return plugin === "file";
}

function entriesOf(item: DownloadItem, file: string): Entry[] {
  if (isToolName(file)) return [];
  if (item.kind === "file") return item.entries().map((entry) => ({ ...entry, path: file || entry.path }));
  return item.entries().map((entry) => (file ? { ...entry, path: `${file}/${entry.path}` } : entry));
}
