import { groupBy } from "../../common/group-by.ts";
import { byPath, isToolName } from "../../submission/entry.ts";
import { textOf } from "./item.ts";
import { type Layout, upload } from "./layout.ts";

// The word before the time, `attempt`, follows the user's language.
const NAME = /^(.+)_\p{L}+_(\d{4}-\d\d-\d\d)-(\d\d-\d\d-\d\d)(?:\.txt$|_(.+))/su;

/** Reads `Pilas_nolmo_attempt_2026-03-09-17-05-41_pila.ts`. The one with no `file` is Blackboard's own receipt. */
export function parseBlackboardName(itemName: string): { lead: string; time: string; file?: string } | undefined {
  const [, lead, day, clock = "", file] = NAME.exec(itemName) ?? [];
  return lead?.includes("_")
    ? { lead, time: `${day}T${clock.replaceAll("-", ":")}`, ...(file && { file }) }
    : undefined;
}

export const blackboard: Layout = {
  name: "blackboard",
  claims: (item) => item.kind === "file" && parseBlackboardName(item.name) !== undefined,
  async handins(items) {
    const parts = items.map((item) => ({ item, lead: "", time: "", ...parseBlackboardName(item.name) }));
    const byStudent = groupBy(parts, ({ lead }) => lead);
    const title = sharedTitle([...byStudent.keys()]);
    const handins = [];
    for (const [lead, attempts] of byStudent) {
      const time = attempts
        .map((part) => part.time)
        .sort()
        .at(-1);
      const latest = attempts.filter((part) => part.time === time);
      const receipt = await textOf(latest.find(({ file }) => file === undefined)?.item);
      const [, name, login = ""] = /^[^:\n]*:\s*(.*?)\s*\(([^()\n]+)\)\s*$/.exec(receipt.split("\n", 1)[0] ?? "") ?? [];
      const id = lead.endsWith(`_${login}`) ? login : lead.slice(title.length);
      const entries = () =>
        latest
          .flatMap(({ item, file }) => {
            const path = file && (originalName(item.name, receipt) ?? file);
            return path && !isToolName(path) ? item.entries().map((entry) => ({ ...entry, path })) : [];
          })
          .sort(byPath);
      handins.push(upload({ name: name || id, id, time }, entries));
    }
    return handins;
  },
};

/** Both the title and a login may hold underscores, but only the title is the same for all. */
function sharedTitle(leads: readonly string[]): string {
  let title = leads[0]?.replace(/[^_]*$/, "") ?? "";
  for (const lead of leads) while (!lead.startsWith(title)) title = title.replace(/[^_]*_$/, "");
  return title;
}

/** The receipt gives each file's own name on the line above its name in the download. */
function originalName(itemName: string, receipt: string): string | undefined {
  const values = receipt.split("\n").map((line) => line.replace(/^\s+[^:]+:\s*/, "").trim());
  const name = values[values.indexOf(itemName) - 1];
  return name && /^[^/\\:]+\.\w+$/.test(name) ? name : undefined;
}
