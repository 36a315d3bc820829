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

  test("gives an upload of only the grades that change, and lists whoever did not match", async () => {
    const rows = [
      "Participant 11,Nerea Muñoz,Submitted for grading - 2 hours late,,10.00,=kept",
      'Participant 12,Luis Gil,Submitted,6.00,10.00,"<p>Good, ""really""</p>\nnext"',
      "Participant 13,Eva Paz,No submission,,10.00,",
    ];
    const original = `\uFEFF${lines(HEADER, ...rows)}`;
    const path = fileWith(original);
    const run = await batch(download, { args: ["--gradebook", path] });
    expect(run.status).toBe(0);
    expect(run.read("gradebook.csv")).toBe(lines("\uFEFFIdentifier,Full name,Grade", "Participant 11,Nerea Muñoz,7.5"));
    expect(readFileSync(path, "utf8")).toBe(original);
    expect(run.stdout).toMatch(/with no submission \(1\):\n {2}Eva Paz \(13\)/);
    expect(run.stdout).toMatch(/Not found in the gradebook \(1\):\n {2}Stray Cat \(99\)/);
    expect(run.row("Nerea Muñoz").late).toBe("yes");
    const feedback = await run.feedbackZip();
    expect(feedback["Nerea Muñoz_11_assignsubmission_file_/feedback.html"]).toContain("7.5 / 10");
    expect(feedback["Luis Gil_12_assignsubmission_file_/feedback.html"]).toContain("RAR");
  });

  test("is read in Spanish after a trip through Excel, and scaled to its maximum", async () => {
    const saved = lines(
      "sep=;",
      "Notas de pilas;;;;",
      "Identificador;Nombre completo;Calificación;Calificación máxima;Última modificación (calificación);;",
      ";;;;",
      "Participante11;Nerea Muñoz;;2,50;lunes, 9 de marzo de 2026, 17:05",
      "Participante12;Luis Gil;1,25;2,50",
      "",
    );
    expect((await fill(download, iconv.encode(saved, "windows-1252"))).read("gradebook.csv")).toBe(
      lines(
        "\uFEFFIdentificador,Nombre completo,Calificación,Última modificación (calificación)",
        "Participante11,Nerea Muñoz,1.88,2026-03-09 17:05",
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
    expect(column(run, "Grade")).toEqual(["7.5", "7.5"]);
    expect(Object.keys(await run.feedbackZip())).toEqual([
      "Equipo 3_88_assignsubmission_file_/feedback.html",
      "Equipo de Sol_89_assignsubmission_file_/feedback.html",
    ]);
  });

  test("under blind marking finds a group whose name lost its colon, and credits no stranger", async () => {
    const groups = zipWith({
      "Lunes 1030_3_assignsubmission_file/a.ts": WORTH[7.5],
      "Unknown_4_assignsubmission_file/a.ts": WORTH[10],
    });
    const rows = ["Participant 1,Lunes 10:30,", "Participant 3,Martes,", "Participant 4,,"];
    const run = await fill(groups, lines("Identifier,Group,Grade", ...rows));
    expect(run.table("gradebook.csv")).toEqual([{ Identifier: "Participant 1", Grade: "7.5" }]);
  });

  test("holds a draft, leaves out a locked row, and fills a row whose name has changed", async () => {
    const three = zipWith({
      "Ana Ruiz_1_assignsubmission_file/a.ts": WORTH[10],
      "Luis Gil_2_assignsubmission_file/a.ts": WORTH[10],
      "Eva Paz_3_assignsubmission_file/a.ts": WORTH[7.5],
    });
    const rows = [
      "Participant 1,Ana Ruiz,Draft (not submitted),,Yes",
      "Participant 2,Luis Gil,,,No",
      "Participant 3,Teo Sanz,,,Yes",
    ];
    const run = await fill(three, lines("Identifier,Full name,Status,Grade,Grade can be changed", ...rows));
    expect(column(run, "Identifier")).toEqual(["Participant 3"]);
    expect(run.row("Ana Ruiz")).toMatchObject({ provisional: "yes", review: expect.stringMatching(/draft/) });
    expect(run.row("Teo Sanz").review).toMatch(/named "Eva Paz"/);
    expect(run.stdout).toMatch(/Locked in Moodle.*\n {2}Luis Gil/);
  });

  test("leaves out a row that is locked in Mexican Spanish", async () => {
    const header = "Identificador,Nombre completo,Calificación,La calificación puede cambiarse";
    const run = await fill(download, lines(header, "Participante11,Nerea Muñoz,,No"));
    expect(run.table("gradebook.csv")).toEqual([]);
    expect(run.stdout).toMatch(/Locked in Moodle.*\n {2}Nerea/);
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
    expect(column(run, "Grade")).toEqual(["7.5", "7.5"]);
    expect(run.stdout).toMatch(/Left as they were.*\n {2}Eva Paz/);
    expect(await run.feedbackZip()).toHaveProperty(["Luis Gil Sanz_2_assignsubmission_file_/feedback.html"]);
  });

  test("matches plain folders by name, unless two students share it", async () => {
    const folders = temporaryFolder({ "munoz_nerea/a.ts": WORTH[10], "Luis Gil/a.ts": WORTH[10] });
    const rows = ["Participant 1,Nerea Muñoz,", "Participant 2,Luis Gil,", "Participant 3,Luis Gil,"];
    expect(column(await fill(folders, lines("Identifier,Full name,Grade", ...rows)), "Grade")).toEqual(["10"]);
  });

  test.each([
    ["another assignment's", lines(HEADER, "Participant 5,Nerea Muñoz,,,10,"), /same assignment/],
    ["one with a scale", lines("Identifier,Grade,Scale", "Participant 11,,Bad"), /graded on a scale/],
    ["one whose maximum is no number", lines(HEADER, "Participant 11,Nerea,,,#REF!,"), /must be one number.*#REF!/],
    ["one with no students", lines(HEADER), /lists no students/],
    [
      "one in Catalan",
      lines("Identificador,Nom complet,Qualificació", "Participant 11,Nerea,"),
      /Switch Moodle's language/,
    ],
    [
      "one in Basque",
      lines("Kodea,Azken aldaketa (bidalketa),Azken aldaketa (kalifikazioa)", "a,b,c"),
      /Switch Moodle's language/,
    ],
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
    expect(run.read("gradebook.csv")).toBe(
      lines(
        "\uFEFFStudent,ID,SIS User ID,SIS Login ID,Section,Pilas (731)",
        "    Points Possible,,,,,100",
        '"Olmo, Nerea",512,,nolmo,G1,75',
      ),
    );
    expect(run.row("Olmo, Nerea")).toMatchObject({ grade: "7.5", late: "yes" });
  });

  test("is read with split names, a grading period, no points possible and ids that gained decimals", async () => {
    const odd = lines(
      "LastName,FirstName,ID,Section,Pilas (731),Current Score (2027)",
      "Points Possible,,,,,(read only)",
      "Olmo,Nerea,512.0,G1,,80",
    );
    const run = await fill(download, odd);
    expect(run.table("gradebook.csv").at(-1)).toEqual({
      LastName: "Olmo",
      FirstName: "Nerea",
      ID: "512",
      Section: "G1",
      "Pilas (731)": "7.5",
    });
    expect(run.stdout).toContain("states no maximum, so the grades are out of 10");
  });

  test("gives a group's grade to the partners in --groups, and without it says that they are missing", async () => {
    const pair = zipWith({ "pareja_1_512_90433_a.ts": WORTH[7.5] });
    const roster = lines(
      "Student,ID,Section,Pilas (731)",
      "Points Possible,,,10",
      "Eva Paz,1,G1,",
      "Nerea Olmo,512,G1,",
      "Luis Gil,513,G1,",
    );
    const groups = fileWith(
      lines("name,canvas_user_id,group_name", "Nerea Olmo,512,Pareja_1", "Luis Gil,513,Pareja_1", "Eva Paz,1,"),
    );
    expect((await fill(pair, roster, ["--groups", groups])).grades()).toEqual({
      "Eva Paz": "",
      "Luis Gil": "7.5",
      "Nerea Olmo": "7.5",
    });
    const { out } = await fill(pair, roster, ["--groups", groups]);
    const again = await batch(pair, { out, args: ["--gradebook", fileWith(roster)] });
    expect(again.grades()["Luis Gil"]).toBe("7.5");
    expect((await fill(pair, roster)).row("Nerea Olmo")).toMatchObject({
      grade: "7.5",
      review: expect.stringMatching(/--groups/),
    });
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

describe("Sakai", () => {
  const folder = "0a1b2c3d-1111-2222-3333-444455556666 (Anonymous)";
  const download = zipWith({ [`Pilas/${folder}/Submission attachment(s)/a.ts`]: WORTH[7.5] });
  const grades = (type) =>
    lines(`Pilas;${type}`, "", "Display ID;ID;Last Name;First Name;grade", `${folder};${folder};;;`);

  test.each([
    [[], "7.5"],
    [["--decimal-mark", "comma"], "7,5"],
  ])("takes anonymous feedback, with the user's decimal mark whatever the separator", async (args, grade) => {
    const zip = await (await fill(download, grades("SCORE_GRADE_TYPE"), args)).feedbackZip();
    expect(zip["Pilas/grades.csv"]).toContain(`${folder};;;${grade}\r\n`);
    expect(zip).toHaveProperty([`Pilas/${folder}/Feedback Attachment(s)/feedback.html`]);
  });

  test("gets no numbers for an assignment that is passed or failed", async () => {
    const { status, stderr } = await fill(download, grades("PASS_FAIL_GRADE_TYPE"));
    expect([status, stderr]).toEqual([2, expect.stringMatching(/not graded in points/)]);
  });
});

test("Blackboard's gradebook is read in UTF-16, and its upload has one column with every field quoted", async () => {
  const download = zipWith({ "Pilas_nolmo_attempt_2026-03-09-17-05-41_a.ts": WORTH[7.5] });
  const column = "Pilas [Total Pts: 100 Score] |1281892";
  const saved = lines(
    `Last Name\tFirst Name\tUsername\tLast Access\tTotal [Total Pts: up to 100 Score] |1281890\t${column}`,
    "Olmo\tNerea\tnolmo\t\t\tNeeds Grading",
    "Gil\tLuis\tlgil\t\t\t40.00",
  );
  expect((await fill(download, iconv.encode(saved, "utf-16"))).read("gradebook.csv")).toBe(
    lines(`\uFEFF"Last Name","First Name","Username","${column}"`, '"Olmo","Nerea","nolmo","75"'),
  );
});
