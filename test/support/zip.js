import { crc32, deflateRawSync } from "node:zlib";

/**
 * Builds a zip, well formed or not, from an object (name: content) or a list of
 * `{ name, content, flags, method, mode, size, extra }`. A name may be a Buffer, to test its encoding.
 */
export function makeZip(files) {
  const entries = Array.isArray(files) ? files : Object.entries(files).map(([name, content]) => ({ name, content }));
  const bodies = [];
  const directory = [];
  let offset = 0;
  for (const { name, content = "", flags = 0, method = 8, mode = 0o100644, size, extra = Buffer.alloc(0) } of entries) {
    const rawName = Buffer.from(name);
    const plain = Buffer.from(content);
    const data = method === 8 ? deflateRawSync(plain) : plain;
    const shared = Buffer.concat([
      words(20, flags, method, 0, 0x21),
      longs(crc32(plain), data.length, size ?? plain.length),
      words(rawName.length, extra.length),
    ]);
    const body = Buffer.concat([longs(0x04034b50), shared, rawName, extra, data]);
    directory.push(
      longs(0x02014b50),
      words(0x0314),
      shared,
      words(0, 0, 0),
      longs(mode * 2 ** 16, offset),
      rawName,
      extra,
    );
    bodies.push(body);
    offset += body.length;
  }
  const listing = Buffer.concat(directory);
  const end = [longs(0x06054b50), words(0, 0, entries.length, entries.length), longs(listing.length, offset), words(0)];
  return Buffer.concat([...bodies, listing, ...end]);
}

function words(...values) {
  return Buffer.from(Uint16Array.from(values).buffer);
}

function longs(...values) {
  return Buffer.from(Uint32Array.from(values).buffer);
}
