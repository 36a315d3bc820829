import { isUtf8 } from "node:buffer";
import { createRequire } from "node:module";

const CTRL_Z = "\x1a";

/** Accents and signs where Spanish puts them, and the boxes that DOS programs draw. */
const PLAUSIBLE = new RegExp(
  [
    "(?<=[A-Za-z])[áéíóúüñç]",
    // One byte is é in Windows-1252 and Ú in CP850, where it starts Último, Único and Útil.
    "(?!élt|éni|éti)[áéíóúñ](?=[a-z])",
    "(?<![a-z])[ÁÉÍÓÚÜÑ](?=[A-Za-z])",
    "(?<=[A-Z])[ÁÉÍÓÚÑ]",
    "(?<!\\p{L})[¿¡](?=[A-Z]|[^\\n]{1,80}[?!])",
    "(?<=[\\dNn])[ºª]",
    "[─-▓]{3}",
  ].join("|"),
  "gu",
);

/** Decodes a file however it was saved. The result has LF line ends, and no BOM or Ctrl-Z. */
export function decodeText(bytes: Uint8Array): string {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  const decoded = decodeUtf16(buffer) ?? decodeBytes(buffer);
  return withoutEndMark(decoded.replace(/^\uFEFF+/, "")).replace(/\r\n?/g, "\n");
}

/** Decodes UTF-8, or else whichever of Windows-1252 and CP850 reads as Spanish. `likely` settles a tie. */
export function decodeBytes(bytes: Buffer, likely: "windows-1252" | "cp850" = "windows-1252"): string {
  if (isUtf8(bytes)) return bytes.toString();
  // Loaded here because few files need it, and every start would pay for it.
  const iconv: typeof import("iconv-lite") = createRequire(import.meta.url)("iconv-lite");
  // UTF-8 stays in the running for a file with one stray byte pasted in.
  const readings = [likely, "utf8", likely === "cp850" ? "windows-1252" : "cp850"].map((name) =>
    iconv.decode(bytes, name),
  );
  const scores = readings.map((reading) => reading.match(PLAUSIBLE)?.length ?? 0);
  return readings[scores.indexOf(Math.max(...scores))] as string;
}

function decodeUtf16(bytes: Buffer): string | undefined {
  const order = utf16Order(bytes);
  if (order === undefined) return undefined;
  const units = Buffer.from(bytes.subarray(0, bytes.length - (bytes.length % 2)));
  return (order === "big" ? units.swap16() : units).toString("utf16le");
}

/** Without a BOM, UTF-16 shows by the zero byte that goes with each ASCII character. */
function utf16Order(bytes: Buffer): "little" | "big" | undefined {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return "little";
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return "big";
  const pairs = Math.min(bytes.length >> 1, 512);
  let balance = 0;
  for (let pair = 0; pair < pairs; pair++) balance += Number(bytes[2 * pair + 1] === 0) - Number(bytes[2 * pair] === 0);
  if (Math.abs(balance) <= pairs / 2) return undefined;
  return balance > 0 ? "little" : "big";
}

/** DOS editors end a file with Ctrl-Z, and some pad it after that. */
function withoutEndMark(content: string): string {
  let end = content.length;
  while (end > 0 && `${CTRL_Z}\0\r\n `.includes(content.charAt(end - 1))) end--;
  const mark = content.indexOf(CTRL_Z, end);
  return mark < 0 ? content : content.slice(0, mark);
}
