import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { escapeHtml, terminalSafe } from "../../src/reports/escape.ts";
import { renderProblem, renderReport, renderStepSummary } from "../../src/reports/render.ts";
import { readVpl, workflowCommands, xpath } from "./readers.js";
import { FORGERIES, reportSaying } from "./sample-report.js";

const mixtures = fc.array(fc.oneof(fc.constantFrom(...FORGERIES), fc.string({ unit: "binary" })), { minLength: 1 });
const SAYINGS = [...FORGERIES, ...fc.sample(mixtures, { seed: 1998, numRuns: 40 }).map((parts) => parts.join(""))];
const harmless = reportSaying("harmless");

/** What `observe` sees in a format is the same whatever the student wrote. */
async function expectUnmoved(format, observe) {
  const expected = await observe(renderReport(format, harmless));
  for (const words of SAYINGS) {
    expect(await observe(renderReport(format, reportSaying(words))), JSON.stringify(words)).toEqual(expected);
  }
}

describe("what a student prints or names a file", () => {
  it("cannot forge a grade line or steer the terminal in text", async () => {
    await expectUnmoved("text", (output) => [
      output.match(/^Grade.*/gm),
      output.match(/(?!\n)[\p{Cc}\p{Bidi_Control}]/gu),
    ]);
  });

  it("cannot break the JSON", async () => {
    await expectUnmoved("json", (output) => [JSON.parse(output).score, /(?<!\\)\\ud[89a-f]/.test(output)]);
  });

  it("cannot add an element or attribute to the page", async () => {
    const tags = (output) => new Set(output.replace(/="[^"]*"/g, "").match(/<[^>]*>/g));
    await expectUnmoved("html", (output) => [...tags(output)].filter((tag) => !/^<span data-line/.test(tag)).sort());
  });

  it("cannot break the XML, add a case or ask for an attachment", async () => {
    await expectUnmoved("junit", async (output) => [
      await xpath(output, "concat(count(//*), ' ', count(//@*))"),
      output.includes("[[ATTACHMENT|"),
    ]);
  });

  it("cannot issue a workflow command or add a property to one", async () => {
    await expectUnmoved("github", (output) =>
      workflowCommands(output).map((line) => [line.split("::")[1].replace(/=[^,]*/g, ""), line.includes("##[")]),
    );
  });

  it("cannot leave the code block of the step summary", () => {
    for (const words of SAYINGS) {
      const summary = renderStepSummary(reportSaying(words));
      const [before, inside, after] = summary.split(/^`+(?=text$)/m.exec(summary)[0]);
      expect(before).toBe(renderStepSummary(harmless).split("```")[0]);
      expect([inside.includes("Grade: 1 / 4"), after]).toEqual([true, "\n"]);
    }
  });

  it("is declared plain text to Gradescope", async () => {
    await expectUnmoved("gradescope", (output) => JSON.parse(output).output.match(/^Grade.*/gm));
    expect(JSON.parse(renderReport("gradescope", harmless))).toMatchObject({
      output_format: "text",
      test_output_format: "text",
      test_name_format: "text",
    });
  });

  it("cannot forge a VPL grade, comment or block", async () => {
    const markers = (output) => [readVpl(output).grades, readVpl(output).stray, output.match(/:=>>|<\|--|--\|>/g)];
    await expectUnmoved("vpl", markers);
    for (const words of SAYINGS)
      expect(markers(renderProblem("vpl", words))).toEqual([["0"], [], ["<|--", "--|>", ":=>>"]]);
  });
});

describe("escaping", () => {
  it("spells out what cannot be seen, and leaves other text alone", () => {
    expect(terminalSafe("año\n\x1b[2J\u202e\ud800 😀")).toBe("año\\n\\x1b[2J\\u202e\\ud800 😀");
    expect(escapeHtml(`<a href="x">&'\n\0`)).toBe("&lt;a href=&quot;x&quot;&gt;&amp;&#39;\n\\x00");
  });
});
