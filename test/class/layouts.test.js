import { symlinkSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import iconv from "iconv-lite";
import { describe, expect, test } from "vitest";
import { canvasReadings } from "../../src/class/layouts/canvas.ts";
import { moodleFolder, parseMoodleName } from "../../src/class/layouts/moodle.ts";
import { withClass } from "../../src/class/layouts/open-class.ts";
import { parseSakaiName } from "../../src/class/layouts/sakai.ts";
import { zipWith } from "../support/batch.js";
import { temporaryFolder } from "../support/cli.js";
import { makeZip } from "../support/zip.js";

/** The layout, and each submission's files or problem under "name/id/late". */
function open(path) {
  return withClass(path, temporaryFolder(), async ({ layout, handins, passedOver }) => {
    const found = {};
    for (const { name, id, late, read } of handins) {
      found[[name, id, late && "late"].filter(Boolean).join("/")] = await read().then(
        ({ files }) => Object.fromEntries(files.map(({ path, bytes }) => [path, String(bytes)])),
        (error) => error.message,
      );
    }
    return { layout, found, passedOver };
  });
}

const unit = (statements) => `unit Uni_Pila;\ninterface\ntype Valor = Char;\nimplementation\n${statements}\nend.`;
const ARRAY = unit("P.tope := 0;\nP.tope := P.tope + 1;\nP.datos[P.tope] := x;\nP.tope := P.tope - 1;");
const LINKED = unit("P := nil;\nnodo^.valor := x;\nnodo^.sig := P;\nP := nodo;");

describe.each([
  ["zipped", zipWith],
  ["unzipped", temporaryFolder],
])("a class, %s", (_form, make) => {
  test("of folders, zips, repositories and single files, inside a wrapper", async () => {
    const files = {
      "class/ana/a.ts": "1",
      "class/Luis Gil.zip": makeZip({ "lab/a.pas": "2" }),
      "class/repo/.git/HEAD": "",
      "class/repo/a.ts": "3",
      "class/only-tools/.git/HEAD": "",
      "class/Ana (1)/a.ts": "4",
      "class/eva.rar": "Rar!",
      "class/list.pdf": "",
    };
    expect(await open(make(files))).toEqual({
      layout: "folder",
      passedOver: ["list.pdf"],
      found: {
        ana: { "a.ts": "1" },
        "Luis Gil": { "a.pas": "2" },
        repo: { "a.ts": "3" },
        "only-tools": "The submission is empty.",
        "Ana (1)": { "a.ts": "4" },
        eva: expect.stringMatching(/eva\.rar is a RAR/),
      },
    });
  });

  test("of one student is not mistaken for a wrapper", async () => {
    const { found } = await open(make({ "ana/game.pas": "g", "ana/vector/u.pas": "v" }));
    expect(found).toEqual({ ana: { "game.pas": "g", "vector/u.pas": "v" } });
  });

  test("from Moodle, with folders, without them and by groups", async () => {
    const files = {
      "Nerea Olmo_4711_assignsubmission_file/sub/a.ts": "1",
      "Nerea Olmo_4711_assignsubmission_file/b.ts": "2",
      "Nerea Olmo_4711_assignsubmission_onlinetext/onlinetext.html": "hello",
      "Nerea Olmo_4712_assignsubmission_file_/lab.zip": makeZip({ "a.ts": "3" }),
      "Luis Gil_5_assignsubmission_file_uni_pila.pas": "4",
      "Luis Gil_5_assignsubmission_file_tetris.pas": "5",
      "Equipo 3_88_assignsubmission_file/a.ts": "6",
      "Grupo predeterminado_assignsubmission_file/a.ts": "7",
    };
    expect(await open(make(files))).toMatchObject({
      layout: "moodle",
      found: {
        "Nerea Olmo/4711": { "sub/a.ts": "1", "b.ts": "2" },
        "Nerea Olmo/4712": { "a.ts": "3" },
        "Luis Gil/5": { "uni_pila.pas": "4", "tetris.pas": "5" },
        "Equipo 3/88": { "a.ts": "6" },
        "Grupo predeterminado": { "a.ts": "7" },
      },
    });
  });

  test("from Canvas, where every file counts and has its own name back", async () => {
    const files = {
      "olmonerea_LATE_512_90410_tetris-1.ts": "import './pila-2'",
      "olmonerea_LATE_512_90411_pila-2.ts": "own name",
      "muñozluis_7_90401_uni_pila.pas": ARRAY,
      "muñozluis_7_90402_uni_pila-1.pas": LINKED,
      "gileva_8_90403_parte-1.zip": makeZip({ "a.ts": "one" }),
      "gileva_8_90404_parte-2.zip": makeZip({ "b.ts": "two" }),
      "pareja_1_600_90405_a.ts": "a group",
      "paz_9_90406_2_a.ts": "a number",
      "LATE_anon_aB3x_90407_a.ts": "anonymous",
    };
    const { layout, found } = await open(make(files));
    expect(layout).toBe("canvas");
    expect(found).toEqual({
      "olmonerea/512/late": { "tetris.ts": "import './pila-2'", "pila-2.ts": "own name" },
      "muñozluis/7": { "1/uni_pila.pas": ARRAY, "2/uni_pila.pas": LINKED },
      "gileva/8": { "parte-1/a.ts": "one", "parte-2/b.ts": "two" },
      "pareja_1/600": { "a.ts": "a group" },
      "paz/9": { "2_a.ts": "a number" },
      "anon aB3x/aB3x/late": { "a.ts": "anonymous" },
    });
  });

  test("from Blackboard, where the latest attempt counts and its receipt is no file of the student's", async () => {
    const [first, second] = ["2026-03-08-10-00-00", "2026-03-09-17-05-41"].map(
      (time) => `Lab_2_n_olmo_attempt_${time}`,
    );
    const files = {
      [`${first}_tetris.ts`]: "old",
      [`${second}_tetris.ts`]: "new",
      [`${second}_ac3b1o.ts`]: "renamed",
      [`${second}.txt`]: `Name: Nerea Olmo (n_olmo)\r\nFiles:\r\n\tOriginal filename: año.ts\r\n\tFilename: ${second}_ac3b1o.ts\r\n`,
      "Lab_2_lgil_intento_2026-03-09-10-00-00_uni_pila.pas": "unit",
    };
    expect(await open(make(files))).toEqual({
      layout: "blackboard",
      passedOver: [],
      found: {
        "Nerea Olmo/n_olmo": { "año.ts": "renamed", "tetris.ts": "new" },
        "lgil/lgil": { "uni_pila.pas": "unit" },
      },
    });
  });

  test.each([
    [{ "7-ana-game.ts": "import './uni-pieza'", "7-ana-uni-pieza.ts": "", "8-eva-all.ts": "" }],
    [{ "ana u.pas": ARRAY, "ana g.pas": "", "eva u.pas": LINKED, "eva g.pas": "" }],
    [{ "Olmo, Nerea(nolmo)_timestamp.txt": "", "Olmo, Nerea(nolmo)_a.ts": "" }],
  ])("that is flat in a way that no platform is, is refused", async (files) => {
    await expect(open(make(files))).rejects.toThrow(/look like parts of a submission/);
  });

  test("of one-file programs named after pairs is not taken for a flat download", async () => {
    const names = ["G1_P1", "G1_P2", "G2_P1", "G2_P2"];
    const files = Object.fromEntries(names.map((name) => [`${name}.pas`, "program Vida;\nuses Crt;"]));
    expect(Object.keys((await open(make(files))).found)).toEqual(names);
  });

  test("from Sakai, without the instructor's feedback", async () => {
    const files = {
      "Pilas/grades.csv": "",
      "Pilas/Olmo, Nerea(nolmo)/timestamp.txt": "20260309",
      "Pilas/Olmo, Nerea(nolmo)/Adjuntos de la entrega/a.ts": "1",
      "Pilas/Olmo, Nerea(nolmo)/Adjuntos al comentario/solution.ts": "2",
      "Pilas/Gil (hijo), Luis(lgil)/comments.txt": "",
    };
    expect(await open(make(files))).toEqual({
      layout: "sakai",
      passedOver: [],
      found: { "Olmo, Nerea/nolmo": { "a.ts": "1" }, "Gil (hijo), Luis/lgil": "The submission is empty." },
    });
  });
});

test("names in CP850 and from macOS read the same", async () => {
  const entries = [
    { name: iconv.encode("Ángel Muñoz_1_assignsubmission_file/a.ts", "cp850") },
    { name: "Ángel Muñoz_2_assignsubmission_file/a.ts".normalize("NFD") },
    { name: "__MACOSX/Ángel Muñoz_2_assignsubmission_file/._a.ts" },
  ];
  expect(Object.keys((await open(zipWith(entries))).found)).toEqual(["Ángel Muñoz/1", "Ángel Muñoz/2"]);
});

test("a linked folder is named and not followed", async () => {
  const folder = temporaryFolder({ "ana/a.ts": "1", "luis/a.ts": "2" });
  symlinkSync(join(folder, "ana"), join(folder, "eva"));
  const { found, passedOver } = await open(folder);
  expect([Object.keys(found), passedOver]).toEqual([["ana", "luis"], ["eva"]]);
});

test("a folder with no submissions is refused", async () => {
  await expect(open(temporaryFolder({ "notes.txt": "" }))).rejects.toThrow(/no submissions in/);
});

test("any name is parsed or declined, and Moodle's folders read back", () => {
  const pieces = ["_", "_assignsubmission_", "file", "LATE", "anon", "12", "(", ")", ".ts", "text.html", "\n"];
  const names = fc
    .array(fc.oneof(fc.constantFrom(...pieces), fc.string({ unit: "binary", maxLength: 3 })))
    .map((parts) => parts.join(""));
  const property = fc.property(names, fc.nat(), (name, id) => {
    for (const parseName of [parseMoodleName, (each) => canvasReadings(each)[0], parseSakaiName]) {
      expect(parseName(name)?.name ?? "").toBeTypeOf("string");
    }
    expect(parseMoodleName(moodleFolder(name, `${id}`))).toMatchObject({ id: `${id}`, plugin: "file" });
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});

test("a folder that holds only the LMS's zip stands for that zip", async () => {
  const zip = makeZip({ "Ana_1_assignsubmission_file/a.ts": "1", "Eva_2_assignsubmission_file/a.ts": "2" });
  const { found } = await open(temporaryFolder({ "download.zip": zip, "worksheet.csv": "" }));
  expect(Object.keys(found)).toEqual(["Ana/1", "Eva/2"]);
});

test("files named with a date are not merged as one Canvas student's", async () => {
  const { found } = await open(temporaryFolder({ "ana_2026_03_lab.ts": "1", "eva_2026_03_lab.ts": "2" }));
  expect(Object.values(found)).toEqual([{ "lab.ts": "1" }, { "lab.ts": "2" }]);
});
