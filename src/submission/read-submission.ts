import { basename } from "node:path";
import { SubmissionError } from "../common/errors.ts";
import { text, verbatim } from "../common/text.ts";
import { baseName, byPath, type Entry, isArchive, isSource, withoutWrapper } from "./entry.ts";
import { LIMITS, pastLimit, tooLarge, tooManyFiles } from "./limits.ts";
import { fileEntry, listFolder, statPath } from "./list-folder.ts";
import { RECEIPT_FILE, type Submission, type SubmittedFile } from "./submission.ts";

/** What one submission has used of its limits, across all its zips. */
interface Spent {
  files: number;
  sourceBytes: number;
  otherBytes: number;
  innerZips: number;
  innerZipBytes: number;
}

export class EmptySubmissionError extends SubmissionError {
  constructor() {
    super(text("La entrega está vacía.", "The submission is empty."));
  }
}

/** Reads a folder, a zip or a single file. */
export async function readSubmission(path: string): Promise<Submission> {
  if (statPath(path).isDirectory()) return readEntries(listFolder(path));
  return readFile(basename(path).normalize("NFC"), path, statPath(path).size);
}

/** Reads a zip or a single file on disk. */
export async function readFile(name: string, location: Buffer | string, size: number): Promise<Submission> {
  if (!isArchive(name)) return readEntries([fileEntry(name, location, size)]);
  const { withZipFile } = await import("./zip.ts");
  return withZipFile({ name, location }, (zip) => readEntries(zip.entries));
}

/** Reads these files, and the zips among them, as one submission. */
export async function readEntries(entries: readonly Entry[]): Promise<Submission> {
  const spent = { files: 0, sourceBytes: 0, otherBytes: 0, innerZips: 0, innerZipBytes: 0 };
  const files = await readLevel(entries, spent, 0);
  if (files.length > 0) return { files: withoutWrapper(files).sort(byPath) };
  if (entries[0] === undefined) throw new EmptySubmissionError();
  const example = baseName(entries[0].path);
  throw new SubmissionError(
    text(
      `La entrega no contiene código fuente, solo ficheros como ${example}.`,
      `The submission holds no source code, only files such as ${example}.`,
    ),
  );
}

async function readLevel(entries: readonly Entry[], spent: Spent, depth: number): Promise<SubmittedFile[]> {
  spent.files += entries.length;
  if (spent.files > LIMITS.files) throw tooManyFiles(LIMITS.files);
  const loose = [...(await readSources(entries, spent)), ...(await readOthers(entries, spent))];
  const files = [...loose];
  let firstProblem: SubmissionError | undefined;
  for (const archive of entries.filter((entry) => isArchive(entry.path))) {
    try {
      const inner = await readInnerZip(archive, { spent, depth, loose });
      if (!repeats(inner, files)) files.push(...placedBeside(files, archive, inner));
    } catch (error) {
      if (!(error instanceof SubmissionError)) throw error;
      firstProblem ??= error;
    }
  }
  if (firstProblem && !files.some((file) => isSource(file.path))) throw firstProblem;
  return files;
}

async function readSources(entries: readonly Entry[], spent: Spent): Promise<SubmittedFile[]> {
  const all = entries.filter((entry) => isSource(entry.path));
  const sources = all.filter((entry) => entry.size <= LIMITS.sourceBytes);
  if (all[0] && sources.length === 0) throw tooLarge(verbatim(all[0].path), LIMITS.sourceBytes);
  for (const { size } of sources) spent.sourceBytes += size;
  if (spent.sourceBytes > LIMITS.allSourceBytes) throw tooLarge(text("código", "code"), LIMITS.allSourceBytes);
  const files: SubmittedFile[] = [];
  for (const entry of all) {
    const { path } = entry;
    files.push(
      sources.includes(entry) ? { path, bytes: await entry.read() } : { path, bytes: Buffer.of(), isUnread: true },
    );
  }
  return files;
}

/** Reads what is small. A file that is not code never stops a submission from being graded. */
async function readOthers(entries: readonly Entry[], spent: Spent): Promise<SubmittedFile[]> {
  const others = entries.filter(({ path, size }) => !isSource(path) && !isArchive(path) && size <= LIMITS.otherBytes);
  const files: SubmittedFile[] = [];
  for (const entry of others.sort((first, second) => first.size - second.size)) {
    if (spent.otherBytes + entry.size > LIMITS.allOtherBytes) break;
    spent.otherBytes += entry.size;
    const bytes = await entry.read().catch(() => undefined);
    if (bytes) files.push({ path: entry.path, bytes });
  }
  return files;
}

async function readInnerZip(
  archive: Entry,
  { spent, depth, loose }: { spent: Spent; depth: number; loose: readonly SubmittedFile[] },
): Promise<SubmittedFile[]> {
  const { nesting, innerZips, innerZipBytes } = LIMITS;
  if (depth >= nesting) {
    throw pastLimit(text(`anida zips a más de ${nesting} niveles`, `it nests zips more than ${nesting} deep`));
  }
  if (++spent.innerZips > innerZips) {
    throw pastLimit(text(`tiene más de ${innerZips} zips`, `it has more than ${innerZips} zips`));
  }
  if (spent.innerZipBytes + archive.size > innerZipBytes) throw tooLarge(verbatim(archive.path), innerZipBytes);
  spent.innerZipBytes += archive.size;
  const { openZip } = await import("./zip.ts");
  const { entries } = await openZip(baseName(archive.path), await archive.read());
  return isCopyOf(loose, entries) ? [] : readLevel(entries, spent, depth + 1);
}

/**
 * Whether a zip is another version of the loose sources: one that `pack` made, a backup, the starter files.
 * One name in common is not enough, since two units may share a name and the zip be there to keep them apart.
 */
function isCopyOf(loose: readonly SubmittedFile[], entries: readonly Entry[]): boolean {
  const looseNames = new Set(loose.filter((file) => isSource(file.path)).map(nameOf));
  const names = new Set(entries.map(nameOf));
  const shared = [...looseNames].filter((name) => names.has(name)).length;
  return shared > 0 && (names.has(RECEIPT_FILE) || shared >= Math.min(2, looseNames.size));
}

/** Whether every source of `inner` has been read already. */
function repeats(inner: readonly SubmittedFile[], files: readonly SubmittedFile[]): boolean {
  const sources = inner.filter((file) => isSource(file.path));
  const isSame = (first: SubmittedFile, second: SubmittedFile) =>
    nameOf(first) === nameOf(second) && Buffer.compare(first.bytes, second.bytes) === 0;
  return sources.length > 0 && sources.every((source) => files.some((file) => isSame(file, source)));
}

/** A zip's files go in a folder of its name, which may be what tells two units apart. */
function placedBeside(files: readonly SubmittedFile[], archive: Entry, inner: SubmittedFile[]): SubmittedFile[] {
  const stem = archive.path.replace(/\.[^.]*$/, "");
  const folder = files.some((file) => `${file.path}/`.startsWith(`${stem}/`)) ? archive.path : stem;
  return inner.map((file) => ({ ...file, path: `${folder}/${file.path}` }));
}

function nameOf({ path }: { readonly path: string }): string {
  return baseName(path).toLowerCase();
}
