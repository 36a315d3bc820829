import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import { pilasGrade, temporaryFolder } from "../support/cli.js";
import { kitLab } from "./support.js";

const DOUBLE = "export function doble(n: number): number { return n + n; }";
const functions = (spec) => `f:\n  kind: functions\n  functions:\n    ${spec}`;

describe("a bad lab file", () => {
  it.each([
    ["f:\n  kind: functions\n  pionts: 3", DOUBLE, /lab.yaml:6: .*"pionts". Did you mean "points"\?$/],
    ["f:\n  kind: function", DOUBLE, /lab.yaml:5: .*Did you mean "functions"\?$/],
    ["f: { kind: functions, file: g }", DOUBLE, /lab.yaml:4: reference\/typescript has no g.ts/],
    ["f: { kind: program, inputs: ['1\\n2'] }", DOUBLE, /lab.yaml:4: .* only within double quotes/],
    ["f: { kind: type }", DOUBLE, /lab.yaml:4: .*name it in "create"/],
    [functions('doble: { forbid: "*" }'), DOUBLE, /lab.yaml:7: "forbid" takes names or "loops"/],
    [functions("doble: { arguments: { n: 1-9 } }"), DOUBLE, /lab.yaml:7: .*a range is written 1..9/],
    [
      functions("doble: { answers: { negatve: yes } }"),
      DOUBLE,
      /lab.yaml:7: .*no question "negatve". Did you mean "negative"/,
    ],
    [functions("doble: { answers: { negative: maybe } }"), DOUBLE, /lab.yaml:7: the answer is "yes" or "no"/],
    ["f: [", DOUBLE, /lab.yaml:\d: not valid YAML/],
    [functions("dobel:"), DOUBLE, /lab.yaml:7: .*no routine "dobel". Did you mean "doble"\?$/],
    [functions("doble: { arguments: { m: 1..3 } }"), DOUBLE, /lab.yaml:7: .*no parameter "m"; its parameters are: n/],
    [functions("doble: { arguments: { n: [a] } }"), DOUBLE, /lab.yaml:7: "a" is not a value of the type number/],
    [functions("doble: { examples: [[1, 2]] }"), DOUBLE, /lab.yaml:7: an example of doble must give its arguments: n/],
    [functions("doble: { recursive: true }"), DOUBLE, /lab.yaml:7: the reference itself breaks this/],
    [
      functions("doble:"),
      DOUBLE.replace("n: number", "n: () => number"),
      /lab.yaml:7: the parameter "n" of doble \(f.ts:1\) has the type \(\) => number: its values cannot be generated/,
    ],
    [functions("doble:"), DOUBLE.replace("}", ""), /lab.yaml:4: the reference does not build or start. f.ts:1/],
    [
      functions("doble: { arguments: { n: 1..4 } }"),
      DOUBLE.replace("return", "while (n === 3); return"),
      /does not finish.*doble\(3\)/,
    ],
    [functions("doble:"), `let calls = 0;\n${DOUBLE.replace("+ n", "+ calls++")}`, /different answers on two runs/],
    [functions("doble:"), DOUBLE.replace("return", "throw"), /lab.yaml:7: the reference refuses nearly every case/],
    ["f: { kind: program, inputs: [{ file: nada.txt }] }", "console.log(1)", /lab.yaml:4: there is no file nada.txt/],
    [
      "f: { kind: program, compare: numbers }",
      'console.log("hola")',
      /prints nothing that "compare: numbers" would compare/,
    ],
  ])("%j is refused with its line and cause", async (parts, code, message) => {
    await expect(kitLab(parts, { "f.ts": code }).grade()).rejects.toThrow(message);
  });
});

describe("a student's copy", () => {
  const reference = { "f.ts": `${DOUBLE}\nexport const secreta = (n: number): number => n * 7919;` };
  const { folder } = kitLab(functions("doble:\n    secreta: { hidden: true, examples: [4242] }"), reference);
  const copy = temporaryFolder();
  const recorded = join(copy, ".pilas-grade/lab");

  it("holds no solution and no hidden case, and grades by itself", async () => {
    expect((await pilasGrade(["init", copy, "--lab", folder])).status).toBe(0);
    const read = (path) => (path.endsWith(".gz") ? gunzipSync(readFileSync(path)) : readFileSync(path)).toString();
    const all = [join(copy, "f.ts"), ...readdirSync(recorded).map((name) => join(recorded, name))].map(read).join();
    expect(all).toContain("secreta(n: number)");
    expect(all).not.toMatch(/n \+ n|7919|4242/);

    writeFileSync(join(copy, "f.ts"), DOUBLE);
    const { status, stdout, stderr } = await pilasGrade(["check", copy, "--format", "json"]);
    expect({ status, stderr }).toEqual({ status: 0, stderr: expect.stringContaining("Using the lab") });
    expect(JSON.parse(stdout)).toMatchObject({ score: 10, notices: [expect.stringContaining("hidden checks (1)")] });
  });

  it("is refused once its cases are changed", async () => {
    writeFileSync(join(recorded, "cases-typescript.json.gz"), "{}");
    expect(await pilasGrade(["check", copy])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("has changed"),
    });
  });
});

it("never runs a lab that lies in a submission as code", async () => {
  const work = temporaryFolder({ "f.ts": DOUBLE, ".pilas-grade/lab/lab.js": 'console.log("ran")' });
  const { status, stdout } = await pilasGrade(["check", work]);
  expect({ status, stdout }).toEqual({ status: 2, stdout: "" });
});

it("reads a lab file saved with a byte order mark, Windows line ends, tabs and no-break spaces", async () => {
  const yaml = "\ufeffschemaVersion:\u00a01\r\nname: prueba\r\nparts:\r\n\tf:\r\n\t\tkind: functions\r\n";
  expect((await kitLab("", { "f.ts": DOUBLE }, { "lab.yaml": yaml }).grade()).score).toBe(10);
});

it("takes functions as a list of names, and an input as a list of lines", async () => {
  const { grade } = kitLab(
    "f: { kind: functions, functions: [doble] }\np: { kind: program, inputs: [[1, 2], [3, 4]] }",
    {
      "f.ts": DOUBLE,
      "p.ts": 'import { Leer } from "./uni-consola";\nconsole.log(Number(Leer()) - Number(Leer()) * 2);',
    },
  );
  expect(
    (
      await grade([
        ["n + n", "n"],
        [" * 2", ""],
      ])
    ).failed,
  ).toEqual(["f.doble", "p.caso-1", "p.caso-2", "p.generados"]);
});
