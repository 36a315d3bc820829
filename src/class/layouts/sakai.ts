import { UserError } from "../../common/errors.ts";
import { readEntries } from "../../submission/read-submission.ts";
import type { Item } from "./item.ts";
import type { Layout } from "./layout.ts";

const ENGLISH = { attachments: "Submission attachment(s)", feedback: "Feedback Attachment(s)" };
const SPANISH = { attachments: "Adjuntos de la entrega", feedback: "Adjuntos al comentario" };
const MARKS = ["timestamp.txt", "comments.txt", ...Object.values(ENGLISH), ...Object.values(SPANISH)];

/** Reads `Olmo, Nerea(nolmo)`. */
export function parseSakaiName(itemName: string): { name: string; id: string } | undefined {
  const [, name = "", id] = /^(.*)\(([^()]+)\)$/s.exec(itemName) ?? [];
  return id === undefined ? undefined : { name: name.trim(), id };
}

export const sakai: Layout = {
  name: "sakai",
  claims: (item) => parseSakaiName(item.name) !== undefined && namesIn(item).some((name) => MARKS.includes(name)),
  handins(items, root) {
    const isSpanish = items.some((item) => namesIn(item).some((name) => Object.values(SPANISH).includes(name)));
    const { feedback } = isSpanish ? SPANISH : ENGLISH;
    return items.map((item) => ({
      ...(parseSakaiName(item.name) as { name: string; id: string }),
      feedbackFolder: `${root}/${item.name}/${feedback}`,
      async read() {
        const folders = item.children().filter((child) => child.kind === "folder" && child.name !== feedback);
        const named = folders.filter(({ name }) => name === ENGLISH.attachments || name === SPANISH.attachments);
        return readEntries((named.length > 0 ? named : folders).flatMap((folder) => folder.entries()));
      },
    }));
  },
};

function namesIn(item: Item): string[] {
  try {
    return item.children().map((child) => child.name);
  } catch (error) {
    // A folder that cannot be opened is reported when its turn comes to be graded.
    if (error instanceof UserError) return [];
    throw error;
  }
}
