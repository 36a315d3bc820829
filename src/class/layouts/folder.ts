import { groupBy } from "../../common/group-by.ts";
import { isArchive, isSource } from "../../submission/entry.ts";
import type { DownloadItem } from "./item.ts";
import type { Layout } from "./layout.ts";

/** One folder, cloned repository, zip or source file a student. */
export const folder: Layout = {
  name: "folder",
  claims: ({ name, kind }) => kind === "folder" || (kind === "file" && (isArchive(name) || isSource(name))),
  handins: async (items) =>
    [...groupBy(items, withoutExtension)].flatMap(([name, namesakes]) =>
      namesakes.map((item) => ({
        name: namesakes.length > 1 ? item.name : name,
        read: item.read,
        entries: async () => item.entries(),
      })),
    ),
};

function withoutExtension({ name, kind }: DownloadItem): string {
  return kind === "folder" ? name : name.replace(/(\.tar)?\.[^.]*$/, "");
}
