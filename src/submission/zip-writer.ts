import { deflateRawSync } from "node:zlib";
import { Zip, ZipPassThrough } from "fflate";

/** Compresses with Node's zlib. fflate's own compressor is slower, and keeps its buffers until the zip ends. */
class DeflatedFile extends ZipPassThrough {
  override compression = 8;

  protected override process(content: Uint8Array, final: boolean): void {
    this.ondata(null, deflateRawSync(content), final);
  }
}

/** Writes a zip a file at a time, so that it is never whole in memory. */
export class ZipWriter {
  readonly #zip: Zip;

  constructor(write: (chunk: Uint8Array) => void) {
    this.#zip = new Zip((error, chunk) => {
      if (error) throw error;
      write(chunk);
    });
  }

  add(path: string, content: Uint8Array): void {
    const file = new DeflatedFile(path);
    this.#zip.add(file);
    file.push(content, true);
  }

  end(): void {
    this.#zip.end();
  }
}
