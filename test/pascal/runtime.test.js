import { expect, it } from "vitest";
import { runEach, runPascal, withCompiler } from "./support.js";

withCompiler("a Pascal run", () => {
  it("seeds Random in units too, whatever Randomize and RandSeed do", async () => {
    const sources = {
      "dado.pas": `Unit Dado; Interface Var primero: Integer; Function Tirar: Integer; Implementation
        Function Tirar: Integer; Begin System.Randomize; Tirar := Random(30000) End;
        Begin Randomize; primero := Random(30000) End.`,
      "main.pas": `Uses Dos, Dado; Var h, m, s, c: Word;
        Begin GetTime(h, m, s, c); RandSeed := c; Randomize; Write(primero, ' ', Tirar, ' ', Tirar) End.`,
    };
    const [first, again, other] = await runEach(sources, [{ seed: 1 }, { seed: 1 }, { seed: 2 }]);
    expect(again.printed).toBe(first.printed);
    expect(new Set(`${first.printed} ${other.printed}`.split(" ")).size).toBe(6);
  });

  it.each([
    ["Readln", 1],
    ["ReadKey", 1],
    ["Repeat Until KeyPressed; ReadKey", 1],
    ["Repeat Until KeyPressed", 0],
    ["While Not KeyPressed Do Delay(100); ReadKey", 1],
    ["Repeat Until ReadKey = #27", 1],
    ["Repeat c := UpCase(ReadKey); Until (c = ' ')", 1],
    ["For n := 1 To 30000 Do For h := 1 To 30000 Do s := h", 0],
    ["Repeat GetTime(h, m, s, t) Until m = 59; Intr($10, r); Write(Lst, ''); Asm int 10h End", 0],
    ["While KeyPressed Do c := ReadKey", 0],
    ["If KeyPressed Then c := ReadKey; Delay(60000)", 0],
  ])("takes no answer for %s", async (wait, pauses) => {
    const source = `Uses Crt, Dos, Printer; Var c: Char; n: Integer; h, m, s, t: Word; r: Registers;
      Begin ${wait}; Read(c); Readln; Readln(n); Write(c, n, ReadKey) End.`;
    expect(await runPascal(source, { answers: ["S", "4", "N"] })).toMatchObject({ printed: "S4N", pauses });
  });

  it("compiles each file in the first dialect that takes it, and says which were not Turbo Pascal", async () => {
    const { printed, notices } = await runPascal({
      "uno.pas": "Unit Uno; Interface Function F: Char; Implementation Function F: Char; Begin Result := 'a' End; End.",
      "main.pas": "Uses Uno; Var result: Char; Begin result := F; Write(result) End.",
    });
    expect(printed).toBe("a");
    expect(notices.filter((notice) => notice.includes("mode"))).toEqual([
      expect.stringMatching(/^uno.pas .* objfpc mode/),
    ]);
  });

  it("stops a program that wants more input than there is", async () => {
    const run = await runPascal("Var n: Integer; Begin Repeat Readln(n) Until n = 9 End.", { answers: ["1"] });
    expect(run.ending).toBe("stopped");
  });

  it("lets an index leave its range, and tells where it did", async () => {
    const source = "Var v: Array[1..3] Of Char; c: Char; i: Integer;\nBegin i := 0;\nc := v[i];\nWrite('fin') End.";
    expect(await runPascal(source)).toMatchObject({ printed: "fin", rangeError: { file: "main.pas", line: 3 } });
  });

  it.each([
    ["", "Readln(n)", /error 106: it reads a number/, /error 106: lee un número/],
    ["", "p := Nil; p^ := 1", /error 216: it touches memory/, /error 216: accede a memoria/],
    ["Uses SysUtils;", "p := Nil; p^ := 1", /it touches memory/, /accede a memoria/],
    ["", "n := 0; n := 1 Div n", /divides by zero/, /divide entre cero/],
    ["", "New(p); Dispose(p); Dispose(p)", /error 204/, /libera un puntero/],
    ["", "While True Do GetMem(p, 60000)", /out of memory/, /sin memoria/],
    ["", "While True Do n := 1", /does not finish/, /no termina/],
    ["", "n := 'a'", /type Char is given where Integer/, /un valor de tipo Char/],
    ["", "Case n Of 1: ; 1: End", /duplicate case label/i, /duplicad/i],
  ])("names the line and words the error of %s %s", async (uses, statement, en, es) => {
    const source = `${uses} Var n: Integer; p: ^Integer;\nBegin\n${statement}\nEnd.`;
    const { fault } = await runPascal(source, { answers: ["abc"] });
    expect(fault).toMatchObject({
      message: { en: expect.stringMatching(en), es: expect.stringMatching(es) },
      location: { file: "main.pas", line: 3 },
    });
  });

  it.each([
    ["few but heavy steps", "Var a, b: Array[1..5000000] Of Char; Begin While True Do a := b End."],
    ["a source that cannot be made to count steps", "Begin {$if false} Begin {$endif} While True Do End."],
  ])("stops an endless loop with %s, each time", async (_, source) => {
    expect((await runEach(source, [{}, {}])).map(({ fault }) => fault.kind)).toEqual(["runaway", "runaway"]);
  });

  it("blames the program for global variables that do not fit in memory", async () => {
    const { fault } = await runPascal("Var v: Array[1..1500000000] Of Char; Begin v[1] := 'a' End.");
    expect(fault.kind).toBe("memory");
  });

  it("gives each run its declared files, and none from an earlier run", async () => {
    const source = `Var f: Text; s: String; Begin
      Assign(f, 'dato.txt'); {$I-} Reset(f); {$I+}
      If IOResult = 0 Then Begin Readln(f, s); Write(s) End Else Write('nada');
      Rewrite(f); Writeln(f, 'resto'); Close(f) End.`;
    const runs = await runEach(source, [{ files: { "dato.txt": "50%\tsí\n" } }, {}]);
    expect(runs.map(({ printed }) => printed)).toEqual(["50%\tsí", "nada"]);
  });

  it("has room for a run's files however much the earlier runs were given", async () => {
    const source = "Var f: Text; c: Char; Begin Assign(f, 'dato.txt'); Reset(f); Read(f, c); Write(c) End.";
    const files = { "relleno.txt": "x".repeat(1024 * 1024), "dato.txt": "d" };
    const runs = await runEach(source, Array(20).fill({ files }));
    expect(runs.map(({ printed }) => printed).join("")).toBe("d".repeat(20));
  });
});
