// What --watch does for Pascal between one save and the next must change nothing but the time.
import { setEnvironmentData } from "node:worker_threads";
import { afterAll, afterEach, beforeAll, expect, it, vi } from "vitest";
import { Server } from "../../dist/src/languages/pascal/server.js";
import { WaitingCompiler } from "../../dist/src/languages/pascal/waiting-compiler.js";
import { Workplace } from "../../dist/src/languages/pascal/workplace.js";
import { openPascal } from "../../dist/src/languages/pascal/workspace.js";
import { REMEMBERS_RUNS } from "../../dist/src/languages/remembered-runs.js";
import { filesOf, Typist, withCompiler } from "./support.js";

const starts = vi.spyOn(WaitingCompiler, "start");
const waitingBuilds = vi.spyOn(WaitingCompiler.prototype, "run");
const liveRuns = vi.spyOn(Server.prototype, "run");
const removals = vi.spyOn(Workplace.prototype, "remove");

/** Runs main.pas once for each dialogue, and waits until the next save's compiler is started. */
async function save(sources, dialogues = [[]]) {
  for (const spy of [starts, waitingBuilds, liveRuns]) spy.mockClear();
  const workspace = openPascal(filesOf(sources), []);
  const program = await workspace.build(workspace.units.find(({ path }) => path === "main.pas"));
  const seen = [];
  for (const answers of dialogues) {
    const { host, ending } = await program.run(() => new Typist(answers), { effort: 0.1 });
    const { kind, location } = ending.fault ?? {};
    seen.push(kind ? `${kind} at ${location.file}:${location.line}` : host.printed);
  }
  await workspace.close();
  await vi.waitUntil(() => starts.mock.settledResults[0]?.type === "fulfilled", { timeout: 30_000, interval: 10 });
  return seen;
}

const unit = (name, declarations, code = "") => `Unit ${name}; Interface ${declarations} Implementation ${code} End.`;

withCompiler("from one save to the next", () => {
  beforeAll(async () => {
    setEnvironmentData(REMEMBERS_RUNS, true);
    await save({ "main.pas": "Begin End." });
  });
  afterEach(() => expect(removals.mock.results.filter(({ type }) => type === "throw")).toEqual([]));
  afterAll(() => setEnvironmentData(REMEMBERS_RUNS, false));

  const layered = (size, factor, label) => ({
    "sizes.pas": unit("Sizes", `Const Size = ${size};`),
    "areas.pas": unit(
      "Areas",
      "Uses Sizes; Function Area: Integer;",
      `Function Area: Integer; Begin Area := Size * ${factor} End;`,
    ),
    "main.pas": `Uses Areas; Begin Write('${label}', Area) End.`,
  });

  it("an edit reaches every unit that uses the edited one", async () => {
    for (const [size, factor, label] of [
      [2, 3, "a"],
      [5, 3, "a"],
      [5, 7, "a"],
      [5, 7, "b"],
      [2, 7, "b"],
    ]) {
      expect(await save(layered(size, factor, label))).toEqual([`${label}${size * factor}`]);
      expect(waitingBuilds).toHaveBeenCalledOnce();
    }
  });

  it("a save that does not compile is told where, and leaves nothing to the next", async () => {
    await save(layered(3, 3, "c"));
    expect(await save(layered(4, "\nUnknown", "c"))).toEqual(["build at areas.pas:2"]);
    expect(await save(layered(4, 3, "c"))).toEqual(["c12"]);
  });

  it("units may use each other", async () => {
    const pair = (step) => ({
      "even.pas": unit(
        "Even",
        `Const Step = ${step}; Function Down(n: Integer): Integer;`,
        "Uses Odds; Function Down(n: Integer): Integer; Begin If n <= 0 Then Down := 0 Else Down := Up(n - 1) End;",
      ),
      "odds.pas": unit(
        "Odds",
        "Function Up(n: Integer): Integer;",
        "Uses Even; Function Up(n: Integer): Integer; Begin Up := Step + Down(n - 1) End;",
      ),
      "main.pas": "Uses Even; Begin Write(Down(4)) End.",
    });
    expect([await save(pair(1)), await save(pair(5))]).toEqual([["2"], ["10"]]);
  });

  it("a program with more units than the waiting compiler has room for is built anew", async () => {
    const names = Array.from({ length: 12 }, (_, at) => `U${at}`);
    const units = names.map((name, at) => [`${name}.pas`, unit(name, `Const ${name}Size = ${at};`)]);
    const main = `Uses ${names}; Begin Write(${names.map((name) => `${name}Size`).join("+")}) End.`;
    expect(await save({ ...Object.fromEntries(units), "main.pas": main })).toEqual(["66"]);
    expect(waitingBuilds).not.toHaveBeenCalled();
  });

  const eachNumber = (statement) => ({
    "main.pas": `Var n: Integer; Begin Repeat Readln(n);\n${statement}\nUntil n = 0 End.`,
  });

  it("a run that gets the last version's replies is taken from the rehearsal", async () => {
    await save(eachNumber("Write(n * 2)"), ["120", "13"]);
    expect(await save(eachNumber("Write(n * 3)"), ["13", "120"])).toEqual(["39", "360"]);
    expect(liveRuns).not.toHaveBeenCalled();
  });

  it.each([
    ["another reply", "Write(n + 1)", "15", "26"],
    ["more replies", "Write(n + 2)", "123", "345"],
    ["a fault", "Write(6 Div (n - 2))", "12", "crash at main.pas:2"],
    ["an endless loop", "While n = 2 Do Write('')", "12", "runaway at main.pas:2"],
  ])("a run with %s is made live", async (name, statement, dialogue, expected) => {
    await save(eachNumber(`Write('${name}')`), ["12"]);
    expect(await save(eachNumber(statement), [dialogue])).toEqual([expected]);
    expect(liveRuns).toHaveBeenCalled();
  });
});
