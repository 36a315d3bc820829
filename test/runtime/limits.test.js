import { describe, expect, test } from "vitest";
import { openTypeScript } from "../../src/languages/typescript/workspace.ts";
import { runPascal, Typist, withCompiler } from "../pascal/support.js";

async function faultOfScript(source) {
  const workspace = openTypeScript([{ path: "main.ts", bytes: Buffer.from(source) }], []);
  const program = await workspace.build(workspace.units[0]);
  return (await program.run(() => new Typist([]), { effort: 0.05 })).ending.fault;
}

const FINAL = { review: undefined, message: { en: expect.stringContaining("does not finish") } };
const OPEN = {
  review: { en: expect.stringContaining("may be right") },
  message: { en: expect.not.stringMatching(/not (finish|end)/) },
};

describe("a limit in TypeScript", () => {
  test.each([
    "let i = 0, s = 0; while (i < 9) s += i;",
    "const v = [1]; let i = 0; while (i < v.length) console.log(v[i]);",
    "const lleno = (p) => p.n > 0, p = { n: 1, k: 0 }; while (lleno(p)) p.k++;",
    "let p = { sig: null }, q; while (p !== null) q = p.sig;",
  ])("is final where nothing can end the loop: %s", async (source) => {
    expect(await faultOfScript(source)).toMatchObject(FINAL);
  });

  test.each([
    "let i = 0, s = 0; while (i < 1e9) s ^= i++; console.log(s);",
    "let n = 0, ya = false; function paso() { if (++n < 1e9) return; ya = true; } while (!ya) paso();",
    "const v = [0]; const sube = (w) => { w[0] = w[0] + 1; }; while (v[0] < 1e9) sube(v);",
    "let a = 0, b = 0; for (;;) { a = b + 1; b = a; if (b > 1e9) break; } console.log(a);",
    "class C { #n = 0; mas() { this.#n++; } get fin() { return this.#n > 1e9; } } const c = new C(); while (!c.fin) c.mas();",
    "let n = 0; const repite = (paso) => { while (n < 1e9) paso(); }; repite(() => n++);",
    "const v = []; while (v.length < 1e7) v.push(0);",
    "const f = (n) => (n < 2 ? 1 : f(n - 1) + f(n - 2)); f(40);",
    "console.log(new Float64Array(2e7).length);",
  ])("is left to a person where the program may end: %s", async (source) => {
    expect(await faultOfScript(source)).toMatchObject(OPEN);
  });
});

withCompiler("a limit in Pascal", () => {
  const HEAD = `Label 1, 2; Var i, s: LongInt; ya: Boolean;
    Procedure Sube(Var n: LongInt); Begin n := n + 1 End;
    Procedure Paso; Begin Inc(s); If s < 900000000 Then Exit; ya := True End;
    Function Hondo(n: LongInt): LongInt; Begin If n = 0 Then Hondo := 0 Else Hondo := 1 + Hondo(n - 1) End;
    Function Falta: Boolean; Begin Randomize; Falta := Not ya End;
    Procedure Grande; Var v: Array[1..2000000] Of LongInt; Begin v[9] := 7; Write(v[9]) End;
    Procedure Enorme; Var v: Array[1..40000000] Of LongInt; Begin v[9] := 7 End;`;
  const run = (code) => runPascal(`${HEAD} Begin ${code} End.`, { effort: 0.2 });

  test.each([
    ["Write(Hondo(500000))", "500000"],
    ["Grande", "7"],
    ["1: Inc(i); If i < 900000000 Then Goto 1; Write(i)", "900000000"],
    ["i := 900000000; 1: If i > 4 Then Begin i := i - 2; Goto 1 End; Write(i)", "4"],
    ["1: Inc(i); s := s + i; If i < 100 Then Goto 1; Write(s)", "5050"],
  ])("is not met by %s", async (code, printed) => {
    expect(await run(code)).toMatchObject({ printed, fault: undefined });
  });

  test.each(["While i < 9 Do s := s Xor 1", "Repeat Sube(s) Until (i > 0) Or ya", "While Falta Do"])(
    "is final where nothing can end the loop: %s",
    async (code) => expect((await run(code)).fault).toMatchObject(FINAL),
  );

  test.each([
    "While i < 900000000 Do Sube(i)",
    "Repeat Paso Until ya",
    "Repeat LongInt(i) := i + 1 Until i > 900000000",
    "While True Do Begin Sube(i); If i > 900000000 Then Halt End",
    "1: Sube(i); If i > 900000000 Then Goto 2; Goto 1; 2:",
    "Enorme",
  ])("is left to a person where the program may end: %s", async (code) => {
    expect((await run(code)).fault).toMatchObject(OPEN);
  });

  test("is final for more nested calls than any stack holds", async () => {
    const { fault } = await runPascal(`${HEAD} Begin Hondo(-1) End.`, { effort: 0.02 });
    expect([fault.kind, fault.location.line, fault.review]).toEqual(["recursion", 4, undefined]);
  });
});
