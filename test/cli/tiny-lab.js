// A lab small enough for the tests of commands and scripts to be quick, and able to fail on request.
import { temporaryFolder } from "../support/cli.js";

const LAB = `
import { readdirSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { fail, pass, text } from "pilas-grade";

const here = (path) => fileURLToPath(new URL(path, import.meta.url));

export default {
  name: "tiny",
  title: text("Saludos", "Greetings"),
  languages: ["typescript", "pascal"],
  paths: { rubric: here("rubric.json"), template: here("template"), reference: here("reference"), fixtures: here("fixtures") },
  groups: { words: text("Palabras", "Words") },
  supplied: [],
  recognise: () => 1,
  checks: ({ workspace, seed, fixtures }) =>
    ["hello", "bye"].map((word) => ({
      id: "words." + word,
      title: text("Dice " + word, "Says " + word),
      run() {
        const [unit] = workspace.units;
        if (unit.text.includes("trouble")) throw new Error("the lab tripped");
        if (unit.text.includes(word)) return pass();
        const facts = " (" + [seed, ...(fixtures ? readdirSync(fixtures) : [])].join(" ") + ")";
        return fail({ message: text("Falta " + word + facts, "No " + word + facts), location: { file: unit.path, line: 2 } });
      },
    })),
};
`;

/** A program that earns half of the grade with "hello" and half with "bye". With "trouble", the lab throws. */
export function program(words) {
  return `// A greeting, for the first lab.\nexport const greeting = ${JSON.stringify(words)};\n`;
}

export function tinyLab() {
  return temporaryFolder({
    "lab.js": LAB,
    "rubric.json": JSON.stringify({ groups: { words: 1 } }),
    "template/handout.md": "Say hello and bye.\n",
    "template/typescript/greeting.ts": program(""),
    "template/typescript/units/supplied.txt": "supplied\n",
    "reference/typescript/greeting.ts": program("hello, bye"),
    "fixtures/submissions/typescript/right.json": "{}",
  });
}
