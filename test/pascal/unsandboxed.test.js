import { expect, it, vi } from "vitest";
import { openPascal } from "../../src/languages/pascal/workspace.ts";

vi.stubEnv("PILAS_GRADE_BWRAP", "/no/such/program");
// It looks for the sandbox as it loads.
const { filesOf, Typist, withCompiler } = await import("./support.js");

withCompiler("without the sandbox", () => {
  // On Windows, every run has a process of its own.
  it("a run never sees the files of an earlier one, though its process is started anew", async () => {
    const source =
      "Var f: Text; n: Integer; Begin Assign(f, 'a.txt'); {$I-} Reset(f); Write(IOResult = 0); Readln(n) End.";
    const workspace = openPascal(filesOf({ "main.pas": source }), []);
    try {
      const program = await workspace.build(workspace.units[0]);
      const finds = async (files) => (await program.run(() => new Typist(["1"]), { files })).host.printed;
      // An error of the host's ends the process.
      const breakDown = () => program.run(() => ({ read: () => expect.unreachable() }));
      const seen = [];
      for (const files of [{ "a.txt": "1" }, { "a.txt": "1" }, {}]) {
        seen.push(await finds(files));
        await expect(breakDown()).rejects.toThrow();
      }
      expect(seen).toEqual(["TRUE", "TRUE", "FALSE"]);
      expect(workspace.notices()[0].en).toContain("no sandbox");
    } finally {
      await workspace.close();
    }
  });
});
