import type { Location } from "../runtime.ts";
import type { LinkedModule } from "./link.ts";

const FRAME = /module-(\d+):(\d+):(\d+)/g;

/** The student's line that a QuickJS stack trace was at. */
export function locate(modules: readonly LinkedModule[], stack: string): Location | undefined {
  for (const [, index, row, column] of stack.matchAll(FRAME)) {
    const linked = modules[Number(index)];
    const line = linked?.module.isStudents && linked.script.sourceLine(Number(row), Math.max(0, Number(column) - 1));
    if (line) return { file: linked.module.path, line };
  }
  return undefined;
}
