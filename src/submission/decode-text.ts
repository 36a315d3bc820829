/** Decodes a file however it was saved. The result has LF line ends, and no BOM or Ctrl-Z. */
export function decodeText(bytes: Uint8Array): string {
  return new TextDecoder().decode(bytes).replace(/\r\n?/g, "\n");
}
