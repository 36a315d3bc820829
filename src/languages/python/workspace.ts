import { LRUCache } from "lru-cache";
import { UserError } from "../../common/errors.ts";
import { type Text, text } from "../../common/text.ts";
import { unbuilt } from "../../runtime/faults.ts";
import type { WorkspaceOptions } from "../../runtime/language.ts";
import { sandboxNotices } from "../../runtime/native/sandbox.ts";
import { remembered } from "../../runtime/remembered-runs.ts";
import type { Fault, Linker, OpenWorkspace, Program, Unit } from "../../runtime/runtime.ts";
import { selectSources } from "../../runtime/sources.ts";
import { decodeText } from "../../submission/decode-text.ts";
import type { SubmittedFile } from "../../submission/submission.ts";
import { PythonBuilder } from "./builder.ts";
import { link } from "./link.ts";
import { findServer } from "./support.ts";
import { findPython, noPython } from "./toolchain.ts";
import { PythonUnit } from "./unit.ts";

// A lab's units are the same for every submission, so each is parsed once.
const labUnits = new LRUCache<string, PythonUnit>({ max: 200 });

/** Reads the sources. Python is missed only when something is built, so a stray `.py` file needs none. */
export function openPython(
  files: readonly SubmittedFile[],
  { supplied, requireSandbox = false }: WorkspaceOptions,
): OpenWorkspace {
  const units: PythonUnit[] = [];
  for (const { path, bytes } of selectSources(files, "python", supplied))
    units.push(new PythonUnit(path, decodeText(bytes), units));
  const notices: Text[] = [];
  let builder: Promise<PythonBuilder> | undefined;

  async function startBuilder(): Promise<PythonBuilder> {
    const python = await findPython();
    if (!python) throw new UserError(noPython());
    notices.push(...(await sandboxNotices("Python", requireSandbox)));
    notices.push(text(`Se ha ejecutado con Python ${python.version}.`, `It was run with Python ${python.version}.`));
    return new PythonBuilder(python, await findServer(python));
  }

  async function build(main: Unit, linker: Linker | undefined, isEdited: boolean): Promise<Program | Fault> {
    builder ??= startBuilder();
    const started = await builder;
    const linked = link(main as PythonUnit, linker);
    if (!Array.isArray(linked)) return linked;
    const built = await started.build(linked, isEdited);
    const parts = () => linked.map(({ unit, links }) => [unit.path, unit.text, unit.isStudents, links]);
    return "kind" in built ? built : remembered(built, { parts });
  }

  return {
    language: "python",
    units,
    define(path, source) {
      const unit = labUnits.get(`${path}\n${source}`) ?? new PythonUnit(path, source);
      labUnits.set(`${path}\n${source}`, unit);
      return unit;
    },
    async build(main, linker) {
      const built = await build(main, linker, false);
      return "kind" in built ? unbuilt(built) : built;
    },
    async buildEdited(main, linker) {
      const built = await build(main, linker, true);
      return "kind" in built ? [built.location ?? []].flat() : built;
    },
    notices: () => notices,
    rangeErrors: () => [],
    close: async () => (await builder?.catch(() => undefined))?.close(),
  };
}
