import { isDeepStrictEqual } from "node:util";
import { type Locale, text } from "../../common/text.ts";
import type { Report } from "../../grading/report.ts";
import { markup } from "../../reports/markup.ts";
import { page } from "../../reports/page.ts";
import { renderReport } from "../../reports/render.ts";
import { wordsFor } from "../../reports/words.ts";
import { ZipWriter } from "../../submission/zip-writer.ts";
import type { Gradebook } from "../gradebooks/gradebook.ts";
import { moodleFolder } from "../layouts/moodle.ts";
import { wordsOf } from "../names.ts";
import { OUTPUTS, type OutFolder, type PendingFile } from "../out-folder.ts";
import { isUnfinished, type Result } from "../result.ts";
import type { Student } from "../student.ts";

type Addressee = Pick<Student, "name" | "override" | "problem">;

/** Writes each student's page, and the zip of them that the LMS takes back. */
export class Feedback {
  /** Each student's page, relative to the output folder. */
  readonly pages = new Map<Student, string>();
  readonly #out: OutFolder;
  readonly #locale: Locale;
  readonly #lms: Gradebook["lms"] | undefined;
  readonly #names = new Set<string>();
  #zip: { file: PendingFile; writer: ZipWriter } | undefined;

  /** `lms` is the gradebook's, if there is one. */
  constructor(out: OutFolder, locale: Locale, lms: Gradebook["lms"] | undefined) {
    this.#out = out;
    this.#locale = locale;
    this.#lms = lms;
  }

  /** For the students who take their grade from one submission, or from none. */
  add(students: readonly Student[], result?: Result, report?: Report): void {
    const owners = students.filter((student) => !student.byReceipt);
    const teamFolder = owners.length > 1 ? result?.handin.feedbackFolder : undefined;
    // What is wrong with the grader or the machine is for the instructor alone.
    const isForStudents = result === undefined || !isUnfinished(result);
    for (const student of students) {
      const content = this.#render(student, report);
      const path = `${OUTPUTS.feedback}/${this.#fileName(student)}`;
      this.#out.write(path, content);
      this.pages.set(student, path);
      const folder = teamFolder && !student.byReceipt ? undefined : this.#folderOf(student);
      if (folder && (student.override || (result && isForStudents))) this.#addPage(folder, content);
    }
    if (result && teamFolder && isForStudents) {
      // The whole team reads this page, so it shows an override only if all have it.
      const [{ override, problem }] = owners as [Student];
      const common = owners.every((owner) => isDeepStrictEqual(owner.override, override)) ? override : undefined;
      this.#addPage(teamFolder, this.#render({ name: result.handin.name, override: common, problem }, report));
    }
  }

  addToZip(path: string, content: string): void {
    if (this.#zip === undefined) {
      const file = this.#out.begin(OUTPUTS.feedbackZip);
      this.#zip = { file, writer: new ZipWriter(file.write) };
    }
    this.#zip.writer.add(path, Buffer.from(content));
  }

  /** Also removes what an earlier run wrote for students who are no longer here. */
  finish(): void {
    this.#zip?.writer.end();
    this.#zip?.file.commit();
    if (this.#zip === undefined) this.#out.remove(OUTPUTS.feedbackZip);
    for (const name of this.#out.list(OUTPUTS.feedback)) {
      if (name.endsWith(".html") && !this.#names.has(name.normalize("NFC")))
        this.#out.remove(`${OUTPUTS.feedback}/${name}`);
    }
  }

  #addPage(folder: string, content: string): void {
    this.addToZip(`${folder}/${text("informe", "feedback")[this.#locale]}.html`, content);
  }

  #folderOf({ own: [own], enrolled, name, result }: Student): string | undefined {
    // In a group assignment a folder is the whole group's, and a number would be read as a group's.
    if (enrolled?.group) return own === result ? own?.handin.feedbackFolder : undefined;
    return (
      own?.handin.feedbackFolder ?? (enrolled && this.#lms === "moodle" ? moodleFolder(name, enrolled.id) : undefined)
    );
  }

  #fileName({ name, id }: Student): string {
    const short = (words: string, length: number) => [...wordsOf(words).join("-")].slice(0, length).join("");
    const stem = [short(name, 40), short(id ?? "", 16)].filter(Boolean).join("-").normalize("NFC") || "student";
    let fileName = `${stem}.html`;
    for (let copy = 2; this.#names.has(fileName); copy++) fileName = `${stem}_${copy}.html`;
    this.#names.add(fileName);
    return fileName;
  }

  #render({ name, override, problem }: Addressee, report: Report | undefined): string {
    if (report) return renderReport("html", report, { student: name, override });
    const locale = this.#locale;
    const words = wordsFor(locale);
    const grade = override
      ? `${words.instructorGrade}: ${words.number(override.grade)}`
      : text("Sin nota", "No grade")[locale];
    const body = markup`<header><h1>${name}</h1><p class="grade">${grade}</p>
${override?.reason && markup`<p>${words.reason}: ${override.reason}</p>`}
<p class="remark">${problem?.[locale]}</p></header>`;
    return page({ locale, title: name, body });
  }
}
