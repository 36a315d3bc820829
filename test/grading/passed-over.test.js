import { expect, test } from "vitest";
import { BUILT_IN_LABS } from "../../src/cli/built-in-labs.ts";
import { readSubmission } from "../../src/submission/read-submission.ts";
import { checkOf, grade, reference, submissionOf, textsOf } from "../pilas/grading.js";
import { ROOT } from "../support/cli.js";

const { "tetris.ts": game, "pila-puntero.ts": linked, ...rest } = textsOf(reference);
const textsIn = async (folder, prefix = "") =>
  Object.fromEntries(
    Object.entries(textsOf(await readSubmission(`${ROOT}/${folder}`))).map(([path, text]) => [prefix + path, text]),
  );
const starter = await textsIn("student-template/pilas/typescript");
const gradeOnly = (only, files, settings) => grade(submissionOf(files), { only, ...settings });

test.each([
  ["tetris.ts.txt", game, "juego.caida", { "pila-puntero.ts": linked }],
  ["mi juego", game, "juego.caida", { "pila-puntero.ts": linked, "tetris.ts": starter["tetris.ts"] }],
  ["tetris.docx", "PK", "juego.caida", { "pila-puntero.ts": linked }],
  ["nodos.ts", linked.replaceAll("_PILA", ""), "puntero.vacia", { "tetris.ts": game }],
])("%s is named and flagged when a part is missing", async (path, text, id, others) => {
  const report = await gradeOnly(id, { ...rest, ...others, [path]: text });
  expect(checkOf(report, id).hint).toContain(`passed over: ${path}.`);
  expect(report.review).toEqual([expect.stringContaining(path)]);
});

test("a report and a backup are named, and are no reason for review", async () => {
  const report = await gradeOnly("puntero.vacia", {
    ...rest,
    "tetris.ts": game,
    "tetris.bak": game,
    "memoria.txt": "Hola",
  });
  expect(checkOf(report, "puntero.vacia").hint).toContain("tetris.bak, memoria.txt");
  expect(report.review).toEqual([]);
});

test("code under another ending is named when there is nothing else", async () => {
  await expect(gradeOnly(undefined, { "tetris.ts.txt": game })).rejects.toThrow(/tetris\.ts\.txt.*rename/);
});

test("a huge source is passed over unless it is imported", async () => {
  const files = { ...textsOf(reference), "tabla.ts": `export const T = [${"1234,".repeat(140_000)}];` };
  expect(checkOf(await gradeOnly("juego.caida", files), "juego.caida").status).toBe("pass");
  const unread = { path: "datos.ts", bytes: Buffer.of(), isUnread: true };
  expect(await grade({ files: [...reference.files, unread] })).toMatchObject({
    score: 10,
    review: [],
    notices: [expect.stringContaining("datos.ts is past the limit")],
  });
  files["tetris.ts"] = `import { T } from "./tabla.js";\nconsole.log(T);\n${game}`;
  expect((await gradeOnly("juego.caida", files)).review.join()).toContain("tabla.ts is past the limit");
});

test("an untouched starter does not hide the work for another lab, and work for two labs is mentioned", async () => {
  const vida = await textsIn("reference/vida/typescript", "vida/");
  const labs = Object.values(BUILT_IN_LABS);
  const beside = await gradeOnly("mundo.menu", { ...starter, ...vida }, { labs });
  expect([beside.lab, beside.checks[0].status, beside.notices]).toEqual(["vida", "pass", []]);
  const both = await gradeOnly("estilo.constantes", { ...textsOf(reference), ...vida }, { labs });
  expect(both.notices).toEqual([expect.stringContaining("also seems to hold work")]);
});
