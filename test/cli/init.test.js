import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { pilasGrade, temporaryFolder } from "../support/cli.js";
import { tinyLab } from "./tiny-lab.js";

const lab = tinyLab();
const listing = (folder) => readdirSync(folder, { recursive: true }).sort();

describe("init", () => {
  it("writes the handout and one language's files, and says what to do next", async () => {
    const cwd = temporaryFolder();
    const { status, stdout } = await pilasGrade(["init", "mi práctica", "--lab", lab], { cwd });
    expect(status).toBe(0);
    expect(listing(join(cwd, "mi práctica"))).toEqual(["greeting.ts", "handout.md", "units", "units/supplied.txt"]);
    expect(stdout).toMatch(
      /Read the handout:\n {2}mi práctica\/handout\.md\n.*cd "mi práctica"\n {2}pilas-grade --lab /s,
    );
  });

  it.each(["greeting.ts", "GREETING.TS"])("leaves a student's %s alone, and adds what is missing", async (name) => {
    const cwd = temporaryFolder({ [name]: "mine" });
    const { stdout } = await pilasGrade(["init", ".", "--lab", lab], { cwd });
    expect(listing(cwd)).toEqual([name, "handout.md", "units", "units/supplied.txt"]);
    expect(readFileSync(join(cwd, name), "utf8")).toBe("mine");
    expect(stdout).toContain("Already there, and left untouched:\n  greeting.ts\n");
  });

  it("writes nothing for a language that the lab has no files for", async () => {
    const folder = join(temporaryFolder(), "new");
    const result = await pilasGrade(["init", folder, "--lab", lab, "--language", "pascal"]);
    expect(result).toMatchObject({ status: 2, stderr: 'The lab "tiny" has no starter files in pascal.\n' });
    expect(existsSync(folder)).toBe(false);
  });
});
