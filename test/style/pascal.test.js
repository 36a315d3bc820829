import { describe, expect, test } from "vitest";
import { filesOf, judge, notedAndMarked } from "./judge.js";

const statements = (count) => "  Writeln;\n".repeat(count);

const CASES = {
  cabecera: {
    "a comment first": "(* The game *)\nProgram P; Begin End.",
    "a comment after the program's name": "Program P;\n{ The game }\nVar a: Char; Begin End.",
    "a directive, and a comment further down": "{$R+} Program NOTE;\nVar a: Char; { a key }\nBegin End.",
  },
  goto: {
    "a jump": "Label 1;\nBegin\n  1: If True Then GOTO 1 { NOTE }\nEnd.",
    "the word in other places": "Begin GotoXY(1, 1); Write('goto 1') { goto 1 } End.",
  },
  globales: {
    "changes of every kind": `Var a, i: Integer; v: Array[1..2] Of Integer;
      Procedure P;
      Var n: Integer;
        Procedure Q; Begin Inc(a) End; { NOTE }
      Begin
        A := 1; { NOTE }
        If a = 1 Then v[n] := 2; { NOTE }
        For i := 1 To 2 Do; { NOTE }
        Readln(n, a) { NOTE }
      End;
      Begin a := 0 End.`,
    "locals and parameters that hide a global": `Var a, b: Integer;
      Procedure P (Var a: Integer); Forward;
      Procedure P; Var b: Integer; Procedure Q; Begin a := 1; b := 2 End; Begin a := b End;
      Begin End.`,
    "fields, pointers, files and reads of a global": `Var a: Integer; p: ^Integer; f: Text;
      Procedure Q (Var r: R; Var v: V);
      Begin With r Do a := 1; r.a := a; p^ := 1; Readln(f, v[1, a]); Inc(r.a, a); Write(a) End;
      Procedure T.M; Begin a := 1 End;
      Begin End.`,
  },
  longitud: {
    "50 statements": `Procedure P;\nBegin\n${statements(50)}End;\nBegin End.`,
    "51 statements": `Procedure P; { NOTE }\nBegin\n${statements(51)}End;\nBegin End.`,
    "a long main program": `Program P;\nBegin { NOTE }\nRepeat\n${statements(50)}Until True End.`,
    "nested routines, each short": `Procedure P; Procedure Q; Begin ${statements(30)} End; Begin ${statements(30)} End;
      Begin End.`,
  },
  constantes: {
    "bounds and array sizes": `Type Pozo = Array[1..8] Of Char; { NOTE }
      Var n: 0..15; { NOTE }
      Begin
        For n := 8 DownTo 1 Do; { NOTE }
        If n >= 15 Then; { NOTE }
        Repeat Until n In [1..8] { NOTE }
      End.`,
    "named sizes, and the same numbers put to other uses": `Const FILAS = 15; Type Columna = 1..8;
      Begin GotoXY(8, 15); TextColor(15); Write(n:8, '1..8'); If (c = #8) Or (n Mod 8 = 0) Then n := 8 End.`,
  },
  sangrado: {
    "a line out of step with its block": "Begin\r\n  a;\r\n     b; { NOTE }\r\n  c\r\nEnd.",
    "bodies that are not indented": `Procedure P;\nBegin\na { NOTE }\nEnd;
Begin\n  While a Do Begin\n  b { NOTE }\n  End;\n  If a Then\n  b; { NOTE }\n  Repeat\n  b { NOTE }\n  Until a\nEnd.`,
    "begin level with its statements": "Begin\nIf a Then\n   Begin\n   b;\n   c\n   End;\nd\nEnd.",
    ladders:
      "Begin\n  If a Then b Else\n  If c Then d Else\n  e;\n  For i := 1 To 2 Do\n  For j := 1 To 2 Do\n    f\nEnd.",
    "tabs, labels and cases": "Begin\n\ta;\n1:    b;\n        Case a Of\n\t1: b;\n\tElse\n\tc\n\tEnd\nEnd.",
  },
  tipos: { "any program": "Var n: Integer; Begin n := 'a' End." },
};

describe.each(Object.entries(CASES))("estilo.%s notes only the marked lines of", (rule, cases) => {
  test.each(Object.entries(cases))("%s", async (_, source) => {
    const [noted, marked] = await notedAndMarked(rule, "juego.pas", source);
    expect(noted).toEqual(marked);
  });
});

test.each(["Begin If a Then Begin b End.", "Begin a := 1 b := 2 End."])("%s earns no style", async (source) => {
  const checks = await judge({ ...filesOf("reference/pilas/pascal"), "tetris.pas": source });
  expect(checks.map(({ status }) => status)).toEqual(checks.map(() => "skip"));
});
