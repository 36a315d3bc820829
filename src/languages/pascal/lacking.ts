// What a program may rightly use, and the grader does not have.
import { type Text, text } from "../../common/text.ts";
import type { CompileError } from "./compile.ts";

const TURBO_PASCAL = `graph graph3 turbo3 overlay objects drivers views menus dialogs app memory msgbox stddlg validate
  wintypes winprocs mem meml memw port portw mark release inline heaporg heapptr heapend freelist prefixseg seg0040
  sega000 segb000 segb800 test8086 test8087 ovrinit scrollto trackcursor readbuf writebuf writechar origin cursor
  inactivetitle`;
const FREE_PASCAL = `keyboard video mouse windows shellapi mmsystem go32 ptcgraph ptccrt ptcmouse wingraph winmouse
  ncrt ocrt ncurses matrix ucomplex sockets serial process contnrs inifiles regexpr custapp fileutil lazutf8 interfaces
  forms generics consolebuf tconsolebuf pconsolebuf tcharattr`;
const LACKING = new Set(`${TURBO_PASCAL} ${FREE_PASCAL}`.split(/\s+/));
const UNKNOWN_NAME = [5000, 10022];
const CASE_LABELS_OVERLAP = 3037;

/** Why a person should look at a program that did not compile, if the fault may be ours. */
export function whyReview({ unit, line, code }: CompileError, name: string): Text | undefined {
  if (!unit) {
    return text(
      "El corrector no ha podido montar el programa, y puede que en otro ordenador funcione: hay que probarlo a mano.",
      "The grader could not build the program, which may work on another computer: it needs to be tried by hand.",
    );
  }
  if (code === CASE_LABELS_OVERLAP) {
    return text(
      "Un Case repite un valor. Turbo Pascal toma la primera rama y Free Pascal no lo compila: hay que probarlo a mano.",
      "A Case repeats a value. Turbo Pascal takes the first branch, and Free Pascal refuses it: it needs to be tried by hand.",
    );
  }
  const words = unit.tokens.filter((token) => token.line === line).map(({ lower }) => lower);
  const isAtAddress = words.includes("absolute") && words[words.indexOf("absolute") + 2] === ":";
  if (!isAtAddress && !(UNKNOWN_NAME.includes(code) && LACKING.has(name.toLowerCase()))) return undefined;
  const lacked = isAtAddress ? "Absolute" : name;
  return text(
    `Usa ${lacked}, que Turbo Pascal o Free Pascal tienen y el corrector no: hay que probarlo a mano.`,
    `It uses ${lacked}, which Turbo Pascal or Free Pascal has and the grader lacks: it needs to be tried by hand.`,
  );
}
