import { readdirSync } from "node:fs";
import { join } from "node:path";
import { afterEach, expect, it, vi } from "vitest";
import { openPascal } from "../../src/languages/pascal/workspace.ts";
import { temporaryFolder } from "../support/cli.js";
import { filesOf, Typist, withCompiler } from "./support.js";

const unit = (name, start) =>
  `Unit ${name}; Interface Var n: Integer; Implementation ${start} Inc(n); Write('${name}', n) End.`;
const UNITS = {
  "cuenta.pas": unit("Cuenta", "Begin"),
  "tarde.pas": `{$mode objfpc} ${unit("Tarde", "Initialization")}`,
  "rota.pas": unit("Rota", "Begin\nn := 1"),
  "segun.pas": unit("Segun", "{$IF 1 = 2} Begin Write('no'); {$ELSE} Begin {$ENDIF}"),
};
const PLAIN = [
  "Program A; Uses Cuenta; Begin Inc(n); Write('a', n) End.",
  "Uses Crt, Cuenta; Begin Write('b', n) End.",
];
const CRASH = "Var n: Integer;\nBegin\n  n := 0;\n  Write(1 div n)\nEnd.";
const HUGE = "Var big: Array[1..600000000] of Byte; Begin big[7] := 7; Write(big[7]) End.";

/** What each program does, and how many times the compiler ran, by the folders that it leaves. */
async function outcomes(programs, { together }) {
  const files = { ...UNITS, ...Object.fromEntries(programs.map((source, at) => [`main${at}.pas`, source])) };
  const workspace = openPascal(filesOf(files), []);
  const mains = programs.map((_, at) => workspace.units.find(({ path }) => path === `main${at}.pas`));
  vi.unstubAllEnvs();
  const temporary = temporaryFolder();
  vi.stubEnv("TMPDIR", temporary);
  try {
    const builds = mains.map((main) => together && workspace.build(main));
    const runs = [];
    for (const [at, main] of mains.entries()) {
      const { host, ...run } = await (await (builds[at] || workspace.build(main))).run(() => new Typist([]));
      // An uncaught exception prints addresses.
      runs.push({ printed: host.printed.replace(/\s*\$[\dA-F]{8,}/g, ""), ...run });
    }
    const [scratch] = readdirSync(temporary);
    const builtIn = readdirSync(join(temporary, scratch)).filter((name) => name.startsWith("build-"));
    return { runs, notices: workspace.notices(), compilations: builtIn.length };
  } finally {
    await workspace.close();
  }
}

withCompiler("programs that are asked for together", () => {
  afterEach(() => vi.unstubAllEnvs());

  it("are compiled once, and each runs only its own copy of the code", async () => {
    const { runs, compilations } = await outcomes([...PLAIN, CRASH], { together: true });
    expect(runs.map(({ printed }) => printed)).toEqual(["Cuenta1a2", "Cuenta1b1", ""]);
    expect(runs[2].ending.fault.location).toEqual({ file: "main2.pas", line: 4 });
    expect(compilations).toBe(1);
  });

  it("are still joined when one needs another dialect", async () => {
    const objectPascal = "Function F: Integer; Begin Result := 3 End; Begin Write(F) End.";
    const { runs, compilations } = await outcomes([objectPascal, ...PLAIN], { together: true });
    expect(runs.map(({ printed }) => printed)).toEqual(["3", "Cuenta1a2", "Cuenta1b1"]);
    // A joint try, three dialects for the odd one, and the other two together.
    expect(compilations).toBe(5);
  });

  it("search the dialects once for a file that has the same error in all", async () => {
    const programs = [1, 2, 3].map((number) => `Uses Rota; Begin Write(${number}) End.`);
    const { runs, compilations } = await outcomes(programs, { together: true });
    expect(runs[0].ending.fault.location).toEqual({ file: "rota.pas", line: 2 });
    expect(runs).toEqual([runs[0], runs[0], runs[0]]);
    // A joint try, four dialects and the student's own words for the first, and one try for each of the others.
    expect(compilations).toBe(8);
  });

  it.each([
    ["leave early", "Begin Write(1); Exit; Write(2) End.", "Label 9; Begin Goto 9; Write(1); 9: Halt(3) End."],
    ["do not compile", "Begin\n  x := 1\nEnd.", "Program Mi Juego; Begin End.", "Program P; Var n: Integer; End."],
    [
      "have an old header or a mode",
      "Program P(Input, Output); Begin Write(1) End.",
      "Program P; {$mode objfpc} Begin End.",
    ],
    ["leave a range", "Var a: Array[1..2] of Byte; i: Integer;\nBegin i := 3; a[i] := 1; Write(i > 0) End."],
    ["turn errors into exceptions", "Uses SysUtils; Begin Write(IntToStr(1)) End.", CRASH, `Uses SysUtils; ${CRASH}`],
    ["start in another way", "Uses Tarde; Begin Write(n) End.", "Uses Segun; Begin Write(n) End."],
    ["fit in the memory only one at a time", HUGE, HUGE],
  ])("do as they would alone when some %s", async (_, ...odd) => {
    const programs = [PLAIN[0], ...odd, PLAIN[1]];
    const { runs, notices } = await outcomes(programs, { together: false });
    expect(runs.at(-1).printed).toBe("Cuenta1b1");
    expect(await outcomes(programs, { together: true })).toMatchObject({ runs, notices });
  });
});
