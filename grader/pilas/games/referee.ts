import { type Call, type Ending, type Fault, type Host, type Location, type Read, STOP, type Stop } from "pilas-grade";
import type { StackMode } from "../linking/kit.ts";
import { BLANK_VIEW, columnDrawn, Display, type View } from "../model/display.ts";
import { answerCall, moveCalls, showCall } from "../model/golden-trace.ts";
import { columnOf, EMPTY_WELL, type Piece, same, sameWell } from "../model/rules.ts";
import { falling, type Position, positionAfter } from "../model/script.ts";
import { matchesOnFull } from "../model/situations.ts";
import type { Pilot } from "./pilot.ts";

const MAX_OPENING_READS = 8;
const MAX_CLOSING_READS = 6;
/** It does for a player's name and for a level, and is seldom the choice that starts a game from a menu. */
const NAME_OR_NUMBER = "5";

/** The start of a game or one move, up to the next time that the program waits. */
export interface Step {
  readonly position: Position | undefined;
  /** Drawing calls and answers, in order. */
  readonly calls: Call[];
  readonly expectedCalls: Call[];
  expected: View;
  actual: View;
}

export type Slip =
  | { readonly kind: "fault"; readonly fault: Fault }
  | {
      readonly kind:
        | "well"
        | "piece"
        | "inverted-piece"
        | "score"
        | "refused"
        | "ended"
        | "played-on"
        | "never-ends"
        | "no-piece"
        | "not-cleared"
        | "no-stack";
      /** Where the program was when it showed. */
      readonly location?: Location | undefined;
    };

/** Plays one run, and compares the screen with the rules each time that the program waits for an answer. */
export class Referee implements Host {
  readonly steps: Step[] = [];
  readonly played: Position[] = [];
  /** The piece on the screen at the start of each turn. */
  readonly shown: Piece[] = [];
  /** Calls from the grader's stacks: what the game did to them. */
  readonly stackEvents: Call[] = [];
  dealt = 0;
  slip: Slip | undefined;
  /** The program took a match on a full column for the end of the game, which the handout allows. */
  endedOnFullMatch = false;
  readonly #pilot: Pilot;
  readonly #mode: StackMode;
  readonly #display = new Display();
  #phase: "opening" | "invert" | "column" | "over" | "closing" = "opening";
  #score = 0;
  #columnsToType: string[] = [];
  #idleReads = 0;
  #showedPieceSinceAnswer = false;
  /** The overflowing move has been drawn right at some moment, and its column has since been erased. */
  #finalWell: "unseen" | "seen" | "erased" = "unseen";

  constructor(pilot: Pilot, mode: StackMode) {
    this.#pilot = pilot;
    this.#mode = mode;
    this.#beginGame([]);
  }

  get #step(): Step {
    return this.steps.at(-1) as Step;
  }

  call(call: Call): string | Stop | undefined {
    if (call.name === "Modo") return this.#mode;
    if (call.name === "GENERAR_PIEZA") {
      this.dealt++;
      return this.#pilot.deal().join("");
    }
    if (!/^(Pinta|Anular)/.test(call.name)) {
      this.stackEvents.push(call);
      return call.name === "SinPila" ? this.#stop({ kind: "no-stack", location: call.location }) : undefined;
    }

    this.#display.draw(call);
    this.#step.calls.push(call);
    if (call.name === "PintaPieza") this.#showedPieceSinceAnswer = true;
    if (this.#phase === "over") this.#watchFinalWell();
    return undefined;
  }

  read({ location }: Read): string | Stop {
    this.#allowEndOnFullMatch();
    const answer = this.#answer(location);
    if (answer !== STOP && this.#phase !== "opening") this.#step.calls.push({ ...answerCall(answer), location });
    this.#showedPieceSinceAnswer = false;
    return answer;
  }

  /** Takes in how the run ended. */
  finish(ending: Ending): void {
    if (this.slip || ending.kind === "stopped") return;
    this.#allowEndOnFullMatch();
    if (ending.kind === "fault") this.#stop({ kind: "fault", fault: ending.fault });
    else if (this.#phase === "over") this.#judgeFinalWell(ending.location);
    else if (this.#phase !== "closing") this.#stop({ kind: "ended", location: ending.location });
    else if (this.#hasPlayedOn()) this.#stop({ kind: "played-on", location: ending.location });
  }

  #answer(location: Location | undefined): string | Stop {
    switch (this.#phase) {
      case "opening":
        if (this.#display.view.piece.length > 0) return this.#startTurn(location);
        // Enter is all that a pause needs. Some programs insist on more.
        if (++this.#idleReads <= MAX_OPENING_READS)
          return this.#idleReads <= MAX_OPENING_READS / 2 ? "" : NAME_OR_NUMBER;
        return this.#stop({ kind: "no-piece", location });
      case "invert":
        return this.#startTurn(location);
      case "column":
        return this.#typeColumn(location);
      case "over":
        return this.#judgeFinalWell(location) ?? this.#close(location);
      case "closing":
        return this.#close(location);
    }
  }

  #startTurn(location: Location | undefined): string | Stop {
    const { piece } = this.#display.view;
    const step = this.#step;
    const expectedPiece = this.#pilot.pieceFor(this.played.length) ?? piece;
    step.expected = { well: step.position?.drop.well ?? EMPTY_WELL, piece: expectedPiece, score: String(this.#score) };
    step.expectedCalls.push(showCall(expectedPiece, this.#score));
    this.shown.push(piece);
    if (this.#ignoredTheColumn()) return this.#stop({ kind: "refused", location });
    const move = this.#compare("piece", location) ?? this.#pilot.choose(piece, this.played) ?? STOP;
    if (move === STOP) return STOP;

    const position = positionAfter(this.played.at(-1), move);
    const expected = { ...step.expected, piece: falling(move) };
    this.played.push(position);
    this.steps.push({
      position,
      calls: [],
      expectedCalls: moveCalls(position, this.#score),
      expected,
      actual: BLANK_VIEW,
    });
    this.#columnsToType = [...move.badColumns, String(move.column)];
    this.#phase = "column";
    return move.answer;
  }

  #typeColumn(location: Location | undefined): string | Stop {
    if (this.#compare("inverted-piece", location)) return STOP;
    const answer = this.#columnsToType.shift() as string;
    if (this.#columnsToType.length > 0) return answer;

    const step = this.#step;
    const { drop } = step.position as Position;
    this.#score += drop.points;
    step.expected = { ...step.expected, well: drop.well };
    this.#phase = drop.overflows ? "over" : "invert";
    this.#finalWell = "unseen";
    if (drop.overflows) this.#watchFinalWell();
    return answer;
  }

  /** Whether the program is asking again, having drawn nothing and kept the same piece. */
  #ignoredTheColumn(): boolean {
    const { position, calls } = this.#step;
    const piece = this.#display.view.piece;
    const drew = calls.some((call) => columnDrawn(call) !== undefined || call.name === "PintaVacio");
    return position !== undefined && !drew && same(piece, falling(position.move));
  }

  #compare(pieceSlip: "piece" | "inverted-piece", location: Location | undefined): Stop | undefined {
    const { expected } = this.#step;
    const actual = this.#display.view;
    this.#step.actual = actual;
    if (!sameWell(expected.well, actual.well)) return this.#stop({ kind: "well", location });
    if (!same(expected.piece, actual.piece)) return this.#stop({ kind: pieceSlip, location });
    if (Number.parseFloat(actual.score) !== Number(expected.score)) return this.#stop({ kind: "score", location });
    return undefined;
  }

  #allowEndOnFullMatch(): void {
    const { position } = this.#step;
    const { well } = this.#display.view;
    if (this.#phase !== "invert" || !position || !matchesOnFull(position)) return;
    if (!sameWell(well, position.before) && !sameWell(well, EMPTY_WELL)) return;
    this.endedOnFullMatch = true;
    this.#phase = "closing";
    this.#idleReads = 0;
  }

  #watchFinalWell(): void {
    const { well } = this.#display.view;
    const { position, expected } = this.#step;
    if (sameWell(well, expected.well)) this.#finalWell = "seen";
    else if (this.#finalWell === "seen" && columnOf(well, position?.move.column ?? 0).length === 0)
      this.#finalWell = "erased";
  }

  /** The piece and the score are free once the game is over, and so is erasing the well. */
  #judgeFinalWell(location: Location | undefined): Stop | undefined {
    const step = this.#step;
    const { view } = this.#display;
    step.expected = { ...view, well: step.expected.well };
    step.actual = step.expected;
    this.#phase = "closing";
    this.#idleReads = 0;
    if (this.#finalWell === "erased" || sameWell(view.well, step.expected.well)) return undefined;
    return this.#stop({ kind: "well", location });
  }

  /** Repeats one answer until the program ends or starts another game. */
  #close(location: Location | undefined): string | Stop {
    const wantsAnother = !this.endedOnFullMatch && this.#pilot.wantsAnotherGame(this.played);
    const closingCalls = this.#closingCalls();
    const hasNewPiece = this.#idleReads > 0 && this.#showedPieceSinceAnswer;
    if (wantsAnother && hasNewPiece && sameWell(this.#display.view.well, EMPTY_WELL)) {
      const { calls } = this.#step;
      this.#beginGame(calls.splice(calls.length - closingCalls.length));
      return this.#startTurn(location);
    }
    if (this.#hasPlayedOn()) return this.#stop({ kind: "played-on", location });
    if (++this.#idleReads <= MAX_CLOSING_READS) return wantsAnother ? "S" : "N";
    const restarted = wantsAnother && closingCalls.some(({ name }) => name === "PintaPieza");
    return this.#stop({ kind: restarted ? "not-cleared" : "never-ends", location });
  }

  /** The calls since the first answer after the overflow. */
  #closingCalls(): Call[] {
    const { calls, position } = this.#step;
    const answersOfTheMove = 2 + (position?.move.badColumns.length ?? 0);
    const closingAnswer = calls.filter(({ name }) => name === "Leer")[answersOfTheMove];
    return closingAnswer ? calls.slice(calls.indexOf(closingAnswer)) : [];
  }

  /** "S" and "N" are no columns, so a piece dropped after one is a game that went on. */
  #hasPlayedOn(): boolean {
    const calls = this.#closingCalls();
    const erasedAt = calls.findIndex(({ name }) => name === "PintaVacio");
    return (
      this.#finalWell !== "erased" &&
      calls.slice(0, erasedAt < 0 ? undefined : erasedAt).some(({ name }) => name === "Pintar")
    );
  }

  #beginGame(calls: Call[]): void {
    const expectedCalls = [...(calls.length > 0 ? [answerCall("S")] : []), { name: "PintaVacio", args: [] }];
    this.steps.push({ position: undefined, calls, expectedCalls, expected: BLANK_VIEW, actual: BLANK_VIEW });
    this.#score = 0;
  }

  #stop(slip: Slip): Stop {
    // If it goes on after all, what it got wrong was the match.
    this.slip = this.endedOnFullMatch && slip.kind !== "fault" ? { kind: "well" } : slip;
    this.#step.actual = this.#display.view;
    return STOP;
  }
}
