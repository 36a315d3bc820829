import { UserError } from "../../common/errors.ts";
import { text } from "../../common/text.ts";
import { groupBy } from "../group-by.ts";
import type { Handin } from "../layouts/layout.ts";
import type { Download } from "../layouts/open-class.ts";
import { Directory, mayBeSamePerson, plainName } from "../names.ts";
import type { Enrolled, Gradebook } from "./gradebook.ts";

/** The rows of the gradebook that each submission belongs to: one, a group's several, or none. */
export type Owners = ReadonlyMap<Handin, readonly Enrolled[]>;

export function matchHandins(download: Download, { lms, students }: Gradebook, path: string): Owners {
  const byId = groupBy(students, (student) => student.id);
  const byGroup = groupBy(
    students.filter((student) => student.group !== ""),
    (student) => plainName(student.group),
  );
  const directory = new Directory(students);
  const onlyOne = (found: readonly Enrolled[]) => (found.length === 1 ? found : []);

  const ownersOf = ({ name, id }: Handin): readonly Enrolled[] => {
    const members = byGroup.get(plainName(name));
    // Moodle's students in no group all share one name, and are no team.
    if (members) return download.layout === "moodle" && id === undefined && members.length > 1 ? [] : members;
    if (download.layout !== lms || id === undefined) return onlyOne(directory.find(name));
    const rows = byId.get(id) ?? (lms === "sakai" ? onlyOne(directory.find(id)) : []);
    // A Moodle group's number can equal some participant's, so the names must not disagree.
    return lms === "moodle" ? rows.filter((row) => couldBe(row.name, name)) : rows;
  };

  const owners = new Map(download.handins.map((handin) => [handin, ownersOf(handin)]));
  if (download.layout === lms && [...owners.values()].every((rows) => rows.length === 0)) {
    throw new UserError(
      text(
        `Nadie de ${path} coincide con una entrega. Comprueba que el fichero es de esta misma tarea.`,
        `Nobody in ${path} matches a submission. Check that the file is from this same assignment.`,
      ),
    );
  }
  return owners;
}

/** Lenient, because blind marking hides names and a spreadsheet turns letters that it cannot save into "?". */
function couldBe(rowName: string, handinName: string): boolean {
  const hidden = (name: string) => /^participante?\s*\d*$|[?\uFFFD]/i.test(name) || plainName(name) === "";
  return hidden(rowName) || hidden(handinName) || mayBeSamePerson(rowName, handinName);
}
