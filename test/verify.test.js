import { describe, expect, it } from "vitest";
import { BUILT_IN_LABS } from "../dist/src/cli/built-in-labs.js";
import { whyCannotRun } from "../dist/src/languages/open-workspace.js";
import { pilasGrade } from "./support/cli.js";

const hasCompiler = !(await whyCannotRun("pascal"));
const FEWEST = {
  pilas: { typescript: { correct: 15, wrong: 30 }, pascal: { correct: 10, wrong: 20 } },
  vida: { typescript: { correct: 6, wrong: 15 }, pascal: { correct: 3, wrong: 6 } },
  colas: { typescript: { correct: 5, wrong: 8 }, pascal: { correct: 4, wrong: 8 } },
  recursividad: { typescript: { correct: 3, wrong: 5 }, pascal: { correct: 3, wrong: 5 } },
};

describe.each(Object.keys(BUILT_IN_LABS))("verify proves the %s lab", (lab) => {
  for (const [language, fewest] of Object.entries(FEWEST[lab])) {
    it.skipIf(language === "pascal" && !hasCompiler)(`in ${language}`, { timeout: 1_200_000 }, async () => {
      const { status, stdout, stderr } = await pilasGrade(["verify", "--lab", lab, "--language", language]);
      expect(stdout + stderr).not.toMatch(/✗|Skipped/);
      expect(status).toBe(0);
      for (const [kind, count] of Object.entries(fewest)) {
        expect(Number(new RegExp(`(\\d+) ${kind} submissions`).exec(stdout)[1])).toBeGreaterThanOrEqual(count);
      }
    });
  }
});
