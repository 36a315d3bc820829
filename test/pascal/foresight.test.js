import { expect, it } from "vitest";
import { openPascal } from "../../dist/src/languages/pascal/workspace.js";
import { filesOf, Typist, withCompiler } from "./support.js";

const SUMS = "Var a, b: Integer; Begin Repeat Readln(a); Readln(b); Write(a + b, ' ') Until False End.";
const remaining = (answers) => answers.map((reply) => ({ reply }));

/** What two runs in a row print, and how often each had to wait. */
async function sums(foresee, answers = ["1", "2", "30", "40"]) {
  const workspace = openPascal(filesOf({ "main.pas": SUMS }), []);
  try {
    const program = await workspace.build(workspace.units[0]);
    const makeHost = () => {
      const host = Object.assign(new Typist(answers), { waits: 0 });
      return Object.assign(host, { foresee: () => ++host.waits && foresee(host.answers) });
    };
    const run = async () => {
      const { host, ending } = await program.run(makeHost);
      return [host.printed, host.waits, ending.kind];
    };
    const first = await run();
    expect(await run()).toEqual(first);
    return first;
  } finally {
    await workspace.close();
  }
}

withCompiler("replies that a host foresees", () => {
  it("spare the program its waits, and change nothing else", async () => {
    expect(await sums(() => [])).toEqual(["3 70 ", 4, "stopped"]);
    expect(await sums(remaining)).toEqual(["3 70 ", 1, "stopped"]);
  });

  it("are dropped when the program asks for something else, or when they are too long", async () => {
    expect(await sums(() => [{ call: "Turno", reply: "9" }, { reply: "9" }])).toEqual(["3 70 ", 4, "stopped"]);
    expect(await sums(() => [{ reply: "9".repeat(300) }])).toEqual(["3 70 ", 4, "stopped"]);
  });

  it("show nothing of what the program did after the host stopped it", async () => {
    expect(await sums(() => remaining(["2", "5", "5"]), ["1", "2"])).toEqual(["3 ", 1, "stopped"]);
  });

  it("cost only another try when they turn out wrong", async () => {
    expect((await sums(() => remaining(["9"])))[0]).toBe("3 70 ");
  });
});
