import { join } from "node:path";
import iconv from "iconv-lite";
import { afterAll, beforeAll, expect, it } from "vitest";
import { Grader } from "../../dist/src/grading/grader.js";
import { ROOT } from "../support/cli.js";
import { filesOf, referenceFiles, withCompiler } from "./support.js";

const SETTINGS = { labs: [join(ROOT, "dist/grader/pilas/lab.js")], locale: "es", seed: 1998 };
const crlf = (source) => source.replaceAll("\n", "\r\n");
const WAYS = {
  "CP850, CRLF and Ctrl-Z": (source) => iconv.encode(`${crlf(source)}\x1a\x1a`, "cp850"),
  "UTF-8 with a BOM": (source) => `\ufeff${crlf(source)}`,
  "UTF-16": (source) => iconv.encode(crlf(source), "utf16"),
  "CR alone": (source) => source.replaceAll("\n", "\r"),
};

withCompiler("a Pascal submission with a compile error and a crash", () => {
  let grader;
  let files;
  let clean;
  const grade = (save) => {
    const saved = Object.fromEntries(Object.entries(files).map(([path, source]) => [path, save(source)]));
    return grader.grade({ files: filesOf(saved) }, SETTINGS);
  };

  beforeAll(async () => {
    grader = new Grader(1);
    files = await referenceFiles();
    const edit = (path, from, to) => {
      files[path] = files[path].replace(from, to);
    };
    edit("tetris.pas", "'Otra partida?')", "'¿Otra más?') { añadido }");
    edit("vector/uni_pila.pas", "P.altura - 1", "P.alto - 1 { una menos, ¿o más? }");
    edit("puntero/uni_pila.pas", "New(nuevo);", "nuevo := Nil;");
    clean = await grade((source) => source);
  });
  afterAll(() => grader.close());

  it("is told each one's file and line, in Spanish", () => {
    expect(clean.checks.filter(({ id }) => id.endsWith(".vacia"))).toMatchObject([
      { message: expect.stringContaining("un campo «alto»"), location: { file: "vector/uni_pila.pas", line: 42 } },
      { message: expect.stringContaining("error 216"), location: { file: "puntero/uni_pila.pas", line: 52 } },
    ]);
    expect(clean.checks.find(({ id }) => id === "juego.segunda").status).toBe("pass");
  });

  it.each(Object.keys(WAYS))("gets the same report when saved as %s", async (way) => {
    const { checks, sources } = await grade(WAYS[way]);
    expect({ checks, sources }).toEqual({ checks: clean.checks, sources: clean.sources });
  });
});
