import { isToolName } from "../../submission/entry.ts";
import { readEntries } from "../../submission/read-submission.ts";
import { groupBy } from "../group-by.ts";
import { latestUploads } from "./latest-uploads.ts";
import type { Layout } from "./layout.ts";

export interface CanvasName {
  readonly name: string;
  readonly id: string;
  readonly late: boolean;
  /** Grows with each upload. */
  readonly attachment: number;
  readonly file: string;
}

const ANONYMOUS =
  /^(?<late>LATE_)?(?<name>anon)_(?<id>[A-Za-z\d]+)_(?:(?<attachment>\d+)_(?<file>.+)|(?:text|link)\.html)$/s;
const NAMED =
  /^(?<name>[^\s\p{Lu}]*?)(?<late>_LATE|_late)?_(?<id>\d+)_(?:(?<attachment>\d+)_(?<file>.+)|(?:text|link)\.html)$/su;

/** Reads `olmonerea_LATE_512_90433_pila-1.ts`. */
export function parseCanvasName(itemName: string): CanvasName | undefined {
  const anonymous = ANONYMOUS.exec(itemName)?.groups;
  const { name = "", id, late, attachment = "0", file = "text.html" } = anonymous ?? NAMED.exec(itemName)?.groups ?? {};
  if (id === undefined) return undefined;
  return { name: anonymous ? `anon ${id}` : name, id, late: late !== undefined, attachment: Number(attachment), file };
}

export const canvas: Layout = {
  name: "canvas",
  claims: (item) => item.kind === "file" && parseCanvasName(item.name) !== undefined,
  handins(items) {
    const parts = items.map((item) => ({ item, ...(parseCanvasName(item.name) as CanvasName) }));
    return [...groupBy(parts, ({ name, id }) => `${name}/${id}`).values()].map((own) => {
      const newestFirst = () =>
        own
          .filter(({ file }) => !isToolName(file))
          .sort((first, second) => second.attachment - first.attachment)
          .flatMap(({ item, file }) => item.entries().map((entry) => ({ ...entry, path: file })));
      return {
        name: own[0].name,
        id: own[0].id,
        late: own.some((part) => part.late),
        read: async () => readEntries(await latestUploads(newestFirst())),
      };
    });
  },
};
