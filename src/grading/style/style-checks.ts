import { text } from "../../common/text.ts";
import type { Location, Workspace } from "../../runtime/runtime.ts";
import { type Check, type Lab, note, pass } from "../lab.ts";

export const STYLE_GROUP = "estilo";
export const STYLE_TITLE = text("Estilo", "Style");

export function styleChecks(_lab: Lab, _workspace: Workspace, rangeErrors: () => readonly Location[]): Check[] {
  return [
    {
      id: `${STYLE_GROUP}.rangos`,
      title: text("Ningún índice ni valor se sale de su rango", "No index or value leaves its range"),
      advisory: true,
      run() {
        const [location] = rangeErrors();
        const message = text(
          "Un índice o un valor se sale aquí de su rango. Con {$R+}, el programa se pararía con el error 201.",
          "An index or a value leaves its range here. With {$R+}, the program would stop with error 201.",
        );
        return location ? note({ message, location }) : pass();
      },
    },
  ];
}
