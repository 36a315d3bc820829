import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import iconv from "iconv-lite";
import { describe, expect, test } from "vitest";
import { batch, fileWith, receipt, WORTH, zipWith } from "../support/batch.js";
import { temporaryFolder } from "../support/cli.js";

const lines = (...rows) => `${rows.join("\r\n")}\r\n`;
const fill = (download, gradebook, args = []) =>
  batch(download, { args: ["--gradebook", fileWith(gradebook), ...args] });
const column = (run, name) => run.table("gradebook.csv").map((row) => row[name]);

describe("Moodle's worksheet", () => {
  const download = zipWith({
    "Nerea Muñoz_11_assignsubmission_file/a.ts": WORTH[7.5],
    "Luis Gil_12_assignsubmission_file/a.rar": "Rar!",
    "Stray Cat_99_assignsubmission_file/a.ts": WORTH[10],
  });
  const HEADER = "Identifier,Full name,Status,Grade,Maximum grade,Feedback comments";

  test("gets the grades, keeps every other cell, and lists whoever did not match", async () => {
    const rows = [
      "Participant 11,Nerea Muñoz,Submitted for grading - 2 hours late,,10.00,=kept",
      'Participant 12,Luis Gil,Submitted,6.00,10.00,"<p>Good, ""really""</p>\nnext"',
      "Participant 13,Eva Paz,No submission,,10.00,",
    ];
    const original = `\uFEFF${lines(HEADER, ...rows)}`;
    const path = fileWith(original);
    const run = await batch(download, { args: ["--gradebook", path] });
    expect(run.status).toBe(0);
    expect(run.read("gradebook.csv")).toBe(original.replace("late,,", "late,7.5,"));
    expect(readFileSync(path, "utf8")).toBe(original);
    expect(run.stdout).toMatch(/with no submission \(1\):\n {2}Eva Paz \(13\)/);
    expect(run.stdout).toMatch(/Not found in the gradebook \(1\):\n {2}Stray Cat \(99\)/);
    expect(run.row("Nerea Muñoz").late).toBe("yes");
    const feedback = await run.feedbackZip();
    expect(feedback["Nerea Muñoz_11_assignsubmission_file/feedback.html"]).toContain("7.5 / 10");
    expect(feedback["Luis Gil_12_assignsubmission_file/feedback.html"]).toContain("RAR");
  });

  test("is read in Spanish after a trip through Excel, and scaled to its maximum", async () => {
    const saved = lines(
      "sep=;",
      "Notas de pilas;;;;",
      "Identificador;Nombre completo;Calificación;Calificación máxima;Última modificación (calificación);;",
      ";;;;",
      "Participante11;Nerea Muñoz;;2,50;-",
      "Participante12;Luis Gil;1,25;2,50",
      "",
    );
    expect((await fill(download, iconv.encode(saved, "windows-1252"))).read("gradebook.csv")).toBe(
      lines(
        "\uFEFFIdentificador,Nombre completo,Calificación,Calificación máxima,Última modificación (calificación)",
        'Participante11,Nerea Muñoz,1.88,"2,50",-',
        'Participante12,Luis Gil,"1,25","2,50",',
      ),
    );
  });

  test("gives a group's grade to its members, and not to the participant with the group's number", async () => {
    const groups = zipWith({
      "Equipo 3_88_assignsubmission_file/a.ts": WORTH[7.5],
      "Equipo de Sol_89_assignsubmission_file/a.ts": WORTH[10],
    });
    const rows = [
      "Participant 1,Ana,Equipo_3,",
      "Participant 2,Luis,Equipo_3,",
      "Participant 88,Eva,Equipo 9,",
      "Participant 89,Paz de Luna,Equipo 9,",
    ];
    const run = await fill(groups, lines("Identifier,Full name,Group,Grade", ...rows));
    expect(column(run, "Grade")).toEqual(["7.5", "7.5", "", ""]);
    expect(Object.keys(await run.feedbackZip())).toEqual([
      "Equipo 3_88_assignsubmission_file/feedback.html",
      "Equipo de Sol_89_assignsubmission_file/feedback.html",
    ]);
  });

  test("takes a receipt's grade only where the cell is empty, and sends the partner feedback", async () => {
    const pair = zipWith({
      "Ana Ruiz_1_assignsubmission_file/a.ts": WORTH[7.5],
      "Ana Ruiz_1_assignsubmission_file/pilas-grade-receipt.json": receipt([
        "Ana Ruiz",
        "gil, luis",
        "eva@example.org",
      ]),
    });
    const rows = [
      "Participant 1,Ana Ruiz,,3",
      "Participant 2,Luis Gil Sanz,,",
      "Participant 3,Eva Paz,eva@example.org,9",
    ];
    const run = await fill(pair, lines("Identifier,Full name,Email address,Grade", ...rows));
    expect(column(run, "Grade")).toEqual(["7.5", "7.5", "9"]);
    expect(run.stdout).toMatch(/Left as they were.*\n {2}Eva Paz/);
    expect(await run.feedbackZip()).toHaveProperty(["Luis Gil Sanz_2_assignsubmission_file/feedback.html"]);
  });

  test("matches plain folders by name, unless two students share it", async () => {
    const folders = temporaryFolder({ "munoz_nerea/a.ts": WORTH[10], "Luis Gil/a.ts": WORTH[10] });
    const rows = ["Participant 1,Nerea Muñoz,", "Participant 2,Luis Gil,", "Participant 3,Luis Gil,"];
    expect(column(await fill(folders, lines("Identifier,Full name,Grade", ...rows)), "Grade")).toEqual(["10", "", ""]);
  });

  test.each([
    ["another assignment's", lines(HEADER, "Participant 5,Nerea Muñoz,,,10,"), /same assignment/],
    ["one with a scale", lines("Identifier,Grade,Scale", "Participant 11,,Bad"), /graded on a scale/],
    ["one whose maximum is no number", lines(HEADER, "Participant 11,Nerea,,,#REF!,"), /must be one number.*#REF!/],
    ["one with no students", lines(HEADER), /lists no students/],
    ["some other table", lines("a,b", "1,2"), /is not a Moodle grading worksheet/],
    ["a workbook", "PK\x03\x04", /save it as CSV/],
    ["an open quote", lines(HEADER, 'Participant 11,"Nerea'), /never closed/],
  ])("refuses %s before grading anyone", async (_title, content, message) => {
    const run = await fill(download, content);
    expect([run.status, run.stdout]).toEqual([2, ""]);
    expect(run.stderr).toMatch(message);
    expect(existsSync(join(run.out, "feedback"))).toBe(false);
  });
});

describe("Canvas's gradebook", () => {
  const download = zipWith({ "olmonerea_LATE_512_1_a.ts": WORTH[7.5], "gilluis_513_2_a.ts": WORTH[10] });
  const gradebook = lines(
    "Student,ID,SIS User ID,SIS Login ID,Section,Quiz (730),Pilas (731),Current Score",
    "    Points Possible,,,,,5,100,(read only)",
    '"Olmo, Nerea",512,,nolmo,G1,4,,80',
    '"Gil, Luis",513,,lgil,G1,3,EX,60',
  );

  test.each(["pilas", "731"])("is filled in the column named %s, leaving an excused student excused", async (name) => {
    const run = await fill(download, gradebook, ["--column", name]);
    expect(run.read("gradebook.csv")).toBe(`\uFEFF${gradebook.replace("4,,80", "4,75,80")}`);
    expect(run.row("Olmo, Nerea")).toMatchObject({ grade: "7.5", late: "yes" });
  });

  test("with several assignments asks which", async () => {
    const { status, stderr } = await fill(download, gradebook);
    expect([status, stderr]).toEqual([2, expect.stringMatching(/--column.*Quiz \(730\); Pilas \(731\)/)]);
  });
});

test("Sakai's grades.csv keeps its shape and separator, and goes back in the zip", async () => {
  const grades = lines("Pilas;Puntos", "", "Identificador;ID;Apellido;Nombre;Calificación", "nolmo;nolmo;Olmo;Nerea;");
  const download = zipWith({
    "Pilas/grades.csv": grades,
    "Pilas/Olmo, Nerea(nolmo)/Adjuntos de la entrega/a.ts": WORTH[7.5],
  });
  const run = await fill(download, grades);
  expect(run.read("gradebook.csv")).toBe(`\uFEFF${grades.replace("Nerea;", "Nerea;7,5")}`);
  expect(await run.feedbackZip()).toEqual({
    "Pilas/grades.csv": run.read("gradebook.csv"),
    "Pilas/Olmo, Nerea(nolmo)/Adjuntos al comentario/feedback.html": expect.stringContaining("7.5 / 10"),
  });
});
