import { type Playable, type PlayContext, text, UserError } from "pilas-grade";
import { Canvas } from "./dialogue/canvas.ts";
import { picture } from "./model/board.ts";
import { buildProgram, findProgram } from "./program.ts";

const GREEN_CELL = "\x1b[1;32m#\x1b[0m";

export async function play({ workspace, variant, colour }: PlayContext): Promise<Playable> {
  if (variant !== undefined) {
    throw new UserError(text("La práctica vida no usa --stack.", "The vida lab has no use for --stack."));
  }
  const { unit, problem } = findProgram(workspace);
  if (problem) throw new UserError(problem.message);
  let canvas: Canvas | undefined;
  return {
    program: await buildProgram(workspace, unit),
    call(call) {
      if (call.name === "PintaMundo") canvas = new Canvas(call);
      else canvas?.paint(call);
      return undefined;
    },
    draws: () => true,
    picture: () =>
      picture(canvas?.board ?? []).map((row) => (colour ? row.replaceAll("#", GREEN_CELL) : row).trimEnd()),
  };
}
