import { posix } from "node:path";

export { isSource } from "../languages/list.ts";

/** A regular file in a folder or zip, not yet read. */
export interface Entry {
  /** Relative, with forward slashes, in NFC. */
  readonly path: string;
  readonly size: number;
  read(): Promise<Buffer>;
}

const TOOL_NAMES = /^(\.|~\$)|^(node_modules|__macosx|__history|__recovery|\$recycle\.bin|thumbs\.db|desktop\.ini)$/i;

/** Whether a file or folder of this name was left by a tool or the system rather than written by the student. */
export function isToolName(name: string): boolean {
  return TOOL_NAMES.test(name);
}

export function isArchive(path: string): boolean {
  return /\.(zipx?|rar|7z|tar|tgz|gz|bz2|xz|arj)$/i.test(path);
}

export function baseName(path: string): string {
  return posix.basename(path);
}

/** Orders by code unit, which is the same on every machine. */
export function byPath(first: { readonly path: string }, second: { readonly path: string }): number {
  return first.path < second.path ? -1 : Number(first.path > second.path);
}

/** Removes the leading folders that all the items share. */
export function withoutWrapper<Item extends { readonly path: string }>(items: readonly Item[]): Item[] {
  let wrapper = items[0]?.path.replace(/[^/]*$/, "") ?? "";
  for (const { path } of items) {
    while (!path.startsWith(wrapper)) wrapper = wrapper.replace(/[^/]*\/$/, "");
  }
  return items.map((item) => ({ ...item, path: item.path.slice(wrapper.length) }));
}
