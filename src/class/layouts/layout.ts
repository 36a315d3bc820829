import type { Entry } from "../../submission/entry.ts";
import { readEntries } from "../../submission/read-submission.ts";
import type { Submission } from "../../submission/submission.ts";
import type { DownloadItem } from "./item.ts";

export type Lms = "moodle" | "canvas" | "sakai" | "blackboard";

/** One student's or group's place in the download. */
export interface Handin {
  /** The student or group, as the LMS or the folder names them. */
  readonly name: string;
  /** The LMS's own number or login for them. */
  readonly id?: string | undefined;
  readonly late?: boolean | undefined;
  /** When it was handed in, in ISO 8601. Without an offset it is the course's local time. */
  readonly time?: string | undefined;
  /** Where the LMS expects this feedback in the zip that it takes back. */
  readonly feedbackFolder?: string | undefined;
}

/** A hand-in while the download is open. */
export interface Upload extends Handin {
  entries(): Promise<Entry[]>;
  read(): Promise<Submission>;
}

export interface DownloadContext {
  /** The folder that holds the submissions in the download. */
  readonly root: string;
  /** The gradebook's ids, if there is one. */
  readonly enrolledIds: ReadonlySet<string>;
}

/** How an LMS arranges its download. */
export interface Layout {
  readonly name: Lms | "folder";
  /** Whether this item is, or is part of, a submission in this layout. */
  claims(item: DownloadItem): boolean;
  /** Gathers the claimed items by student. */
  handins(items: readonly DownloadItem[], surroundings: DownloadContext): Promise<Upload[]>;
}

export function upload(handin: Handin, entries: () => Entry[] | Promise<Entry[]>): Upload {
  return { ...handin, entries: async () => entries(), read: async () => readEntries(await entries()) };
}
