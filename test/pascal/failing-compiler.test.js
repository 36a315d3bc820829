// A compiler that fails for no reason in the source, as on a full disk or under an antivirus, must not change a grade.
import childProcess from "node:child_process";
import { syncBuiltinESMExports } from "node:module";
import { afterAll, beforeAll, describe, expect, it, vi } from "vitest";
import { openPascal } from "../../src/languages/pascal/workspace.ts";
import { filesOf, Typist, withCompiler } from "./support.js";

const { spawn } = childProcess;
const FAILURES = {
  "ends with no word": "exit 1",
  "cannot write": `echo "pgunit0.pas(1,1) Fatal: (9003) Can't create object file: pgunit0.o"; exit 1`,
};
let failures = [];

async function printedAfter(scripts, build) {
  const workspace = openPascal(filesOf({ "main.pas": "Begin Write(7) End." }), []);
  try {
    await workspace.build(workspace.units[0]);
    failures = [...scripts];
    const program = await build(workspace, workspace.units[0]);
    const { host } = await program.run(() => new Typist([]), { interactive: true });
    expect(failures).toEqual([]);
    return host.printed;
  } finally {
    await workspace.close();
  }
}

withCompiler("a compiler that fails by itself", () => {
  beforeAll(() => {
    vi.spyOn(childProcess, "spawn").mockImplementation((program, args, options) => {
      const script = args.includes("-FaPgStart") && failures.shift();
      return script ? spawn("/bin/sh", ["-c", script], options) : spawn(program, args, options);
    });
    syncBuiltinESMExports();
  });
  afterAll(() => {
    vi.restoreAllMocks();
    syncBuiltinESMExports();
  });

  describe.each([
    ["the student's program", (workspace, main) => workspace.build(main)],
    ["a program edited by the search for a bug", (workspace, main) => workspace.buildEdited(main)],
  ])("on %s", (_, build) => {
    it.each(Object.entries(FAILURES))("is tried again when it %s", async (_, script) => {
      expect(await printedAfter([script], build)).toBe("7");
    });

    it.each(Object.entries(FAILURES))("is our fault when it %s twice", async (_, script) => {
      await expect(printedAfter([script, script], build)).rejects.toThrow("Free Pascal failed (1)");
    });
  });
});
