import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, readdirSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { afterAll, describe, expect, test, vi } from "vitest";
import { readSolution } from "../support/alike.js";
import { batchHere, fileWith, outputsIn, receipt, WORTH, zipWith } from "../support/batch.js";
import { CHROMIUM, openPage } from "../support/browser.js";
import { CLI, pilasGrade, ROOT, temporaryFolder } from "../support/cli.js";

const MARKUP = "<img src=x onerror=alert(1)>";
const { "vida.ts": life } = await readSolution(join(ROOT, "reference/vida/typescript"));
const download = zipWith({
  "Ana Ruiz_1_assignsubmission_file/a.ts": `${WORTH[7.5]}// ${MARKUP}\n`,
  "Ana Ruiz_1_assignsubmission_file/report.pdf": "%PDF".repeat(100_000),
  "Ana Ruiz_1_assignsubmission_file/pilas-grade-receipt.json": receipt(["Ana Ruiz", "Luis Gil"]),
  "Eva Paz_3_assignsubmission_file/a.ts": `${life}${WORTH[7.5]}`,
  [`Teo ${MARKUP}_4_assignsubmission_file/a.ts`]: `${life}// ONE TWO CHEAT`,
});
const gradebook = fileWith(`Identifier,Full name,Grade,Feedback comments
Participant 1,Ana Ruiz,,
Participant 2,Luis Gil,,
Participant 3,Eva Paz,,
Participant 4,Teo ${MARKUP},,
`);
const graded = await batchHere(download, { gradebook, rubric: { manual: { report: { share: 0.2 } } } });

const running = [];
afterAll(() => {
  for (const child of running) child.kill("SIGKILL");
});

/** Opens `review` on a copy of a batch's outputs, as an assistant would. */
async function review(by, from = graded.out) {
  const out = temporaryFolder();
  cpSync(from, out, { recursive: true });
  const child = spawn(process.execPath, [CLI, "review", out, "--as", by], { env: { ...process.env, LC_ALL: "C" } });
  running.push(child);
  const url = String((await once(child.stdout, "data"))[0]).trim();
  const get = async (path = "") => (await fetch(url + path)).text();
  const post = async (path, fields) =>
    (
      await fetch(url + path, {
        method: "POST",
        body: new URLSearchParams(fields),
        headers: { Origin: new URL(url).origin },
      })
    ).json();
  const keyOf = async (name) => new RegExp(`case=(\\w+)">${name}`).exec(await get())[1];
  const mark = async (name, value) =>
    post("decide", { case: await keyOf(name), action: "mark", criterion: "report", value });
  return { child, url, get, post, keyOf, mark, ...outputsIn(out) };
}

test("only its own page, with the token, is answered", async () => {
  const { url, out, keyOf } = await review("marta");
  const { origin, port, hostname } = new URL(url);
  const body = `action=accept&case=${await keyOf("Eva")}`;
  const status = async (address, headers, method = "GET") => {
    const [response] = await once(request(address, { method, headers }).end(method === "POST" ? body : ""), "response");
    return response.resume().statusCode;
  };
  expect(hostname).toBe("127.0.0.1");
  expect(await status(url, {})).toBe(200);
  expect([
    await status(`${origin}/`, {}),
    await status(`${origin}/${"0".repeat(32)}/`, {}),
    await status(url, { Host: `other.test:${port}` }),
    await status(`${url}decide`, { Origin: "http://other.test" }, "POST"),
    await status(`${url}decide`, {}, "POST"),
  ]).toEqual([403, 403, 403, 403, 403]);
  expect(readdirSync(join(out, "decisions"))).toEqual([]);
});

test("a decision survives kill -9 and the next batch, and a bad or outdated one is refused", async () => {
  const desk = await review("marta");
  expect(await desk.mark("Eva", "11")).toEqual({ error: '"11" is not a number from 0 to 10.' });
  const outdated = { case: await desk.keyOf("Eva"), action: "accept", view: "other files" };
  expect((await desk.post("decide", outdated)).error).toMatch(/reload the page/);
  await desk.mark("Eva", "7,5");
  desk.child.kill("SIGKILL");
  const rubric = { manual: { report: { share: 0.4 } } };
  expect((await batchHere(download, { out: desk.out, rubric })).row("Eva Paz")).toMatchObject({
    grade: "7.5",
    provisional: "",
  });
});

test("two assistants' copies merge by copying files, and a conflict waits until someone keeps one side", async () => {
  const [marta, jon] = await Promise.all([review("marta"), review("jon")]);
  await Promise.all([marta.mark("Ana", "10"), marta.mark("Eva", "5"), jon.mark("Eva", "10")]);
  cpSync(join(jon.out, "decisions"), join(marta.out, "decisions"), { recursive: true });
  await vi.waitFor(() => expect(marta.row("Eva Paz").review).toMatch(/conflict.*marta|conflict.*jon/), 30_000);
  expect(marta.table("gradebook.csv").map((row) => row.Grade)).toEqual(["8", "8"]);

  const key = await marta.keyOf("Eva");
  const seen = /data-seen="([^"]*)"/.exec(await marta.get(`case?case=${key}`))[1];
  await marta.post("decide", {
    case: key,
    action: "keep",
    seen,
    decision: seen.split(" ").find((id) => id.includes("jon")),
  });
  expect(marta.row("Eva Paz")).toMatchObject({ grade: "8", provisional: "" });
});

test("a folder that no batch wrote, or a mistyped sheet, is refused with its cause", async () => {
  const { status, stderr } = await pilasGrade(["review", temporaryFolder()]);
  expect([status, stderr]).toEqual([2, expect.stringMatching(/not an output folder/)]);
  const desk = await review("marta");
  writeFileSync(join(desk.out, "overrides.csv"), "student,grade\nEva Paz,high");
  expect(await desk.get()).toContain("overrides.csv, row 2");
});

describe.skipIf(!CHROMIUM)("in a browser", () => {
  const gradeIs = (page, words) => page.locator("#standing .grade", { hasText: words }).waitFor();
  const go = (page, key) => Promise.all([page.waitForEvent("load"), page.keyboard.press(key)]);

  test("a class is settled by keyboard alone", async () => {
    const desk = await review("marta");
    const { page, problems } = await openPage(desk.url);
    const { keyboard } = page;
    const type = async (keys) => {
      for (const key of keys) await keyboard.press(key === "\t" ? "Tab" : key);
    };
    expect(await page.locator("#queue th").allTextContents()).toEqual([
      "Ana Ruiz + Luis Gil",
      "Eva Paz",
      `Teo ${MARKUP}`,
    ]);

    await go(page, "n");
    await type("m5\ng+0.5\tGood tests\n");
    await gradeIs(page, "Instructor's grade: 7.5 / 10");
    await type(`fl2\t${MARKUP} is no code`);
    await keyboard.press("Control+Enter");
    expect(await page.locator("#files ins").textContent()).toBe(`${MARKUP} is no code`);
    expect(desk.read("feedback/luis-gil-2.html")).toMatch(/7\.5 \/ 10.*Good tests.*a\.ts:2.*&lt;img.* is no code/s);
    const pdf = await page.getByRole("link", { name: "report.pdf" }).getAttribute("href");
    expect(await desk.get(pdf)).toHaveLength(400_000);

    await go(page, "n");
    await keyboard.type("g3\n");
    await gradeIs(page, "Instructor's grade: 3 / 10");
    await keyboard.press("u");
    await gradeIs(page, "Provisional grade: 6 / 10");
    await keyboard.press("e");
    await keyboard.press("ArrowDown");
    await keyboard.press("Control+Enter");
    await keyboard.type("m10\n");

    await go(page, "n");
    await keyboard.type("m0\na");
    await go(page, "n");
    expect(await page.locator("#queue").textContent()).toContain("Nothing is waiting.");
    expect(desk.table("gradebook.csv").map((row) => row.Grade)).toEqual(["7.5", "7.5", "8", "0"]);
    expect(desk.table("gradebook-comments.csv")[2]["Feedback comments"]).toContain("is no code");
    expect(problems).toEqual([]);
  });

  test("those who fail for one cause share a comment, and a pair that is alike is shown side by side", async () => {
    const desk = await review("marta");
    const { page, problems } = await openPage(desk.url);
    await page.getByText("(second.word)").click();
    await page.getByRole("textbox").fill("Read part two");
    await page.getByRole("button", { name: "Comment on those ticked" }).click();
    await page.getByText("Saved.").waitFor();
    const told = readdirSync(join(desk.out, "feedback")).filter((name) =>
      desk.read(`feedback/${name}`).includes("Read part two"),
    );
    expect(told).toEqual(["ana-ruiz-1.html", "eva-paz-3.html", "luis-gil-2.html"]);
    await page.locator("#alike a").click();
    await page.waitForURL(/alike/);
    for (const side of [0, 1])
      expect(await page.locator(".sides section").nth(side).locator(".marked").count()).toBeGreaterThan(20);
    expect(problems).toEqual([]);
  });

  test("a program is played, and graded again with corrected keys", async () => {
    const files = await readSolution(join(ROOT, "reference/pilas/typescript"));
    files["tetris.ts"] = files["tetris.ts"].replace('=== "S"', '=== "ZURDO"');
    const [work, out] = [Object.entries(files).map(([path, source]) => [`ana/${path}`, source]), temporaryFolder()];
    const batch = () => pilasGrade(["batch", zipWith(Object.fromEntries(work)), "--out", out, "--jobs", "1"]);
    await batch();
    const desk = await review("marta", out);
    const { page, problems } = await openPage(`${desk.url}case?case=${await desk.keyOf("ana")}`);
    await page.keyboard.press("p");
    await page.locator("#screen", { hasText: "(S/N)" }).waitFor();
    await page.keyboard.type("zurdo\n");
    await page.locator("#screen", { hasText: "Columna" }).waitFor();

    const save = async (keys) => {
      await page.locator("[name=keys]").fill(keys);
      await page.getByRole("button", { name: "grade again" }).click();
    };
    await save("schemaVersion: 1\nkeys: { nonsense: x }");
    await page.locator("#message", { hasText: "nonsense" }).waitFor();
    await Promise.all([
      page.waitForEvent("load", { timeout: 120_000 }),
      save(
        "schemaVersion: 1\nkeys:\n  keep: [NO, $column]\n  invert: [ZURDO, $column]\n  again: [ZURDO]\n  quit: [N]\n",
      ),
    ]);
    await gradeIs(page, "Grade: 10 / 10");
    expect(JSON.parse(desk.read("results.json")).submissions[0].report.keys.source).toBe("instructor");
    cpSync(join(desk.out, "keys"), join(out, "keys"), { recursive: true });
    await batch();
    expect(JSON.parse(outputsIn(out).read("results.json")).submissions[0].report.keys.source).toBe("instructor");
    expect(problems).toEqual([]);
  });
});
