import {
  type Call,
  type Cursor,
  fill,
  isImpasse,
  isSameQuestion,
  type Listener,
  pressesThrough,
  type Question,
  type Read,
  STOP,
  type Stop,
  type Stroke,
  strokesLeftOut,
} from "pilas-grade";
import type { Referee } from "../games/referee.ts";
import { inverts, type Move, type Script } from "../model/script.ts";
import { CURSOR, choosesColumn, type EndingKeys, known, pieceBlanks, type TurnKeys } from "./keys.ts";
import { isSymmetric } from "./onlooker.ts";

interface Planned extends Stroke {
  readonly mayBeLeftOut: boolean;
  /** What the referee is told as it is typed. */
  readonly tell: ((read: Read) => Stop | undefined) | undefined;
}

/** Turns the referee's moves into one program's keys. It knows no rule of the game. */
export class Typist implements Listener {
  readonly namesKeys = true;
  readonly referee: Referee;
  /** The answers so far, with their blanks filled. */
  readonly typed: Stroke[] = [];
  /** It stopped at something that it has no keys for. */
  lacks: "ending" | "inversion" | "second-game" | undefined;
  /** When it stopped for want of the ending's keys, a new piece stood over the old well. */
  asksForMove = false;
  readonly #keys: TurnKeys;
  readonly #ending: EndingKeys | undefined;
  readonly #lostTurns: (readonly string[])[];
  #phase: "between" | "move" | "again" | "quit" = "between";
  #inLine: Planned[];
  #cursor: number;

  constructor(referee: Referee, keys: TurnKeys, ending: EndingKeys | undefined, lostTurns: Script["lostTurns"] = []) {
    this.#lostTurns = [...lostTurns];
    this.referee = referee;
    this.#keys = keys;
    this.#ending = ending;
    this.#inLine = optional(keys.start);
    this.#cursor = keys.cursor?.start ?? 1;
  }

  call(call: Call): string | Stop | undefined {
    return this.referee.call(call);
  }

  pause(): undefined {
    this.referee.pause();
  }

  read(read: Read, question?: Question): string | Stop {
    for (;;) {
      const next = this.#phase === "quit" ? undefined : this.#keys.keep[0]?.question;
      if (question)
        this.#inLine.splice(
          0,
          strokesLeftOut(this.#inLine, question, next, ({ mayBeLeftOut }) => mayBeLeftOut),
        );
      const stroke = this.#inLine.shift();
      if (stroke) return stroke.tell?.(read) ?? this.#type(stroke);
      if (this.#plan(read, question) === STOP) return STOP;
    }
  }

  #type({ answer }: Stroke): string {
    this.typed.push({ answer });
    return answer;
  }

  #plan({ location }: Read, question: Question | undefined): Stop | undefined {
    const { referee } = this;
    if (this.#phase === "quit") return this.#ending?.quit ? referee.refuseToEnd(location) : STOP;
    if (this.#phase === "again") {
      if (!this.#ending?.keepsCursor) this.#cursor = this.#keys.cursor?.start ?? 1;
      this.#phase = "between";
      return referee.startGame(location);
    }
    if (this.#phase === "move") {
      if (referee.isGameOver()) return referee.endGame(location) ?? this.#planEnding(location, question);
      this.#phase = "between";
      this.#inLine = optional(this.#keys.after);
      return undefined;
    }
    const turn = referee.played.length;
    const badColumns = this.#lostTurns[turn];
    if (badColumns?.length && !this.#keys.cursor) {
      this.#lostTurns[turn] = [];
      this.#inLine = this.#planLostTurns(badColumns);
      return undefined;
    }
    const move = referee.startTurn(location);
    if (move === STOP) return STOP;
    const strokes = inverts(move) ? this.#keys.invert : this.#keys.keep;
    if (isImpasse(strokes)) return this.#stopFor("inversion");
    this.#phase = "move";
    this.#inLine = this.#planMove(move, strokes);
    return undefined;
  }

  #planEnding(location: Read["location"], question: Question | undefined): Stop | undefined {
    this.asksForMove = !this.#ending && this.referee.showsNextPiece;
    if (!this.#ending) return this.#stopFor("ending");
    const { again, quit } = this.#ending;
    const wantsAnother = this.referee.wantsAnotherGame() && again !== undefined;
    if (again && isImpasse(again) && (wantsAnother || !quit)) return this.#stopFor("second-game");
    const strokes = known(wantsAnother ? again : quit);
    const isAsked = (stroke: Stroke | undefined): boolean => isSameQuestion(stroke?.question, question);
    if (strokes[0]?.question && isAsked(this.#keys.keep[0]) && !strokes.some(isAsked))
      return this.referee.refuseToEnd(location);
    this.referee.answerAnotherGame(wantsAnother, location);
    this.#phase = wantsAnother ? "again" : "quit";
    this.#inLine = optional(strokes);
    return undefined;
  }

  #planMove(move: Move, strokes: readonly Stroke[]): Planned[] {
    const { keep } = this.#keys;
    const columnAt = strokes.findIndex(choosesColumn);
    const flipAt = inverts(move) ? strokes.findIndex(({ answer }, at) => answer !== keep[at]?.answer) : -1;
    const isOtherCase = move.answer === move.answer.toLowerCase();
    const choosing = (stroke: Stroke, name: string, answer: string): Planned =>
      plan(stroke, fill(stroke.answer, { column: name }), false, ({ location }) =>
        this.referee.chooseColumn(answer, flipAt < columnAt, location),
      );
    const planned: Planned[] = [];
    strokes.forEach((stroke, at) => {
      if (at !== columnAt) {
        const filled = stroke.answer.includes("$") ? fill(stroke.answer, pieceBlanks(move.piece)) : stroke.answer;
        const mayBeLeftOut = at > Math.max(columnAt, flipAt) || isSymmetric(move.piece);
        planned.push(plan(stroke, isOtherCase ? inOtherCase(filled) : filled, mayBeLeftOut));
      } else if (stroke.answer === CURSOR) {
        planned.push(...this.#pressesTo(move).map((answer) => plan(stroke, answer, false)));
      } else {
        for (const bad of move.badColumns) {
          const name = this.#badName(bad);
          if (name !== undefined) planned.push(choosing(stroke, name, bad));
        }
        planned.push(choosing(stroke, this.#keys.columns[move.column - 1] ?? "", `${move.column}`));
      }
    });
    if (strokes[columnAt]?.answer !== CURSOR) return planned;
    // A cursor has chosen its column when the key after it is pressed.
    const at = planned.length - (strokes.length - columnAt - 1);
    const release = planned[at];
    return release ? planned.with(at, choosing(release, "", `${move.column}`)) : planned;
  }

  /** A whole turn for each bad column, for a program that starts the turn again, or the next, after one. */
  #planLostTurns(badColumns: readonly string[]): Planned[] {
    const turn = [...this.#keys.keep, ...this.#keys.after];
    return badColumns
      .flatMap((bad) => this.#badName(bad) ?? [])
      .flatMap((column) => turn.map((stroke) => plan(stroke, fill(stroke.answer, { column }), !choosesColumn(stroke))));
  }

  /** What stands for a column that does not exist. Nothing if the program has a use of its own for it. */
  #badName(bad: string): string | undefined {
    const { columns, offered, keep, invert } = this.#keys;
    const [first = "1"] = columns;
    const outside = /^[a-z]$/.test(first) ? ["z", "y"] : ["Z", "Y"];
    const name = /\d/.test(first) || !/^\d+$/.test(bad) ? bad : (outside[Math.min(Number(bad), 1)] as string);
    const taken = [
      ...offered,
      ...columns,
      ...[...keep, ...known(invert)]
        .filter((stroke) => isSameQuestion(stroke.question, keep.find(choosesColumn)?.question))
        .map(({ answer }) => answer),
    ];
    const isTaken = taken.some((key) => [name, name.charAt(0)].includes(key.toLowerCase()) || key === name);
    return isTaken ? undefined : name;
  }

  #pressesTo({ column, badColumns }: Move): string[] {
    const cursor = this.#keys.cursor as Cursor;
    const presses = pressesThrough(cursor, this.#cursor, [...badColumns.map(Number).filter(Number.isInteger), column]);
    this.#cursor = cursor.stays ? column : cursor.start;
    return presses;
  }

  #stopFor(lacks: Typist["lacks"]): Stop {
    this.lacks = lacks;
    return STOP;
  }
}

function plan({ question }: Stroke, answer: string, mayBeLeftOut: boolean, tell?: Planned["tell"]): Planned {
  return { question, answer, mayBeLeftOut, tell };
}

function optional(strokes: readonly Stroke[]): Planned[] {
  return strokes.map((stroke) => plan(stroke, stroke.answer, true));
}

function inOtherCase(answer: string): string {
  if (/^<\w\w+>$/.test(answer)) return answer;
  return answer === answer.toLowerCase() ? answer.toUpperCase() : answer.toLowerCase();
}
