import { fileURLToPath } from "node:url";
import { fail, pass, text } from "pilas-grade";

const here = (path) => fileURLToPath(new URL(path, import.meta.url));

export default {
  name: "hola",
  title: text("Hola", "Hello"),
  languages: ["typescript"],
  paths: { rubric: here("rubric.json"), template: here("template"), reference: here("reference"), fixtures: here("fixtures") },
  groups: { saludo: text("Saludo", "Greeting") },
  supplied: [],
  recognise: () => 1,
  checks: ({ workspace }) => [
    {
      id: "saludo.hola",
      title: text("Saluda", "Greets"),
      run: async () =>
        workspace.units.some((unit) => unit.text.includes("hola"))
          ? pass()
          : fail({ message: text("No saluda.", "It does not greet."), location: { file: "a.ts", line: 1 } }),
    },
  ],
};
