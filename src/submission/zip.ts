import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import zlib from "node:zlib";
import yauzl from "yauzl";
import { SubmissionError, UserError } from "../common/errors.ts";
import { type Text, text } from "../common/text.ts";
import { byPath, type Entry, isToolName } from "./entry.ts";
import { LIMITS, tooManyFiles } from "./limits.ts";
import { decodeName, onDisk } from "./list-folder.ts";

const STORED = 0;
const DEFLATED = 8;
const UNICODE_PATH_FIELD = 0x7075;
const FILE_TYPE = 0o170000;
const SYMBOLIC_LINK = 0o120000;

export interface Zip {
  /** The regular files, sorted by path, without what tools left there and without paths that leave the archive. */
  readonly entries: readonly Entry[];
  /** Folders that may hold none of `entries`: those that the zip declares, and those whose files were left out. */
  readonly folders: readonly string[];
}

/** The bytes of an archive, in memory or on disk. */
interface Bytes {
  readonly size: number;
  slice(start: number, length: number): Buffer;
}

export function openZip(name: string, content: Buffer): Promise<Zip> {
  const slice = (start: number, length: number) => content.subarray(start, start + length);
  return listZip(name, { size: content.length, slice }, LIMITS.zipEntries);
}

/** Opens a zip on disk while `use` runs. Entries are read one by one, so its size does not matter. */
export async function withZipFile<Result>(
  file: { readonly name: string; readonly location: Buffer | string; readonly maxEntries?: number },
  use: (zip: Zip) => Promise<Result>,
): Promise<Result> {
  const descriptor = onDisk(file.location, () => openSync(file.location, "r"));
  const { size } = fstatSync(descriptor);
  const slice = (start: number, length: number) => {
    const part = Buffer.allocUnsafe(Math.max(0, Math.min(length, size - start)));
    const count = onDisk(file.location, () => readSync(descriptor, part, 0, part.length, start));
    return part.subarray(0, count);
  };
  try {
    return await use(await listZip(file.name, { size, slice }, file.maxEntries ?? LIMITS.zipEntries));
  } finally {
    closeSync(descriptor);
  }
}

async function listZip(name: string, bytes: Bytes, maxEntries: number): Promise<Zip> {
  const options = { autoClose: false, decodeStrings: false, validateEntrySizes: false };
  const entries = new Map<string, Entry>();
  const folders = new Set<string>();
  try {
    const zip = await yauzl.fromRandomAccessReaderPromise(new Reader(bytes), bytes.size, options);
    if (zip.entryCount > maxEntries) throw tooManyFiles(maxEntries);
    const archive = { name, bytes, zip };
    for await (const record of zip.eachEntry()) {
      const recordedName = nameOf(record);
      if (/^(\/|[a-z]:\/)/i.test(recordedName) || recordedName.length > LIMITS.pathLength) continue;
      const parts = recordedName.split("/").filter((part) => part !== "" && part !== ".");
      const path = parts.join("/");
      // ".." counts as a tool's name, since it starts with a dot.
      const firstUnwanted = parts.findIndex((part) => isToolName(part) || part.includes("\0"));
      if (firstUnwanted >= 0) folders.add(parts.slice(0, firstUnwanted).join("/"));
      else if (isLink(record)) folders.add(parts.slice(0, -1).join("/"));
      else if (recordedName.endsWith("/") || path === "") folders.add(path);
      else entries.set(path, lazyEntry(archive, path, record));
    }
  } catch (error) {
    throw error instanceof UserError ? error : unreadable(name, otherFormat(bytes) ?? DAMAGED);
  }
  return { entries: [...entries.values()].sort(byPath), folders: [...folders].filter((path) => path !== "") };
}

function nameOf({ fileNameRaw, extraFields }: yauzl.Entry): string {
  const unicode = extraFields.find(({ id, data }) => id === UNICODE_PATH_FIELD && data[0] === 1 && data.length > 5);
  return decodeName(unicode ? unicode.data.subarray(5) : fileNameRaw).replaceAll("\\", "/");
}

function isLink(record: yauzl.Entry): boolean {
  return ((record.externalFileAttributes >>> 16) & FILE_TYPE) === SYMBOLIC_LINK;
}

/** Keeps only the numbers of `record`, since a class's download has very many. */
function lazyEntry(
  archive: { name: string; bytes: Bytes; zip: yauzl.ZipFile },
  path: string,
  record: yauzl.Entry,
): Entry {
  const { compressedSize, uncompressedSize: size, compressionMethod, relativeOffsetOfLocalHeader, crc32 } = record;
  const isEncrypted = record.isEncrypted();
  const read = async () => {
    if (isEncrypted) throw unreadable(archive.name, ENCRYPTED);
    if (compressionMethod !== STORED && compressionMethod !== DEFLATED) throw unreadable(archive.name, ODD_METHOD);
    try {
      // Deflate adds very little to data that it cannot shrink, so more than this is a false size.
      if (compressedSize > size * 2 + 1024) throw new RangeError("false size");
      const place = { relativeOffsetOfLocalHeader, compressedSize } as yauzl.Entry;
      const { fileDataStart } = await archive.zip.readLocalFileHeaderPromise(place, { minimal: true });
      const raw = archive.bytes.slice(fileDataStart, compressedSize);
      const isPlain = compressionMethod === STORED || compressedSize === 0;
      const content = isPlain ? raw : zlib.inflateRawSync(raw, { maxOutputLength: size + 1 });
      // zlib.crc32 came with Node 20.15.
      if (content.length !== size || (zlib.crc32?.(content) ?? crc32) !== crc32) throw new RangeError("bad content");
      // A copy, or a small file would keep alive the larger buffer that it is a view of.
      return content.buffer.byteLength > size ? Buffer.from(new Uint8Array(content).buffer) : content;
    } catch (error) {
      throw error instanceof UserError ? error : unreadable(archive.name, DAMAGED);
    }
  };
  return { path, size, read };
}

/** Serves yauzl's many small reads directly, without a trip through the thread pool for each. */
class Reader extends yauzl.RandomAccessReader {
  readonly #bytes: Bytes;

  constructor(bytes: Bytes) {
    super();
    this.#bytes = bytes;
  }

  override read(
    target: Buffer,
    offset: number,
    length: number,
    position: number,
    done: (error: Error | null, count?: number) => void,
  ): void {
    Promise.resolve()
      .then(() => done(null, this.#bytes.slice(position, length).copy(target, offset)))
      .catch(done);
  }
}

const DAMAGED = text("está dañado o incompleto", "is damaged or incomplete");
const ENCRYPTED = text("está protegido con contraseña", "is protected by a password");
const ODD_METHOD = text("usa un método de compresión poco común", "uses an uncommon compression method");

const SIGNATURES = [
  ["RAR", 0, "Rar!"],
  ["7z", 0, "7z\xbc\xaf"],
  ["gzip", 0, "\x1f\x8b"],
  ["bzip2", 0, "BZh"],
  ["xz", 0, "\xfd7zXZ"],
  ["ARJ", 0, "\x60\xea"],
  ["tar", 257, "ustar"],
] as const;

function otherFormat(bytes: Bytes): Text | undefined {
  const start = bytes.slice(0, 512).toString("latin1");
  const format = SIGNATURES.find(([, offset, signature]) => start.startsWith(signature, offset))?.[0];
  return (
    format && text(`es un archivo ${format}, que no se puede abrir`, `is a ${format} archive, which cannot be opened`)
  );
}

function unreadable(name: string, { es, en }: Text): SubmissionError {
  return new SubmissionError(
    text(
      `${name} ${es}. Hacen falta los mismos ficheros en un .zip normal, sin contraseña.`,
      `${name} ${en}. The same files are needed in an ordinary .zip, with no password.`,
    ),
  );
}
