import { chmodSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { BUILT_IN_LABS } from "../../src/cli/built-in-labs.ts";
import { checkOf, grade, submissionOf } from "../pilas/grading.js";
import { pilasGrade, temporaryFolder } from "../support/cli.js";
import { REFERENCE, referenceFiles, runPascal, withCompiler } from "./support.js";

withCompiler("a Pascal program", () => {
  it("runs with the units that Lazarus names, and the types of Free Pascal's Crt", async () => {
    const source = `{$mode objfpc} Uses {$IFDEF UNIX} cthreads, cwstring, {$ENDIF} Classes, Crt;
      Var x: TCrtCoord; Begin x := WhereX32; Write(x) End.`;
    expect((await runPascal(source)).printed).toBe("1");
  });

  it.each([
    ["Uses Keyboard; Begin End.", "Keyboard"],
    ["Var v: Byte Absolute $B800:0; Begin End.", "Absolute"],
    ["{$mode objfpc} Function Pid: LongInt; cdecl; external 'c' name 'getpid'; Begin Write(Pid) End.", "by hand"],
  ])("is left to a person if it needs what the grader lacks: %s", async (source, words) => {
    expect((await runPascal(source)).fault.review.en).toContain(words);
  });

  it.each([
    ["\u00a0Write(1)", "utf8", "a no-break space"],
    ["Write(‘a’)", "utf8", "a curly quote (‘)"],
    ["Write('ñ', 2 – 1)", "utf8", "a dash (–)"],
    ["año := 1", "latin1", 'the character "ñ"'],
  ])("has the stray character of %s named", async (code, encoding, words) => {
    const { fault } = await runPascal({
      "main.pas": Buffer.from(`{ más } Var a: Byte; Begin\n${code}\nEnd.`, encoding),
    });
    expect(fault).toMatchObject({ message: { en: expect.stringContaining(words) }, location: { line: 2 } });
    expect(fault.review).toBeUndefined();
  });
});

withCompiler("a Pascal stack unit", () => {
  async function checkWith(pattern, replacement, only) {
    const files = await referenceFiles();
    files["vector/uni_pila.pas"] = files["vector/uni_pila.pas"].replace(pattern, replacement);
    const check = checkOf(await grade(submissionOf(files), { only }), only);
    return { ...check, source: files[check.location.file].split("\n")[check.location.line - 1] };
  }

  it("is shown the handout's header, at its own wrong one", async () => {
    const { message, hint, source } = await checkWith(
      /\(Var P: Pila; x: Valor\)/g,
      "(x: Valor; Var P: Pila)",
      "vector.vacia",
    );
    expect(message).toContain("INSERTAR_PILA does not have the parameters");
    expect(hint).toContain("INSERTAR_PILA (Var P: Pila; x: Valor)");
    expect(source).toContain("INSERTAR_PILA (x: Valor");
  });

  it("is told that its values are not of the game's type", async () => {
    const { message, hint } = await checkWith("Valor = Char", "Valor = Integer", "vector.juego");
    expect(message).toMatch(/Char.* Integer|Integer.* Char/);
    expect(hint).toContain("vector/uni_pila.pas, where Valor is Integer");
  });

  it.runIf(process.platform === "linux").each([
    ["bwrap: setting up uid map: Permission denied", "does not let it start (bwrap: setting up uid map"],
    [undefined, "bubblewrap is missing"],
  ])("is told why there is no sandbox: %s", async (complaint, words) => {
    const bwrap = join(
      temporaryFolder(complaint ? { bwrap: `#!/bin/sh\necho '${complaint}' >&2; exit 1` } : {}),
      "bwrap",
    );
    if (complaint) chmodSync(bwrap, 0o755);
    const args = ["check", REFERENCE, "--only", "vector.vacia", "--format", "json", "--allow-unsandboxed"];
    const { stdout } = await pilasGrade(args, { env: { PILAS_GRADE_BWRAP: bwrap } });
    expect(JSON.parse(stdout).notices.join()).toContain(words);
  });
});

withCompiler("a Game of Life that loops before it asks anything", () => {
  it("fails at the loop that never ends, and is not taken for one with unknown keys", async () => {
    const source = `Program Vida; Var v: Array[1..300] Of Integer; f, c: Integer;
      Procedure Pinta; Begin For f := 1 To 300 Do For c := 1 To 300 Do v[f] := c End;
      Begin
        While True Do Pinta
      End.`;
    const report = await grade(submissionOf({ "vida.pas": source }), {
      labs: [BUILT_IN_LABS.vida],
      only: "mundo.menu",
    });
    expect(report).toMatchObject({ review: [], checks: [{ status: "fail", location: { line: 4 } }] });
  });
});
