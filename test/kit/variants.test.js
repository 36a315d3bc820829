import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { pilasGrade, ROOT, run, temporaryFolder } from "../support/cli.js";

const variant = (base, settings) =>
  temporaryFolder({ "lab.yaml": `schemaVersion: 1\nname: otra\nextends: ${base}\nsettings: ${settings}\n` });

async function failuresOf(base, lab) {
  const work = join(ROOT, "reference", base, "typescript");
  const { stdout } = await pilasGrade(["check", work, "--lab", lab, "--format", "json"]);
  return JSON.parse(stdout).checks.filter(({ status }) => status === "fail");
}

describe("a variant of pilas", () => {
  const lab = variant("pilas", '{ rows: 12, columns: 6, characters: "ABCDE" }');

  it("passes verify, and fails last year's solution in its own words", async () => {
    const { status, stdout } = await pilasGrade(["verify", "--lab", lab, "--language", "typescript"]);
    expect(status, stdout).toBe(0);
    const failures = await failuresOf("pilas", lab);
    expect(failures.map(({ id }) => id)).toEqual(expect.arrayContaining(["pieza.validas", "juego.respuestas"]));
    expect(failures.map(({ hint }) => hint).join()).toContain("A B C D E");
  });

  it("gives a handout and starters of its own sizes, which grade with no --lab", async () => {
    const copy = temporaryFolder();
    await pilasGrade(["init", copy, "--lab", lab]);
    const given = ["HANDOUT.md", "ENUNCIADO.md", "uni-ver.ts"].map((file) => readFileSync(join(copy, file), "utf8"));
    expect(given[0]).toMatch(/12 rows and 6 columns.*13th/s);
    expect(given.join()).not.toMatch(/\b(15|16|8)\b|H O X/);
    expect(JSON.parse((await pilasGrade(["check", copy, "--format", "json"])).stdout).lab).toBe("otra");
  });

  it("leaves its hidden games out of a student's copy", async () => {
    const copy = temporaryFolder({ "r.json": '{ "schemaVersion": 1, "hidden": ["juego.caida", "pieza"] }' });
    await pilasGrade(["init", copy, "--lab", lab, "--rubric", join(copy, "r.json")]);
    const { checks, notices } = JSON.parse((await pilasGrade(["check", copy, "--format", "json"])).stdout);
    expect(checks.map(({ id }) => id).filter((id) => /caida|cascada|^pieza/.test(id))).toEqual(["juego.cascada"]);
    expect(notices.join()).toContain("lacks its hidden checks (6)");
  });

  it.each([
    [9, 4, "ABCD"],
    [13, 9, "ABCDE"],
    [29, 12, "ABCDEFGH"],
  ])(
    "with %i rows and %i columns, meets in each game what the course's game meets",
    async (rows, columns, characters) => {
      const situations = async (settings) => {
        const script = `const from = (path) => import("./dist/" + path + ".js");
        (await from("src/kit/settings")).chooseSettings("pilas", ${JSON.stringify(settings)});
        const [games, { positionsOf }, { situationsOf }] = await Promise.all(
          ["games/fixtures", "model/script", "model/situations"].map((path) => from("grader/pilas/" + path)));
        console.log(JSON.stringify(games.readFixtures(games.OWN_GAMES).map(({ name, moves }) =>
          [name, [...new Set(positionsOf(moves).flatMap(situationsOf))]])));`;
        return JSON.parse((await run(process.execPath, ["--input-type=module", "-e", script])).stdout);
      };
      const [course, resized] = await Promise.all([{}, { rows, columns, characters }].map(situations));
      const decisive = (names) => names.filter((name) => /overflow-|match-on-full/.test(name)).sort();
      for (const [at, [name, met]] of course.entries()) {
        const wanted = met.filter((one) => /matches-|inverted/.test(one) && !decisive(met).length);
        expect(decisive(resized[at][1]), name).toEqual(decisive(met));
        expect(resized[at][1], name).toEqual(expect.arrayContaining(name === "quince" ? ["full-column"] : wanted));
      }
    },
  );
});

it("a variant of vida passes verify, and fails last year's solution", async () => {
  const lab = variant("vida", "{ minSide: 6, maxSide: 10, rules: { x: 2, y: 3, z: 4 } }");
  const { status, stdout } = await pilasGrade(["verify", "--lab", lab, "--language", "typescript"]);
  expect(status, stdout).toBe(0);
  const failed = (await failuresOf("vida", lab)).map(({ id }) => id);
  expect(failed).toEqual(expect.arrayContaining(["reglas.nacimiento", "entrada.mundo"]));
});

it.each([
  ["pilas", "{ colums: 6 }", /lab.yaml:4: .*Did you mean "columns"/],
  ["pilas", '{ characters: "AABC" }', /lab.yaml:4: "characters" must have 4 to 8 different/],
  ["pila", "{}", /lab.yaml:3: .*Did you mean "pilas"/],
])("refuses extends: %s with %s", async (base, settings, message) => {
  const { status, stderr } = await pilasGrade(["verify", "--lab", variant(base, settings)]);
  expect({ status, stderr }).toEqual({ status: 2, stderr: expect.stringMatching(message) });
});
