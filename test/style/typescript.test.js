import { describe, expect, test } from "vitest";
import { judge, notedAndMarked, placesOf } from "./judge.js";

const statements = (count) => "  f();\n".repeat(count);

const CASES = {
  cabecera: {
    "a line comment": "// The game\nlet a;",
    "a comment after the imports": 'import "./x";\n/* The game */\nlet a;',
    "a file that only passes another on": 'export * from "./x";',
    "a comment further down": "let NOTE;\n// The game\nlet b;",
    "a comment for a tool": "// @ts-nocheck NOTE\nlet a;",
  },
  goto: { "a labelled break": "outer: for (;;) break outer;" },
  globales: {
    "assignments of every kind": `let a = 0, b = 0; export const v = [0], o = { n: 0 };
      function f() {
        a++; // NOTE
        [b] = [1]; // NOTE
        v[0] += 1; // NOTE
        v.push(1); // NOTE
      }
      const g = () => v.forEach(() => { o.n = 1; }); // NOTE
      class C { m() { a = 2; } } // NOTE`,
    "locals and parameters that hide a global": `let a = 0, b = 0, c = 0;
      function f({ a }) { let b; a = b = 1; for (let c = 0; c < 2; c++) {} }`,
    "the main program and its callbacks": "let a = 0;\na = 1;\n[1].forEach((n) => { a += n; });",
    "reading a global, or calling its methods": "const v = [1], o = make();\nfunction f() { o.add(v.slice()); }",
    "a closure's own state": "const next = (() => { let n = 0; return function count() { n++; }; })();",
  },
  longitud: {
    "50 statements": `function f() {\n${statements(50)}}`,
    "51 statements": `function f() { // NOTE\n${statements(51)}}`,
    "a long main program": `f(); // NOTE\n${statements(50)}`,
    "nested routines, each short": `function f() {\n${statements(30)}const g = () => {\n${statements(30)}};}`,
    "a callback, which is part of its routine": `function f() { // NOTE\n${statements(30)}g(() => {${statements(30)}});}`,
  },
  constantes: {
    "bounds and array sizes": `for (let n = 1; n <= 8; n++) {} // NOTE
      if (v.length === 15) {} // NOTE
      const a = new Array(15); // NOTE
      const b = Array.from({ length: 8 }); // NOTE`,
    "named sizes, and the same numbers put to other uses": `const FILAS = 15, POZO = { columnas: 8 };
      f("1 a 8".padStart(8), n << 8, n > 0x08, n < 7); // n < 8`,
  },
  sangrado: {
    "a line out of step with its block": "function f() {\n  a();\n     b(); // NOTE\n  c();\n}",
    "a first line out of step": "function f() {\n     a(); // NOTE\n  b();\n  c();\n}",
    "a block that is not indented": "if (a) {\nb(); // NOTE\nc();\n}",
    "tabs that line up with spaces": "function f() {\n\ta();\n    b();\n}",
    "braces on their own lines": "if (a)\n{\n    b();\n}\nelse\n  {\n  c();\n  }",
    "continued lines, strings and cases": "f(a,\n      b); g();\nh(`\n   x`);\nswitch (a) {\ncase 1:\n  b();\n}",
    "a condition over two lines": "while (a &&\n       b) {\n  c();\n}",
  },
};

describe.each(Object.entries(CASES))("estilo.%s notes only the marked lines of", (rule, cases) => {
  test.each(Object.entries(cases))("%s", async (_, source) => {
    const [noted, marked] = await notedAndMarked(rule, "juego.ts", source);
    expect(noted).toEqual(marked);
  });
});

test("a note counts every place and lists the first ten", async () => {
  const [check] = await judge({ "juego.js": "if (a < 8) b();\n".repeat(25) }, "estilo.constantes", { locale: "es" });
  expect(check.message).toBe("Tamaños escritos sin nombre: 25.");
  expect(check.location).toEqual({ file: "juego.js", line: 1 });
  expect(placesOf(check)).toHaveLength(10);
});
