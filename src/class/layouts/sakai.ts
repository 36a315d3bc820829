import { UserError } from "../../common/errors.ts";
import { isIsoTime } from "../deadlines/times.ts";
import { type DownloadItem, textOf } from "./item.ts";
import { type Layout, upload } from "./layout.ts";

const ENGLISH = { attachments: "Submission attachment(s)", feedback: "Feedback Attachment(s)" };
const SPANISH = { attachments: "Adjuntos de la entrega", feedback: "Adjuntos al comentario" };
const MARKS = ["timestamp.txt", "comments.txt", ...Object.values(ENGLISH), ...Object.values(SPANISH)];

/** Reads `Olmo, Nerea(nolmo)`. With anonymous grading a folder is a submission's id and a word, and all of it is the id. */
export function parseSakaiName(itemName: string): { name: string; id: string } | undefined {
  if (/^([\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}|\d+) \S/i.test(itemName) && !/\S\([^()]+\)$/.test(itemName))
    return { name: itemName, id: itemName };
  const [, name = "", id] = /^(.*)\(([^()]+)\)$/s.exec(itemName) ?? [];
  return id === undefined ? undefined : { name: name.trim(), id };
}

export const sakai: Layout = {
  name: "sakai",
  claims(item) {
    const marks = parseSakaiName(item.name) ? MARKS : [ENGLISH.attachments, SPANISH.attachments];
    return namesIn(item).some((name) => marks.includes(name));
  },
  async handins(items, { root }) {
    const isSpanish = items.some((item) => namesIn(item).some((name) => Object.values(SPANISH).includes(name)));
    const { feedback } = isSpanish ? SPANISH : ENGLISH;
    const handins = [];
    for (const item of items) {
      const children = item.children();
      const time = timeIn(await textOf(children.find(({ name }) => name === "timestamp.txt")));
      const folders = children.filter((child) => child.kind === "folder" && child.name !== feedback);
      const named = folders.filter(({ name }) => name === ENGLISH.attachments || name === SPANISH.attachments);
      const who = parseSakaiName(item.name) ?? { name: item.name, id: item.name };
      const entries = () => (named.length > 0 ? named : folders).flatMap((folder) => folder.entries());
      handins.push(upload({ ...who, time, feedbackFolder: `${root}/${item.name}/${feedback}` }, entries));
    }
    return handins;
  },
};

/** Older versions write only the digits, to the millisecond. Both forms are in UTC. */
function timeIn(stamp: string): string | undefined {
  const iso = stamp.trim().replace(/^(\d{4})(\d\d)(\d\d)(\d\d)(\d\d)(\d\d)\d{3}$/, "$1-$2-$3T$4:$5:$6Z");
  return isIsoTime(iso) ? iso : undefined;
}

function namesIn(item: DownloadItem): string[] {
  try {
    return item.children().map((child) => child.name);
  } catch (error) {
    // A folder that cannot be opened is reported when its turn comes to be graded.
    if (error instanceof UserError) return [];
    throw error;
  }
}
