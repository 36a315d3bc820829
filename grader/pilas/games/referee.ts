import { type Call, type Ending, type Fault, type Impasse, type Location, STOP, type Stop } from "pilas-grade";
import type { StackMode } from "../assembly.ts";
import { BLANK_VIEW, columnDrawn, Display, type View } from "../model/display.ts";
import { answerCall, moveCalls, showCall } from "../model/golden-trace.ts";
import { columnOf, EMPTY_WELL, type Piece, same, sameWell } from "../model/rules.ts";
import { falling, type Move, type Position, positionAfter } from "../model/script.ts";
import { matchesOnFull } from "../model/situations.ts";
import type { Strategy } from "./strategy.ts";

/** The start of a game or one move, up to the next time that the program waits. */
export interface Step {
  readonly position: Position | undefined;
  /** Drawing calls, and the answers as the handout would have them typed. */
  readonly calls: Call[];
  /** Only a step that goes wrong is asked. */
  expectedCalls(): Call[];
  expected: View;
  actual: View;
}

/** What is shown beside the well. A game can go on being judged when one of these is wrong. */
export const DISPLAYS = ["piece", "inverted-piece", "score"] as const;
export type Displayed = (typeof DISPLAYS)[number];

export type Deviation =
  | { readonly kind: "fault"; readonly fault: Fault }
  /** No fault of the program's is known: the grader could not play on. */
  | { readonly kind: "unfollowed"; readonly impasse: Impasse }
  | {
      readonly kind:
        | Displayed
        | "well"
        | "refused"
        | "ended"
        | "played-on"
        | "no-second-game"
        | "not-cleared"
        | "no-stack";
      /** Where the program was when it showed. */
      readonly location?: Location | undefined;
    };

/** Compares the screen with the rules each time that the program waits. It sees moves and screens, and never keys. */
export class Referee {
  readonly steps: Step[] = [];
  readonly played: Position[] = [];
  /** The piece on the screen at the start of each turn. */
  readonly shown: Piece[] = [];
  /** Calls from the grader's stacks: what the game did to them. */
  readonly stackEvents: Call[] = [];
  readonly dealt: Piece[] = [];
  deviation: Deviation | undefined;
  /** The program took a match on a full column for the end of the game, which the handout allows. */
  endedOnFullMatch = false;
  readonly #strategy: Strategy;
  readonly #mode: StackMode;
  readonly #overlooked: ReadonlySet<Displayed>;
  readonly #display = new Display();
  #phase: "choosing" | "fallen" | "over" | "leaving" | "replaying" = "choosing";
  #score = 0;
  /** Where the calls after the game's last question begin. */
  #closedAt = 0;
  /** The overflowing move has been drawn right at some moment, and its column has since been erased. */
  #finalWell: "unseen" | "seen" | "erased" = "unseen";
  /** A wrong last well that was left on show at a pause. Erasing it afterwards mends nothing. */
  #spoiledView: View | undefined;

  constructor(strategy: Strategy, mode: StackMode, overlooked: ReadonlySet<Displayed> = new Set()) {
    this.#strategy = strategy;
    this.#mode = mode;
    this.#overlooked = overlooked;
    this.#beginGame([]);
  }

  get #step(): Step {
    return this.steps.at(-1) as Step;
  }

  /** The last thing drawn was a piece, with no erasing of the well before it. */
  get showsNextPiece(): boolean {
    const { calls } = this.#step;
    return calls.at(-1)?.name === "PintaPieza" && this.#finalWell === "seen";
  }

  call(call: Call): string | Stop | undefined {
    if (call.name === "Modo") return this.#mode;
    if (call.name === "GENERAR_PIEZA") {
      const piece = this.#strategy.deal();
      this.dealt.push(piece);
      return piece.join("");
    }
    if (!call.name.startsWith("Pinta") && !call.name.startsWith("Anular")) {
      this.stackEvents.push(call);
      return call.name === "SinPila" ? this.stop({ kind: "no-stack", location: call.location }) : undefined;
    }
    this.#display.draw(call);
    this.#step.calls.push(call);
    if (this.#phase === "over") this.#watchFinalWell();
    return undefined;
  }

  pause(): void {
    const isChanged = this.#phase === "over" && !sameWell(this.#display.view.well, this.#step.expected.well);
    if (isChanged && this.#finalWell === "seen") this.#spoiledView ??= this.#display.view;
  }

  /** The program waits for a move. */
  startTurn(location: Location | undefined): Move | Stop {
    const step = this.#step;
    const shown = this.#display.view.piece;
    const piece = this.#strategy.pieceFor(this.played.length) ?? shown;
    step.expected = { well: step.position?.drop.well ?? EMPTY_WELL, piece, score: String(this.#score) };
    const [{ expectedCalls }, score] = [step, this.#score];
    step.expectedCalls = () => [...expectedCalls(), showCall(piece, score)];
    this.shown.push(shown);
    if (this.#ignoredTheColumn()) return this.stop({ kind: "refused", location });
    const move = this.#compare("piece", step.expected, location) ?? this.#strategy.choose(piece, this.played) ?? STOP;
    if (move === STOP) return STOP;

    const position = positionAfter(this.played.at(-1), move);
    this.played.push(position);
    this.steps.push({
      position,
      calls: [answerCall(move.answer, location)],
      expectedCalls: () => moveCalls(position, score),
      expected: { well: step.expected.well, piece: falling(move), score: step.expected.score },
      actual: BLANK_VIEW,
    });
    this.#phase = "choosing";
    return move;
  }

  /** It waits for the column, and is about to be given this one. Some programs ask about inverting only afterwards. */
  chooseColumn(answer: string, isOriented: boolean, location: Location | undefined): Stop | undefined {
    const step = this.#step;
    const { move, drop } = step.position as Position;
    const expected = isOriented ? step.expected : { ...step.expected, piece: move.piece };
    if (this.#compare("inverted-piece", expected, location)) return STOP;
    step.calls.push(answerCall(answer, location));
    if (answer !== String(move.column)) return undefined;

    this.#score += drop.points;
    step.expected = { well: drop.well, piece: step.expected.piece, score: step.expected.score };
    this.#phase = drop.overflows ? "over" : "fallen";
    this.#finalWell = "unseen";
    if (drop.overflows) this.#watchFinalWell();
    return undefined;
  }

  /** Asked once the piece has had its time to fall. */
  isGameOver(): boolean {
    const { position } = this.#step;
    const { well } = this.#display.view;
    if (this.#phase === "fallen" && position && matchesOnFull(position))
      this.endedOnFullMatch = sameWell(well, position.before) || sameWell(well, EMPTY_WELL);
    return this.#phase === "over" || this.endedOnFullMatch;
  }

  /** Judges the last well. The piece and the score are free once the game is over, and so is erasing the well. */
  endGame(location: Location | undefined): Stop | undefined {
    this.#phase = "leaving";
    this.#closedAt = this.#step.calls.length;
    if (this.endedOnFullMatch) return undefined;
    const step = this.#step;
    if (this.#spoiledView) [this.#display.view, this.#finalWell] = [this.#spoiledView, "seen"];
    const { view } = this.#display;
    step.expected = { ...view, well: step.expected.well };
    step.actual = step.expected;
    if (this.#finalWell === "erased" || sameWell(view.well, step.expected.well)) return undefined;
    return this.stop({ kind: "well", location });
  }

  wantsAnotherGame(): boolean {
    return !this.endedOnFullMatch && this.#strategy.wantsAnotherGame(this.played);
  }

  answerAnotherGame(isWanted: boolean, location: Location | undefined): void {
    this.#step.calls.push(answerCall(isWanted ? "S" : "N", location));
    if (isWanted) this.#phase = "replaying";
  }

  /** It has been asked for another game, and waits again. */
  startGame(location: Location | undefined): Stop | undefined {
    const calls = this.#step.calls.slice(this.#closedAt);
    const isDrawnAgain = calls.some(({ name }) => name === "PintaPieza");
    if (this.#hasPlayedOn()) return this.refuseToEnd(location);
    if (!sameWell(this.#display.view.well, EMPTY_WELL))
      return this.stop({ kind: isDrawnAgain ? "not-cleared" : "played-on", location });
    this.#beginGame(this.#step.calls.splice(this.#closedAt));
    return undefined;
  }

  /** It asks on, when it should have ended. */
  refuseToEnd(location: Location | undefined): Stop {
    return this.stop({ kind: "played-on", location });
  }

  /** Takes in how the run ended. */
  finish(ending: Ending): void {
    if (this.deviation || ending.kind === "stopped") return;
    if (ending.kind === "fault") this.stop(ending);
    else if (this.#phase === "replaying") this.stop({ kind: "no-second-game", location: ending.location });
    else if (this.#phase === "leaving") this.#hasPlayedOn() && this.refuseToEnd(ending.location);
    else if (this.isGameOver()) this.endGame(ending.location);
    else this.stop({ kind: "ended", location: ending.location });
  }

  stop(deviation: Deviation): Stop {
    // If it goes on after all, what it got wrong was the match.
    const isOwnFault = deviation.kind === "fault" || deviation.kind === "unfollowed";
    this.deviation = this.endedOnFullMatch && !isOwnFault ? { kind: "well" } : deviation;
    this.#step.actual = this.#display.view;
    return STOP;
  }

  /** Whether the program is asking again, having drawn nothing and kept the same piece. */
  #ignoredTheColumn(): boolean {
    const { position, calls } = this.#step;
    const piece = this.#display.view.piece;
    const drew = calls.some((call) => columnDrawn(call) !== undefined || call.name === "PintaVacio");
    return position !== undefined && !drew && same(piece, falling(position.move));
  }

  #compare(pieceDeviation: Displayed, expected: View, location: Location | undefined): Stop | undefined {
    const actual = this.#display.view;
    this.#step.actual = actual;
    if (!sameWell(expected.well, actual.well)) return this.stop({ kind: "well", location });
    // A piece that is shown wrong from the start is no better once inverted.
    const isPieceJudged = !this.#overlooked.has(pieceDeviation) && !this.#overlooked.has("piece");
    if (isPieceJudged && !same(expected.piece, actual.piece)) return this.stop({ kind: pieceDeviation, location });
    const isScoreRight = this.#overlooked.has("score") || Number.parseFloat(actual.score) === Number(expected.score);
    return isScoreRight ? undefined : this.stop({ kind: "score", location });
  }

  #watchFinalWell(): void {
    const { well } = this.#display.view;
    const { position, expected } = this.#step;
    if (sameWell(well, expected.well)) this.#finalWell = "seen";
    else if (this.#finalWell === "seen" && columnOf(well, position?.move.column ?? 0).length === 0)
      this.#finalWell = "erased";
  }

  #hasPlayedOn(): boolean {
    const calls = this.#step.calls.slice(this.#closedAt);
    const erasedAt = calls.findIndex(({ name }) => name === "PintaVacio");
    const onOldWell = calls.slice(0, erasedAt < 0 ? undefined : erasedAt);
    return this.#finalWell !== "erased" && onOldWell.some(({ name }) => name === "Pintar");
  }

  #beginGame(calls: Call[]): void {
    const expectedCalls = [...(calls.length > 0 ? [answerCall("S")] : []), { name: "PintaVacio", args: [] }];
    this.steps.push({
      position: undefined,
      calls,
      expectedCalls: () => expectedCalls,
      expected: BLANK_VIEW,
      actual: BLANK_VIEW,
    });
    this.#score = 0;
    this.#phase = "choosing";
  }
}
